"""A tour of every screen, for looking at them all side by side."""

from collections.abc import Iterator

from stagehand import Stagehand

from knotdice.core.build import Build
from knotdice.core.notation import from_rows
from knotdice.games.registry import GAMES
from knotdice.games.showcase import played
from knotdice.games.spec import Moment

_TO_THE_END = 4000
_FROM_THE_MENU = ("Settings", "Saved games", "Scores")


def tour(hand: Stagehand) -> Iterator[str]:
    """Goes to each screen, and gives its name."""
    for game_id, spec in GAMES.items():
        usual, most = spec.card.pictured, spec.info.players[-1]
        hand.router.set_up(game_id)
        yield f"{game_id}-set-up"
        hand.router.show_rules(game_id)
        yield f"{game_id}-rules"
        for name, moment in {
            "start": usual._replace(moves=0),
            "play": usual,
            "most": Moment(most, usual.seed, usual.moves * most // usual.players),
            "end": usual._replace(moves=_TO_THE_END),
        }.items():
            hand.router.play(played(spec, moment))
            yield f"{game_id}-{name}"
    for key, name in (("escape", "pause"), ("f2", "actions")):
        hand.router.play(played(GAMES["kells"], GAMES["kells"].card.pictured))
        hand.key(key)
        yield name
    hand.router.watch(played(GAMES["osbox"], GAMES["osbox"].card.pictured))
    yield "replay"
    hand.router.learn("basics")
    yield "lesson"
    hand.router.workbench(Build.flat(from_rows(["╭┬╮", "├┼┤", "╰┴╯"])))
    yield "workbench"
    hand.router.to_menu()
    yield "menu"
    for name in _FROM_THE_MENU:
        hand.router.to_menu()
        hand.click(name)
        yield name.lower().replace(" ", "-")
