"""What a computer partner says of its own move: how it differs from the others that it had."""

from collections.abc import Iterator, Sequence

from knotdice.bots.luck import played
from knotdice.core.board import design_score
from knotdice.core.cube import Die
from knotdice.core.faces import FACE_OF, Face
from knotdice.core.words import counted, dice
from knotdice.engine.moves import Move, Place, Reroll
from knotdice.engine.pieces import find_die
from knotdice.games.illumination.facts import is_sure_to_close, joins_an_end
from knotdice.games.illumination.prospects import longest_side
from knotdice.games.illumination.rules import Discard, Illumination, IlluminationState

_LATE = 7  # With no more dice than this to play, it is time to close ends.
_FEW_ENDS = 2  # So few may close by accident.


def partner_remark(
    game: Illumination, state: IlluminationState, seat: int, move: Move, whose: Sequence[str]
) -> str:
    if isinstance(move, Place):
        return _PlacementRemark(game, state, seat, move, whose).remark()
    if not isinstance(move, Discard | Reroll):
        return ""
    die = find_die(state.hands[seat], move.die)
    assert die is not None
    board = state.page.board
    left = [len(board.with_die(*way).open_ends) for way in game.rule.legal(board, game.glyphs(die))]
    what = "That die" if game.rule.upright else f"My {die.face_name}"
    if isinstance(move, Reroll):
        if not left:
            return f"{what} fitted nowhere, so I rolled it."
        if not min(left):
            return f"{what} could close the knot, but I tried for more."
        return f"{what} could not leave fewer than {counted(min(left), 'open end')}, so I rolled it."
    if not left:
        return f"{what} fitted nowhere."
    if board.open_ends and is_sure_to_close(game, played(game, state, seat, move)):
        return "We can close every end without that die."
    to_play = f"{dice(state.unplayed - 1)} still to play"
    if not max(left):
        return f"{what} would have closed the knot, with {to_play}."
    ends = f"{counted(min(filter(None, left)), 'open end')} or more"
    if not min(left):
        return f"{what} would have closed the knot or left {ends}, with {to_play}."
    return f"{what} would have left {ends}, with {to_play}."


class _PlacementRemark:
    def __init__(
        self, game: Illumination, state: IlluminationState, seat: int, move: Place, whose: Sequence[str]
    ) -> None:
        self.game, self.state, self.seat, self.move, self.whose = game, state, seat, move, whose
        self.after = played(game, state, seat, move)
        self.ways = [each for each in game.moves(state, seat) if isinstance(each, Place)]
        self.boards = [state.page.board.with_die(way.cell, way.glyph) for way in self.ways]
        self.was, self.now = len(state.page.board.open_ends), len(self.after.page.board.open_ends)

    def remark(self) -> str:
        """Where nothing stands out, the lesser remarks take turns, so that it does not repeat itself."""
        if remark := next(self._weighty(), ""):
            return remark
        lesser = list(self._lesser())
        if not lesser:
            return f"That leaves {counted(self.now, 'open end')}, with {dice(self.after.unplayed)} to play."
        return lesser[len(self.state.page.board) // self.game.players % len(lesser)]

    def _weighty(self) -> Iterator[str]:
        after, board = self.after, self.after.page.board
        if design := next((each for each in board.complete_designs if self.move.cell in each), None):
            outcome = self.game.outcome(after)
            if outcome and not outcome.winners:
                yield "That closes the knot too soon. Sorry."
            yield f"That closes it, for {counted(design_score(design), 'point')}."
        if is_sure_to_close(self.game, after):
            if is_sure_to_close(self.game, self.state):
                yield f"That keeps us on course, with {dice(after.unplayed)} to go."
            yield "Now the dice in hand can close every end, with no reroll."
        if len(self.ways) == 1:
            yield "It was my only way to place a die."
        if 0 < after.unplayed <= _LATE and self._left_fewest_ends():
            yield f"With {dice(after.unplayed)} left, I kept the open ends down to {self.now}."
        if after.unplayed > _LATE and 0 < self.was <= _FEW_ENDS and self.now > self.was:
            yield "I opened more ends, so that it won't close too soon."

    def _lesser(self) -> Iterator[str]:
        game, state, after = self.game, self.state, self.after
        if (tied := len(after.page.board.joined_to(self.move.cell))) > 1:
            yield f"That ties {tied} ends together with one die."
        sides = [longest_side(board, way.cell) for board, way in zip(self.boards, self.ways, strict=True)]
        side = longest_side(after.page.board, self.move.cell)
        if tied and side == min(sides) < max(sides):
            yield f"That keeps the longest side down to {side}, which is good for our score."
        for other in game.seats_from(self.seat + 1)[:-1]:
            for die in after.hands[other]:
                if tied and joins_an_end(game, after, die) and not joins_an_end(game, state, die):
                    yield f"That makes a place for {self.whose[other]} {self._name(die)}."
        if tied and self._left_fewest_ends():
            yield f"That keeps the open ends down to {self.now}."
        playable = {way.die for way in self.ways}
        if len(playable) == 1 and after.hands[self.seat]:
            yield "No other die of mine fitted."
        if game.rule.upright or after.unplayed <= _LATE:
            return
        kept = [FACE_OF[die.top] for die in after.hands[self.seat] if die.number in playable]
        face, newest = FACE_OF[self.move.glyph], FACE_OF[state.hands[self.seat][-1].top]
        if newest is Face.END_CAP is not face and newest in kept:
            yield "I'm keeping that end-cap, to close an end later."
        if face in kept:
            yield f"I had another {face.label}, so I could spare this one."
        if face in (Face.CROSSING, Face.BRANCH) and kept:
            yield f"A {face.label} is hard to fit late, so I used it now."

    def _left_fewest_ends(self) -> bool:
        ends = [len(each.open_ends) for each in self.boards]
        return self.now == min(filter(None, ends), default=0) < max(ends)

    def _name(self, die: Die) -> str:
        return "die" if self.game.rule.upright else die.face_name
