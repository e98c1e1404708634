"""What a review compares two moves by in Kells, the Book and the Abbey."""

from collections.abc import Iterator
from itertools import combinations

from knotdice.bots.luck import EVERY_FACE, played
from knotdice.bots.review import MoveFact
from knotdice.core.board import Cell, Extent, beside
from knotdice.core.cube import Die
from knotdice.core.words import counted, dice, listed
from knotdice.engine.moves import Move, Place, Reroll
from knotdice.games.illumination.rules import Discard, Illumination, IlluminationState

_MOST_TO_FORESEE = 4  # Dice.


def illumination_facts(
    game: Illumination, state: IlluminationState, seat: int, move: Move
) -> Iterator[MoveFact]:
    if isinstance(move, Reroll):
        yield from _of_reroll(game, state, seat, move)
    if not isinstance(move, Place | Discard):
        return
    after = played(game, state, seat, move)
    board, outcome = after.page.board, game.outcome(after)
    is_lost = bool(outcome and not outcome.winners)
    yield MoveFact("loss", -is_lost, "loses at once" if is_lost else "keeps the game going")
    if points := board.score - state.page.board.score:
        yield MoveFact("points", points, f"closes a knot for {counted(points, 'point')}", is_score=True)
    else:
        yield MoveFact("points", 0, "closes no knot", is_score=True)
    if not after.pool and after.unplayed <= _MOST_TO_FORESEE:
        is_sure = is_sure_to_close(game, after)
        words = (
            "lets the dice in hand close every end" if is_sure else "leaves no sure way to close every end"
        )
        yield MoveFact("closing", len(EVERY_FACE) * is_sure, words)
    yield MoveFact("discards", -len(after.box), "places a die" if isinstance(move, Place) else "wastes a die")
    ends = len(board.open_ends)
    yield MoveFact("ends", -ends, f"leaves {counted(ends, 'open end')}")
    held = [die for hand in after.hands for die in hand]
    if held:
        fitting = sum(joins_an_end(game, after, die) for die in held)
        yield MoveFact(
            "hands", fitting, f"leaves a good place for {fitting} of the {dice(len(held))} in hand"
        )
    faces = sum(joins_an_end(game, after, Die(move.die, way)) for way, _ in EVERY_FACE)
    yield MoveFact("rolls", faces, f"leaves a good place for {counted(faces, 'roll')} in 6")
    spaces = _spaces_to_fill(after)
    yield MoveFact("spaces", -len(spaces), f"leaves {counted(len(spaces), 'space')} to fill")
    if steps := [abs(x - a) + abs(y - b) for (x, y), (a, b) in combinations(spaces, 2)]:
        pairs = steps.count(1)
        yield MoveFact(
            "pairs", pairs, f"leaves {counted(pairs, 'pair') + ' of' if pairs else 'no'} gaps side by side"
        )
        yield MoveFact(
            "spread", -max(steps), f"leaves the open ends up to {counted(max(steps), 'step')} apart"
        )
    if board:
        longest = max(Extent.of(design).longest for design in board.designs)
        yield MoveFact("length", -longest, f"makes the longest side {longest}")
    if after.hands[seat] and not game.rule.upright:
        kept = sorted(die.face_name for die in after.hands[seat])
        yield MoveFact("hand", None, f"keeps {listed(f'the {name}' for name in kept)} in hand")
    yield MoveFact("shape", None, f"leaves {counted(ends, 'open end')}")


def joins_an_end(game: Illumination, state: IlluminationState, die: Die) -> bool:
    """And does not close the last one while too many dice are left."""
    board, spaces = state.page.board, _spaces_to_fill(state)
    return any(
        cell in spaces and (state.unplayed < _MOST_TO_FORESEE or board.with_die(cell, glyph).open_ends)
        for cell, glyph in game.rule.legal(board, game.glyphs(die))
    )


def is_sure_to_close(game: Illumination, state: IlluminationState) -> bool:
    """The last few dice can close every end as they lie, each in its turn, and not lose the game by it."""
    outcome = game.outcome(state)
    if outcome or (state.page.board and not state.page.board.open_ends):
        return not state.page.board.open_ends and (not outcome or bool(outcome.winners))
    spaces = _spaces_to_fill(state)
    if state.pool or not len(spaces) <= state.unplayed <= _MOST_TO_FORESEE:
        return False
    # A die that joins no end might as well be discarded, unless it is to hold another up.
    return any(
        is_sure_to_close(game, played(game, state, state.turn, move))
        for move in game.moves(state, state.turn)
        if isinstance(move, Discard)
        or (isinstance(move, Place) and (game.rule.upright or move.cell in spaces))
    )


def _spaces_to_fill(state: IlluminationState) -> set[Cell]:
    return {beside(*end) for end in state.page.board.open_ends}


def _of_reroll(game: Illumination, state: IlluminationState, seat: int, move: Reroll) -> Iterator[MoveFact]:
    rolls = [played(game, state, seat, move, way) for way, _ in EVERY_FACE]
    yield MoveFact("loss", 0, "keeps the game going")
    if state.unplayed <= _MOST_TO_FORESEE + 1:
        faces = sum(
            any(is_sure_to_close(game, played(game, each, seat, then)) for then in game.moves(each, seat))
            for each in rolls
        )
        yield MoveFact("closing", faces, f"can close every end after {counted(faces, 'roll')} in 6")
    least = _fewest_ends(game, state, seat)
    if least is None:
        faces = sum(_fewest_ends(game, each, seat) is not None for each in rolls)
        yield MoveFact("ends", None, f"gets a die that fits on {counted(faces, 'roll')} in 6")
    elif faces := sum(
        (ends := _fewest_ends(game, each, seat)) is not None and ends < least for each in rolls
    ):
        yield MoveFact(
            "ends", None, f"can get below {counted(least, 'open end')} on {counted(faces, 'roll')} in 6"
        )
    else:
        yield MoveFact("ends", None, "takes a chance on a new face")


def _fewest_ends(game: Illumination, state: IlluminationState, seat: int) -> int | None:
    """That any die in this hand can leave, if one can be placed."""
    board = state.page.board
    ways = (way for die in state.hands[seat] for way in game.rule.legal(board, game.glyphs(die)))
    return min((len(board.with_die(*way).open_ends) for way in ways), default=None)
