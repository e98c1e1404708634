"""A tour of every screen, for looking at them all side by side."""

from collections.abc import Iterator

from stagehand import Stagehand

from knotdice.core.build import Build
from knotdice.core.notation import from_rows
from knotdice.games.registry import GAMES
from knotdice.games.showcase import half_played, played
from knotdice.puzzles import book
from knotdice.puzzles.registry import KINDS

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
        whole = played(spec, usual._replace(moves=_TO_THE_END))
        for name, match in {
            "start": whole.until(0),
            "play": half_played(spec, usual.players, usual.seed),
            "most": half_played(spec, most, usual.seed),
            "end": whole,
        }.items():
            hand.router.play(match)
            yield f"{game_id}-{name}"
        if spec.strategy.scale:
            hand.router.review(whole)
            hand.until(lambda: "Weighing" not in hand.words(), 600)
            hand.wait(0.2)
            yield f"{game_id}-review"
    for key, name in (("escape", "pause"), ("f2", "actions")):
        hand.router.play(half_played(GAMES["kells"], 2, 1))
        hand.key(key)
        yield name
    hand.router.watch(played(GAMES["osbox"], GAMES["osbox"].card.pictured))
    yield "replay"
    hand.router.learn("basics")
    yield "lesson"
    hand.router.learn("strands")
    yield "lesson-on-strands"
    hand.router.workbench(Build.flat(from_rows(["╭┬╮", "├┼┤", "╰┴╯"])))
    yield "workbench"
    hand.router.puzzle_book()
    yield "puzzle-contents"
    for kind in KINDS:
        hand.router.open_puzzle(book.row(kind, 4)[-1])
        yield f"puzzle-{kind}"
    hand.router.side_mode("time trial")
    yield "time-trial"
    hand.click("rung 9")
    hand.wait(3)
    yield "time-trial-play"
    hand.router.to_menu()
    yield "menu"
    for name in _FROM_THE_MENU:
        hand.router.to_menu()
        hand.click(name)
        yield name.lower().replace(" ", "-")
