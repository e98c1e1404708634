"""Reasons in Kells, the Book and the Abbey."""

from collections.abc import Iterable
from itertools import permutations

from knotdice.bots.luck import EVERY_FACE, played
from knotdice.core.board import Board, Cell, beside, design_score
from knotdice.core.cube import Die
from knotdice.core.faces import FACE_OF
from knotdice.core.messages import Message, msg, msg_n
from knotdice.core.nouns import dice, face_name, open_ends, points
from knotdice.engine.moves import Draw, Move, NextRound, Place, Reroll
from knotdice.games.illumination.bot import FEWEST_DICE_TO_SCORE
from knotdice.games.illumination.campaign import Campaign, finished_pages, kept_and_lost, total_score
from knotdice.games.illumination.rules import Discard, Illumination, IlluminationState


def illumination_reason(game: Illumination, state: IlluminationState, seat: int, move: Move) -> Message:
    if isinstance(move, Draw):
        return msg(
            "A turn starts with a roll from the pool, which has {dice} left.", dice=dice(len(state.pool))
        )
    if isinstance(move, Place):
        return _placing(game, played(game, state, seat, move), seat, move.cell)
    if isinstance(move, Discard | Reroll):
        die = next(die for die in state.hands[seat] if die.number == move.die)
        return (_discarding if isinstance(move, Discard) else _rerolling)(game, state, die)
    assert isinstance(game, Campaign)
    kept = len(kept_and_lost(state.page)[0])
    if isinstance(move, NextRound):
        return game.words.next_page_hint(kept)
    if kept < FEWEST_DICE_TO_SCORE:
        return msg_n(
            "Only {count} die would be left, and that is too few to score.",
            "Only {count} dice would be left, and that is too few to score.",
            kept,
        )
    pages, score = game.words.pages(len(finished_pages(state))), points(total_score(state))
    # For translators: {pages} is a count of pages or of walls.
    return msg(
        "The computer stops here, at {pages} and {points}, though you may go on.", pages=pages, points=score
    )


def _placing(game: Illumination, after: IlluminationState, seat: int, cell: Cell) -> Message:
    board = after.page.board
    if design := next((each for each in board.complete_designs if cell in each), None):
        outcome = game.outcome(after)
        if outcome and not outcome.winners:
            return msg("Closes the knot with {dice}, which is too few to win.", dice=dice(len(design)))
        return msg(
            "Completes a design of {dice}, worth {points}.",
            dice=dice(len(design)),
            points=points(design_score(design)),
        )
    spaces = [beside(*end) for end in board.open_ends]
    ends = open_ends(len(spaces))
    fits = [{space for space, _ in game.rule.legal(board, game.glyphs(die))} for die in after.hands[seat]]
    if len(spaces) > 1 and len(set(spaces)) == len(spaces) and _one_each(spaces, fits):
        return msg("Leaves {ends}, and you hold a die for each.", ends=ends)
    served = sum(any(space in each for each in fits) for space in spaces)
    if not served:
        return msg("Leaves {ends}, with {dice} still to play.", ends=ends, dice=dice(after.unplayed))
    if len(spaces) == 1:
        return msg("Leaves 1 open end, and your hand can join it.")
    return msg("Leaves {ends}, and your hand can join {number} of them.", ends=ends, number=served)


def _one_each(spaces: list[Cell], fits: list[set[Cell]]) -> bool:
    orders = permutations(fits, len(spaces))
    return any(all(space in each for space, each in zip(spaces, order, strict=True)) for order in orders)


def _open_ends_after(game: Illumination, board: Board, die: Die) -> list[int]:
    """For each way to place this die."""
    return [len(board.with_die(*way).open_ends) for way in game.rule.legal(board, game.glyphs(die))]


def _discarding(game: Illumination, state: IlluminationState, die: Die) -> Message:
    ends = _open_ends_after(game, state.page.board, die)
    to_play = dice(state.unplayed - 1)
    if not ends and game.rule.upright:
        return msg("None of its four sides fits.")
    if not ends:
        return msg("The {face} fits nowhere.", face=face_name(FACE_OF[die.top]))
    if min(ends):
        return msg(
            "Placing it would leave at least {ends}, with {dice} to play.",
            ends=open_ends(min(ends)),
            dice=to_play,
        )
    return msg_n(
        "Keeps {count} end open for the {dice} still to play.",
        "Keeps {count} ends open for the {dice} still to play.",
        len(state.page.board.open_ends),
        dice=to_play,
    )


def _rerolling(game: Illumination, state: IlluminationState, die: Die) -> Message:
    def closers(candidates: Iterable[Die]) -> int:
        return sum(0 in _open_ends_after(game, state.page.board, each) for each in candidates)

    if not closers([die]) and (faces := closers(Die(die.number, way) for way, _ in EVERY_FACE)):
        if game.rule.upright:
            return msg_n(
                "This die cannot close every end as it lies, and {count} roll in 6 could.",
                "This die cannot close every end as it lies, and {count} rolls in 6 could.",
                faces,
            )
        return msg_n(
            "This die cannot close every end as it lies, and {count} face in 6 could.",
            "This die cannot close every end as it lies, and {count} faces in 6 could.",
            faces,
        )
    if _open_ends_after(game, state.page.board, die):
        return msg("The pool is empty, so you may try for a better face, and it costs no die.")
    if game.rule.upright:
        return msg("None of its four sides fits, and a reroll costs no die.")
    return msg("The {face} fits nowhere, and a reroll costs no die.", face=face_name(FACE_OF[die.top]))
