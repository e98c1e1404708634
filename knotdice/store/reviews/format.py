"""The file of one game's review. `docs/formats.md` describes it."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from knotdice import __version__
from knotdice.bots.review import GoodMove, Mistake, MoveReview
from knotdice.core.document import field, list_field, number_field, read_document, write_document
from knotdice.core.errors import UnreadableError
from knotdice.core.messages import msg
from knotdice.core.words import quoted
from knotdice.engine.match import Match
from knotdice.engine.moves import Move, read_move
from knotdice.engine.options import written
from knotdice.store.summary import StoredGame

VERSION = 1
_UNIT = 1_000_000  # Values are written as whole millionths.
_MOST_VALUE, _MOST_MOVES = 10_000 * _UNIT, 1_000_000


class StoredMistake(NamedTuple):
    """A mistake, and its place in its game."""

    number: int  # Of the move, from 1.
    seat: int
    position: str  # A digest of the game so far, which one that was played on from it shares.
    mistake: Mistake


class DrillTry(NamedTuple):
    """One first answer to a mistake in a drill."""

    when: datetime
    number: int  # Of the move, from 1.
    found: bool


class StoredReview(NamedTuple):
    """A game's review as far as it has got, without its words, and each try at its mistakes."""

    game: str
    release: str  # That made it. Another may judge otherwise.
    moves: int
    prospects: Sequence[Sequence[int]]  # For each seat, before each move that has been weighed.
    luck: Sequence[Sequence[int]]
    mistakes: Sequence[StoredMistake]  # The worst first.
    good_moves: Mapping[int, GoodMove]  # By their numbers.
    tries: Sequence[DrillTry] = ()

    @classmethod
    def of(
        cls, match: Match[Any], findings: Sequence[MoveReview], worst_first: Iterable[int]
    ) -> "StoredReview":
        seats, positions = range(len(match.players)), _positions(match)
        return cls(
            match.game.info.id,
            __version__,
            len(match.log),
            [[round(each.prospects[seat] * _UNIT) for each in findings] for seat in seats],
            [[round(each.luck[seat] * _UNIT) for each in findings] for seat in seats],
            [
                StoredMistake(index + 1, match.log[index].seat, positions[index], mistake)
                for index in worst_first
                if (mistake := findings[index].mistake)
            ],
            {number: each.good for number, each in enumerate(findings, 1) if each.good},
        )

    @property
    def weighed(self) -> int:
        """How many of its findings hold for this release."""
        return len(self.prospects[0]) if self.release == __version__ else 0

    @property
    def is_whole(self) -> bool:
        return self.weighed > self.moves

    def findings(self) -> list[MoveReview]:
        mistakes = {each.number: each.mistake for each in self.mistakes}
        return [
            MoveReview(
                tuple(values[index] / _UNIT for values in self.prospects),
                tuple(values[index] / _UNIT for values in self.luck),
                mistakes.get(index + 1),
                self.good_moves.get(index + 1),
            )
            for index in range(self.weighed)
        ]

    def fits(self, match: Match[Any]) -> bool:
        """Whether it can be the review of this match, by the rules."""
        game, log = match.game, match.log
        if (self.game, self.moves, len(self.prospects)) != (game.info.id, len(log), game.players):
            return False
        states = [match.first_state, *(event.state for event in log)]
        named = [(each.number, each.mistake.better) for each in self.mistakes]
        named += [(number, good.plain) for number, good in self.good_moves.items()]
        return all(log[each.number - 1].seat == each.seat for each in self.mistakes) and not any(
            game.refusal(states[number - 1], log[number - 1].seat, move) for number, move in named
        )

    def merged(self, other: "StoredReview | None") -> "StoredReview":
        """The review that has got further, or else this one, with the tries of both."""
        if other is None:
            return self
        further = other if other.weighed > self.weighed else self
        return further._replace(
            tries=[*other.tries, *(each for each in self.tries if each not in other.tries)]
        )


def _positions(match: Match[Any]) -> list[str]:
    game = match.game
    digest = hashlib.sha256(f"{game.info.id} {written(game.options)} {match.setup_draws}".encode())
    positions = []
    for event in match.log:
        digest.update(f"{event.seat} {event.move} {event.draws}".encode())
        positions.append(digest.hexdigest()[:12])
    return positions


def write_review(review: StoredReview) -> str:
    fields = {
        "game": review.game,
        "release": review.release,
        "moves": review.moves,
        "seats": [
            {"prospects": prospects, "luck": luck}
            for prospects, luck in zip(review.prospects, review.luck, strict=True)
        ],
        "mistakes": [
            {
                "move": number,
                "seat": seat,
                "position": position,
                "better": str(mistake.better),
                "best": round(mistake.best * _UNIT),
                "kept": round(mistake.kept * _UNIT),
                "points": mistake.points,
                "loses_win": mistake.loses_win,
            }
            for number, seat, position, mistake in review.mistakes
        ],
        "good_moves": [
            {"move": number, "plain": str(good.plain), "gain": round(good.gain * _UNIT)}
            for number, good in review.good_moves.items()
        ],
        "tries": [
            {"move": each.number, "found": each.found, "when": each.when.isoformat()} for each in review.tries
        ],
    }
    return write_document("review", VERSION, fields)


def read_review(text: str, games: Mapping[str, StoredGame]) -> StoredReview:
    document = read_document(text, "review", VERSION)
    if (game := field(document, "game", str)) not in games:
        raise UnreadableError(msg("there is no game {game}", game=quoted(game)))
    moves, seats = number_field(document, "moves", 1, _MOST_MOVES), list_field(document, "seats", dict)
    prospects, luck = ([list_field(seat, name, int) for seat in seats] for name in ("prospects", "luck"))
    lengths = {len(values) for values in (*prospects, *luck)}
    is_absurd = any(max(map(abs, values), default=0) > _MOST_VALUE for values in (*prospects, *luck))
    if len(lengths) != 1 or max(lengths) > moves + 1 or is_absurd:
        raise UnreadableError(msg('its "seats" do not agree with its moves'))

    def number(entry: Mapping[str, object]) -> int:
        return number_field(entry, "move", 1, moves)

    def value(entry: Mapping[str, object], name: str) -> float:
        return number_field(entry, name, -_MOST_VALUE, _MOST_VALUE) / _UNIT

    def move(entry: Mapping[str, object], name: str) -> Move:
        return read_move(field(entry, name, str), games[game].rules.move_kinds)

    def mistake(entry: Mapping[str, object]) -> StoredMistake:
        points, loses_win = number_field(entry, "points", 0, _MOST_MOVES), field(entry, "loses_win", bool)
        return StoredMistake(
            number(entry),
            number_field(entry, "seat", 0, len(seats) - 1),
            field(entry, "position", str),
            Mistake(
                move(entry, "better"), value(entry, "best"), value(entry, "kept"), None, points, loses_win
            ),
        )

    return StoredReview(
        game,
        field(document, "release", str),
        moves,
        prospects,
        luck,
        [mistake(entry) for entry in list_field(document, "mistakes", dict)],
        {
            number(entry): GoodMove(move(entry, "plain"), value(entry, "gain"))
            for entry in list_field(document, "good_moves", dict)
        },
        [
            DrillTry(_when(entry), number(entry), field(entry, "found", bool))
            for entry in list_field(document, "tries", dict)
        ],
    )


def _when(entry: Mapping[str, object]) -> datetime:
    try:
        return datetime.fromisoformat(field(entry, "when", str)).astimezone()
    except (ValueError, OverflowError, OSError):
        raise UnreadableError(msg('"when" is not a date')) from None
