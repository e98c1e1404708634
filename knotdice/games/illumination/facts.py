"""The facts that hints, remarks and reviews compare moves by, in Kells, the Book and the Abbey."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from knotdice.bots.luck import EVERY_FACE, played
from knotdice.bots.review import MoveFact
from knotdice.core.board import Board, Cell, Extent, beside
from knotdice.core.cube import Die
from knotdice.core.faces import FACE_OF, Face
from knotdice.core.messages import Message, msg, msg_in, msg_n
from knotdice.core.nouns import dice, face_name, open_ends
from knotdice.engine.moves import Move, Place, Reroll
from knotdice.engine.sketch import Line, Ply
from knotdice.games.illumination.rules import Discard, Illumination, IlluminationState, longest_side

LATE = 7  # With no more dice than this to play, it is time to close ends.
_FEW_ENDS = 2  # So few may close by accident.
_MOST_TO_FORESEE = 4  # Dice.
_GOES_ON = MoveFact("loss", 0, msg_in("a move", "keeps the game going"))
_TWO_OF = {
    Face.END_CAP: msg("two end-caps"),
    Face.CHAIN: msg("two chains"),
    Face.ROUNDED: msg("two rounded corners"),
    Face.SHARP: msg("two sharp corners"),
    Face.BRANCH: msg("two branches"),
    Face.CROSSING: msg("two crossings"),
}


def illumination_facts(
    game: Illumination, state: IlluminationState, seat: int, move: Move
) -> Iterator[MoveFact]:
    if isinstance(move, Reroll):
        yield from _of_reroll(game, state, seat, move)
    if not isinstance(move, Place | Discard):
        return
    after = played(game, state, seat, move)
    yield from _of_result(game, state, Ply(seat, move), after)
    words = msg_in("a move", "places a die") if isinstance(move, Place) else msg_in("a move", "wastes a die")
    yield MoveFact("discards", -len(after.box), words)
    yield from _of_open_ends(game, after, move.die)
    yield from _of_spaces(_spaces_to_fill(after))
    if after.page.board:
        yield _of_length(state.page.board, after.page.board)
    if after.hands[seat] and not game.rule.upright:
        yield MoveFact("hand", None, _keeps(after.hands[seat]))


def _of_result(
    game: Illumination, state: IlluminationState, ply: Ply, after: IlluminationState
) -> Iterator[MoveFact]:
    outcome = game.outcome(after)
    is_lost = outcome and not outcome.winners
    yield MoveFact("loss", -1, msg_in("a move", "loses at once")) if is_lost else _GOES_ON
    if gain := after.page.board.score - state.page.board.score:
        # For translators: what a move does.
        words = msg_n("closes a knot for {count} point", "closes a knot for {count} points", gain)
    else:
        words = msg_in("a move", "closes no knot")
    yield MoveFact("points", gain, words, is_score=True)
    if after.pool or after.unplayed > _MOST_TO_FORESEE:
        return
    if finish := best_finish(game, after):
        words = msg_in("a move", "lets the dice in hand close every end")
        yield MoveFact("closing", len(EVERY_FACE), words, line=(ply, *finish.line))
    else:
        yield MoveFact("closing", 0, msg_in("a move", "leaves no sure way to close every end"))


def _of_open_ends(game: Illumination, after: IlluminationState, played_die: int) -> Iterator[MoveFact]:
    ends = len(after.page.board.open_ends)
    # For translators: what a move does.
    yield MoveFact("ends", -ends, msg_n("leaves {count} open end", "leaves {count} open ends", ends))
    if held := [die for hand in after.hands for die in hand]:
        fitting = sum(joins_an_end(game, after, die) for die in held)
        words = msg_in(
            "a move",
            "leaves a good place for {number} of the {dice} in hand",
            number=fitting,
            dice=dice(len(held)),
        )
        yield MoveFact("hands", fitting, words)
    faces = sum(joins_an_end(game, after, Die(played_die, way)) for way, _ in EVERY_FACE)
    # For translators: what a move does.
    words = msg_n(
        "leaves a good place for {count} roll in 6", "leaves a good place for {count} rolls in 6", faces
    )
    yield MoveFact("rolls", faces, words)


def _of_spaces(spaces: set[Cell]) -> Iterator[MoveFact]:
    # For translators: what a move does.
    words = msg_n("leaves {count} space to fill", "leaves {count} spaces to fill", len(spaces))
    yield MoveFact("spaces", -len(spaces), words)
    steps = [abs(x - a) + abs(y - b) for (x, y), (a, b) in combinations(spaces, 2)]
    if not steps:
        return
    if pairs := steps.count(1):
        # For translators: what a move does.
        words = msg_n(
            "leaves {count} pair of gaps side by side", "leaves {count} pairs of gaps side by side", pairs
        )
    else:
        words = msg_in("a move", "leaves no gaps side by side")
    yield MoveFact("pairs", pairs, words)
    # For translators: what a move does.
    words = msg_n(
        "leaves the open ends up to {count} step apart",
        "leaves the open ends up to {count} steps apart",
        max(steps),
    )
    yield MoveFact("spread", -max(steps), words)


def _of_length(before: Board, after: Board) -> MoveFact:
    was, now = (
        max((Extent.of(each).longest for each in board.designs), default=0) for board in (before, after)
    )
    if now == was:
        return MoveFact("length", -now, msg_in("a move", "keeps the longest side at {length}", length=now))
    return MoveFact("length", -now, msg_in("a move", "makes the longest side {length}", length=now))


def _keeps(hand: Sequence[Die]) -> Message:
    """A hand has one die or two between turns."""
    first, *others = sorted((FACE_OF[die.top] for die in hand), key=lambda face: face.name)
    if not others:
        return msg_in("a move", "keeps the {face} in hand", face=face_name(first))
    (second,) = others
    if first is second:
        return msg_in("a move", "keeps {pair} in hand", pair=_TWO_OF[first])
    return msg_in(
        "a move",
        "keeps the {first} and the {second} in hand",
        first=face_name(first),
        second=face_name(second),
    )


def ways_to_join(game: Illumination, state: IlluminationState, die: Die) -> Iterator[Place]:
    """An end, without closing the last one while too many dice are left."""
    board, spaces = state.page.board, _spaces_to_fill(state)
    for cell, glyph in game.rule.legal(board, game.glyphs(die)):
        if cell in spaces and (state.unplayed < _MOST_TO_FORESEE or board.with_die(cell, glyph).open_ends):
            yield Place(die.number, cell, glyph)


def joins_an_end(game: Illumination, state: IlluminationState, die: Die) -> bool:
    return any(ways_to_join(game, state, die))


def is_sure_to_close(game: Illumination, state: IlluminationState) -> bool:
    """The last few dice can close every end as they lie, each in its turn, and not lose the game by it."""
    outcome = game.outcome(state)
    if outcome or (state.page.board and not state.page.board.open_ends):
        return not state.page.board.open_ends and (not outcome or bool(outcome.winners))
    spaces = _spaces_to_fill(state)
    if state.pool or not len(spaces) <= state.unplayed <= _MOST_TO_FORESEE:
        return False
    return any(is_sure_to_close(game, after) for _, after in _towards_closing(game, state))


def _towards_closing(game: Illumination, state: IlluminationState) -> Iterator[tuple[Ply, IlluminationState]]:
    """A die that joins no end might as well be discarded, unless it is to hold another up."""
    seat, spaces = state.turn, _spaces_to_fill(state)
    for move in game.moves(state, seat):
        if isinstance(move, Discard) or (
            isinstance(move, Place) and (game.rule.upright or move.cell in spaces)
        ):
            yield Ply(seat, move), played(game, state, seat, move)


class Closing(NamedTuple):
    """A way to close every end with the dice in hand, as they lie."""

    score: int  # Of the page.
    line: Line


@lru_cache(maxsize=256)
def best_finish(game: Illumination, state: IlluminationState) -> Closing | None:
    """Only once the pool is empty and a few dice are left, or if every end is closed already."""
    board = state.page.board
    if not board.open_ends or game.outcome(state):
        return Closing(board.score, ()) if is_sure_to_close(game, state) else None
    if state.pool or state.unplayed > _MOST_TO_FORESEE + 1:
        return None
    ways = ((ply, after) for ply, after in _towards_closing(game, state) if is_sure_to_close(game, after))
    finishes = (
        Closing(rest.score, (ply, *rest.line)) for ply, after in ways if (rest := best_finish(game, after))
    )
    return max(finishes, key=lambda each: (each.score, -len(each.line)), default=None)


def finishes_by_rolling(game: Illumination, state: IlluminationState, move: Reroll) -> list[Closing]:
    """One for each face that would allow it."""
    rolls = ((way, played(game, state, state.turn, move, way)) for way, _ in EVERY_FACE)
    return [
        Closing(finish.score, (Ply(state.turn, move, way), *finish.line))
        for way, rolled in rolls
        if (finish := best_finish(game, rolled))
    ]


class PlacementChoice:
    """A placement, beside all the others that its player had."""

    def __init__(self, game: Illumination, state: IlluminationState, seat: int, move: Place) -> None:
        self.game, self.state, self.seat, self.move = game, state, seat, move
        self.after = played(game, state, seat, move)
        self.ways = [each for each in game.moves(state, seat) if isinstance(each, Place)]
        boards = [state.page.board.with_die(way.cell, way.glyph) for way in self.ways]
        self.was, self.now = len(state.page.board.open_ends), len(self.after.page.board.open_ends)
        self.tied = len(self.after.page.board.joined_to(move.cell))
        self.side = longest_side(self.after.page.board, move.cell)
        # What each of the ways would leave.
        self.ends = [len(board.open_ends) for board in boards]
        self.sides = [longest_side(board, way.cell) for board, way in zip(boards, self.ways, strict=True)]

    @property
    def completed(self) -> frozenset[Cell] | None:
        return next((each for each in self.after.page.board.complete_designs if self.move.cell in each), None)

    @property
    def leaves_fewest_ends(self) -> bool:
        return self.now == min(filter(None, self.ends), default=0) < max(self.ends)

    @property
    def opens_more_ends(self) -> bool:
        """Early on, and when there were few."""
        return self.after.unplayed > LATE and 0 < self.was <= _FEW_ENDS and self.now > self.was

    @property
    def is_shortest(self) -> bool:
        return bool(self.tied) and self.side == min(self.sides) < max(self.sides)

    def dice_given_a_place(self, seats: Sequence[int]) -> Iterator[tuple[int, Die]]:
        """Those in these hands that could join no end before."""
        game, after = self.game, self.after
        for seat in seats if self.tied else ():
            for die in after.hands[seat]:
                if joins_an_end(game, after, die) and not joins_an_end(game, self.state, die):
                    yield seat, die


def _spaces_to_fill(state: IlluminationState) -> set[Cell]:
    return {beside(*end) for end in state.page.board.open_ends}


def _of_reroll(game: Illumination, state: IlluminationState, seat: int, move: Reroll) -> Iterator[MoveFact]:
    rolls = [played(game, state, seat, move, way) for way, _ in EVERY_FACE]
    yield _GOES_ON
    if state.unplayed <= _MOST_TO_FORESEE + 1:
        finishes = finishes_by_rolling(game, state, move)
        faces = len(finishes)
        # For translators: what a move does.
        words = msg_n(
            "can close every end after {count} roll in 6",
            "can close every end after {count} rolls in 6",
            faces,
        )
        yield MoveFact("closing", faces, words, line=finishes[0].line if finishes else ())
    # A hope counts only for a reroll, and a mere gamble only against it.
    least = _fewest_ends(game, state, seat)
    reached = [ends for each in rolls if (ends := _fewest_ends(game, each, seat)) is not None]
    if least is None and reached:
        # For translators: what a move does.
        words = msg_n(
            "gets a die that fits on {count} roll in 6",
            "gets a die that fits on {count} rolls in 6",
            len(reached),
        )
        yield MoveFact("ends", math.inf, words)
    elif least is not None and (faces := sum(ends < least for ends in reached)):
        # For translators: what a move does.
        words = msg_n(
            "can get below {ends} on {count} roll in 6",
            "can get below {ends} on {count} rolls in 6",
            faces,
            ends=open_ends(least),
        )
        yield MoveFact("ends", 1 - least, words)
    else:
        yield MoveFact("ends", -math.inf, msg_in("a move", "takes a chance on a new face"))


def _fewest_ends(game: Illumination, state: IlluminationState, seat: int) -> int | None:
    """That any die in this hand can leave, if one can be placed."""
    board = state.page.board
    ways = (way for die in state.hands[seat] for way in game.rule.legal(board, game.glyphs(die)))
    return min((len(board.with_die(*way).open_ends) for way in ways), default=None)
