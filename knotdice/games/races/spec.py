"""What the specs of the two races share."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from knotdice.core.messages import msg
from knotdice.engine.game import Game
from knotdice.engine.help import Help
from knotdice.engine.match import HUMAN, Match
from knotdice.games.card import MenuCard
from knotdice.games.races.nouns import seconds
from knotdice.games.races.race import race_out
from knotdice.games.races.rivals import LINE_UP, SKILLS
from knotdice.games.races.rules import Call
from knotdice.games.spec import GameSpec
from knotdice.store.scores import ScoreTable
from knotdice.store.summary import GameStats, Knot, SavedGame
from knotdice.table.lesson import Lesson

if TYPE_CHECKING:
    from knotdice.table.presenter import SceneParts
    from knotdice.ui.bindings.group import KeyGroup


def knots_tied(match: Match[Any]) -> GameStats:
    calls = (event.state.last_call for event in match.log if isinstance(event.move, Call))
    return GameStats(
        knots=tuple(Knot(call.seat, len(call.board), call.took) for call in calls if call.correct)
    )


def fastest_knots(games: Sequence[SavedGame]) -> list[tuple[Knot, SavedGame]]:
    """For each number of dice and level of help, the quickest knot that a person has tied."""
    best: dict[tuple[int, int], tuple[Knot, SavedGame]] = {}
    for game in games:
        for knot in game.knots if game.ranked else ():
            kind = (knot.dice, list(Help).index(game.help[knot.seat]))
            quicker = kind not in best or knot.milliseconds < best[kind][0].milliseconds
            if quicker and game.players[knot.seat].kind == HUMAN:
                best[kind] = (knot, game)
    return [best[kind] for kind in sorted(best)]


def _rows(games: Sequence[SavedGame]) -> list[tuple[object, ...]]:
    return [
        (knot.dice, seconds(knot.milliseconds, 2), game.name_of(knot.seat), game.when)
        for knot, game in fastest_knots(games)
    ]


def race_keys() -> "KeyGroup":
    from knotdice.games.races.view.keys.group import RACE_KEYS

    return RACE_KEYS


FASTEST_KNOTS = ScoreTable(
    "knots",
    msg("Fastest knots"),
    msg("Call a knot in a race, and your time is kept here."),
    ((msg("Dice"), 0.6), (msg("Time"), 1), (msg("Racer"), 3), (msg("When"), 1.7)),
    _rows,
)


def race_spec(
    rules: type[Game[Any]], card: MenuCard, lesson: Lesson, parts: Callable[[], "SceneParts"]
) -> GameSpec:
    return GameSpec(
        rules=rules,
        card=card,
        lesson=lesson,
        parts=parts,
        runner=race_out,
        computers=tuple(SKILLS),
        line_up=LINE_UP,
        stats=knots_tied,
        score_tables=(FASTEST_KNOTS,),
        own_keys=race_keys,
    )
