"""Moves that a game refuses, found by trying: one for each reason that it gives."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from typing import Any

from knotdice.core.messages import Message, Text
from knotdice.engine.game import Refusal
from knotdice.engine.match import Match
from knotdice.engine.moves import Move

_TRIES = 150  # In each position.


def kind_of(text: Text) -> str:
    """The same for two texts that differ only in their values."""
    return text.english if isinstance(text, Message) else text


def _altered(move: Move, others: Sequence[Move], luck: random.Random) -> Move:
    """With one field as another move of its kind has it."""
    if not (names := [each.name for each in fields(move)]):
        return move
    name, other = luck.choice(names), luck.choice([each for each in others if type(each) is type(move)])
    return replace(move, **{name: getattr(other, name)})


def refusals(whole: Match[Any]) -> Iterator[tuple[int, Refusal]]:
    """Each with the count of moves before it. A move is tried if it is legal at another time, or nearly."""
    game, luck = whole.game, random.Random(0)
    states = [whole.first_state, *(event.state for event in whole.log)][:-1]
    legal = [list(game.moves(state, min(game.active(state)))) for state in states]
    every = list(dict.fromkeys(move for moves in legal for move in moves))
    seen = set()
    for made, (state, moves) in enumerate(zip(states, legal, strict=True)):
        some = [*(kind() for kind in game.move_kinds if not fields(kind)), *luck.choices(every, k=_TRIES)]
        for move in (
            *some,
            *(_altered(each, some + moves, luck) for each in luck.choices(moves, k=_TRIES // 3)),
        ):
            refusal = game.refusal(state, min(game.active(state)), move)
            if refusal and kind_of(refusal.reason) not in seen:
                seen.add(kind_of(refusal.reason))
                yield made, refusal
