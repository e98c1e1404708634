"""All that decides a game's dice, as a code to paste. `docs/formats.md` describes it."""

from contextlib import suppress
from typing import Any, NamedTuple

from knotdice.core.codes import CodeKind
from knotdice.core.messages import msg
from knotdice.engine.game import Game
from knotdice.engine.match import Match
from knotdice.engine.options import written
from knotdice.engine.record import FindRules

_DEAL = CodeKind("deal", 1, msg("that is not a deal's code, or its start is missing"), 5)


class SeededGame(NamedTuple):
    """A deal: a game with its seats, its options and its starter, and the seed of its dice."""

    game: Game[Any]
    seed: int


def write_deal(match: Match[Any]) -> str:
    """A game that was played on with new dice gives those that it began with."""
    game, seed = match.game, match.first_seed
    words = " ".join([game.info.id, *written(game.options)])
    number = seed.to_bytes(seed.bit_length() // 8 + 1, signed=True)
    return _DEAL.write(bytes([game.players * 16 + game.first]) + words.encode() + b"\0" + number)


def read_deal(text: str, find_rules: FindRules) -> SeededGame:
    """Raises KnotDiceError for a mistyped code, or a game or an option that this release lacks."""

    def unpack(data: bytes) -> SeededGame | None:
        with suppress(ValueError):
            words, number = data[1:].split(b"\0", 1)
            (game_id, *options), (players, first) = words.decode().split(), divmod(data[0], 16)
            return SeededGame(
                find_rules(game_id).read(players, options, first), int.from_bytes(number, signed=True)
            )
        return None

    return _DEAL.read(text, unpack)
