"""Every game, in the rulebook's order. This is the only way in to them from outside."""

from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from knotdice.core.errors import SetupError
from knotdice.core.messages import msg, one_of
from knotdice.core.words import quoted
from knotdice.engine.game import Game
from knotdice.engine.match import Match
from knotdice.engine.record import read_record
from knotdice.games import (
    abbey,
    book,
    coillte,
    distance,
    fast,
    fast_too,
    kells,
    minarets,
    osbox,
    snakes,
    story,
    yarn,
)
from knotdice.games.card import MenuCard, SideMode
from knotdice.table.lesson import BASICS, STRANDS, Lesson

if TYPE_CHECKING:
    from knotdice.games.spec import GameSpec
    from knotdice.table.presenter import SceneParts

_FOLDERS = (kells, book, abbey, fast, fast_too, yarn, osbox, coillte, snakes, story, distance, minarets)
CARDS: dict[str, MenuCard] = {folder.CARD.id: folder.CARD for folder in _FOLDERS}
SIDE_MODES: dict[str, SideMode] = {mode.id: mode for card in CARDS.values() for mode in card.side_modes}


class _Specs(Mapping[str, "GameSpec"]):
    """The spec for each card, which is imported when it is first asked for."""

    def __getitem__(self, game_id: str) -> "GameSpec":
        spec: GameSpec = import_module(f"{CARDS[game_id].folder}.spec").SPEC
        return spec

    def __contains__(self, game_id: object) -> bool:
        return game_id in CARDS

    def __iter__(self) -> Iterator[str]:
        return iter(CARDS)

    def __len__(self) -> int:
        return len(CARDS)


GAMES = _Specs()


def find_game(game_id: str) -> "GameSpec":
    if game_id not in GAMES:
        raise SetupError(
            msg("there is no game {game}; choose {games}", game=quoted(game_id), games=one_of(GAMES))
        )
    return GAMES[game_id]


def spec_of(match: Match[Any]) -> "GameSpec":
    return GAMES[match.game.info.id]


class LessonSpec(NamedTuple):
    """A lesson, and the rules and the scene that it is played with."""

    rules: type[Game[Any]]
    parts: Callable[[], "SceneParts"]
    lesson: Lesson


def find_lesson(lesson_id: str) -> LessonSpec:
    """A game's lesson has the game's id."""
    from knotdice.games import strands
    from knotdice.games.book.lesson import BASICS_LESSON
    from knotdice.games.book.spec import SPEC, basics_parts

    if lesson_id == STRANDS:
        return LessonSpec(strands.Strands, strands.parts, strands.LESSON)
    if lesson_id == BASICS:
        return LessonSpec(SPEC.rules, basics_parts, BASICS_LESSON)
    spec = GAMES[lesson_id]
    return LessonSpec(spec.rules, spec.parts, spec.lesson)


def read_match(text: str) -> Match[Any]:
    """A record of any game."""
    return read_record(text, lambda game_id: find_game(game_id).rules)
