"""Reasons in Kells, the Book and the Abbey."""

from collections.abc import Iterable
from itertools import permutations

from knotdice.bots.luck import EVERY_FACE, played
from knotdice.core.board import Board, Cell, beside, design_score
from knotdice.core.cube import Die
from knotdice.core.words import counted, dice
from knotdice.engine.moves import Draw, Move, NextRound, Place, Reroll
from knotdice.games.illumination.bot import FEWEST_DICE_TO_SCORE
from knotdice.games.illumination.campaign import Campaign, finished_pages, kept_and_lost, total_score
from knotdice.games.illumination.rules import Discard, Illumination, IlluminationState


def illumination_reason(game: Illumination, state: IlluminationState, seat: int, move: Move) -> str:
    if isinstance(move, Draw):
        return f"A turn starts with a roll from the pool, which has {dice(len(state.pool))} left."
    if isinstance(move, Place):
        return _placing(game, played(game, state, seat, move), seat, move.cell)
    if isinstance(move, Discard | Reroll):
        die = next(die for die in state.hands[seat] if die.number == move.die)
        return (_discarding if isinstance(move, Discard) else _rerolling)(game, state, die)
    assert isinstance(game, Campaign)
    kept = len(kept_and_lost(state.page)[0])
    if isinstance(move, NextRound):
        return f"You keep {dice(kept)} for the next {game.part}, and no points can be lost."
    if kept < FEWEST_DICE_TO_SCORE:
        return f"Only {dice(kept)} would be left, and that is too few to score."
    pages, points = counted(len(finished_pages(state)), game.part), counted(total_score(state), "point")
    return f"The computer stops here, at {pages} and {points}, though you may go on."


def _placing(game: Illumination, after: IlluminationState, seat: int, cell: Cell) -> str:
    board = after.page.board
    if design := next((each for each in board.complete_designs if cell in each), None):
        outcome = game.outcome(after)
        if outcome and not outcome.winners:
            return f"Closes the knot with {dice(len(design))}, which is too few to win."
        return f"Completes a design of {dice(len(design))}, worth {counted(design_score(design), 'point')}."
    spaces = [beside(*end) for end in board.open_ends]
    leaves = f"Leaves {counted(len(spaces), 'open end')}"
    fits = [{space for space, _ in game.rule.legal(board, game.glyphs(die))} for die in after.hands[seat]]
    if len(spaces) > 1 and len(set(spaces)) == len(spaces) and _one_each(spaces, fits):
        return f"{leaves}, and you hold a die for each."
    if served := sum(any(space in each for each in fits) for space in spaces):
        which = "it" if len(spaces) == 1 else f"{served} of them"
        return f"{leaves}, and your hand can join {which}."
    return f"{leaves}, with {dice(after.unplayed)} still to play."


def _one_each(spaces: list[Cell], fits: list[set[Cell]]) -> bool:
    orders = permutations(fits, len(spaces))
    return any(all(space in each for space, each in zip(spaces, order, strict=True)) for order in orders)


def _open_ends_after(game: Illumination, board: Board, die: Die) -> list[int]:
    """For each way to place this die."""
    return [len(board.with_die(*way).open_ends) for way in game.rule.legal(board, game.glyphs(die))]


def _misfit(game: Illumination, die: Die) -> str:
    return "None of its four sides fits" if game.rule.upright else f"The {die.face_name} fits nowhere"


def _discarding(game: Illumination, state: IlluminationState, die: Die) -> str:
    ends = _open_ends_after(game, state.page.board, die)
    to_play = dice(state.unplayed - 1)
    if not ends:
        return f"{_misfit(game, die)}."
    if min(ends):
        return f"Placing it would leave at least {counted(min(ends), 'open end')}, with {to_play} to play."
    return f"Keeps {counted(len(state.page.board.open_ends), 'end')} open for the {to_play} still to play."


def _rerolling(game: Illumination, state: IlluminationState, die: Die) -> str:
    def closers(candidates: Iterable[Die]) -> int:
        return sum(0 in _open_ends_after(game, state.page.board, each) for each in candidates)

    if not closers([die]) and (faces := closers(Die(die.number, way) for way, _ in EVERY_FACE)):
        chances = counted(faces, "roll" if game.rule.upright else "face")
        return f"This die cannot close every end as it lies, and {chances} in 6 could."
    if not _open_ends_after(game, state.page.board, die):
        return f"{_misfit(game, die)}, and a reroll costs no die."
    return "The pool is empty, so you may try for a better face, and it costs no die."
