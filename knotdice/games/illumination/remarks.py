"""What a computer partner says of its own move: how it differs from the others that it had."""

from collections.abc import Iterator, Sequence

from knotdice.bots.luck import played
from knotdice.core.board import design_score
from knotdice.core.cube import Die
from knotdice.core.faces import FACE_OF, Face
from knotdice.core.messages import Message, Text, msg, msg_n, msg_of
from knotdice.core.nouns import dice, face_name, open_ends, points
from knotdice.engine.moves import Move, Place, Reroll
from knotdice.engine.pieces import find_die
from knotdice.games.illumination.facts import LATE, PlacementChoice, is_sure_to_close
from knotdice.games.illumination.rules import Discard, Illumination, IlluminationState

# For translators: the subject of a computer partner's remark, such as "{die} fitted nowhere."
_THAT_DIE = msg("That die")
_MY_DIE = {
    Face.END_CAP: msg("My end-cap"),
    Face.CHAIN: msg("My chain"),
    Face.ROUNDED: msg("My rounded corner"),
    Face.SHARP: msg("My sharp corner"),
    Face.BRANCH: msg("My branch"),
    Face.CROSSING: msg("My crossing"),
}


def partner_remark(
    game: Illumination, state: IlluminationState, seat: int, move: Move, names: Sequence[str | None]
) -> Text:
    """`names` has None for the one person at the table, who is spoken to."""
    if isinstance(move, Place):
        return _PlacementRemark(game, state, seat, move, names).remark()
    if not isinstance(move, Discard | Reroll):
        return ""
    die = find_die(state.hands[seat], move.die)
    assert die is not None
    board = state.page.board
    left = [len(board.with_die(*way).open_ends) for way in game.rule.legal(board, game.glyphs(die))]
    subject = _THAT_DIE if game.rule.upright else _MY_DIE[FACE_OF[die.top]]
    if isinstance(move, Reroll):
        return _of_reroll(subject, left)
    if left and board.open_ends and is_sure_to_close(game, played(game, state, seat, move)):
        return msg("We can close every end without that die.")
    return _of_discard(subject, left, dice(state.unplayed - 1))


def _of_reroll(die: Message, left: Sequence[int]) -> Message:
    """`left` has the open ends that each way to place the die would have left."""
    if not left:
        return msg("{die} fitted nowhere, so I rolled it.", die=die)
    if not min(left):
        return msg("{die} could close the knot, but I tried for more.", die=die)
    return msg("{die} could not leave fewer than {ends}, so I rolled it.", die=die, ends=open_ends(min(left)))


def _of_discard(die: Message, left: Sequence[int], to_play: Message) -> Message:
    if not left:
        return msg("{die} fitted nowhere.", die=die)
    if not max(left):
        return msg("{die} would have closed the knot, with {dice} still to play.", die=die, dice=to_play)
    ends = open_ends(min(filter(None, left)))
    if not min(left):
        return msg(
            "{die} would have closed the knot or left {ends} or more, with {dice} still to play.",
            die=die,
            ends=ends,
            dice=to_play,
        )
    return msg(
        "{die} would have left {ends} or more, with {dice} still to play.", die=die, ends=ends, dice=to_play
    )


class _PlacementRemark(PlacementChoice):
    """The choice of a remark on a placement, from all that are true of it."""

    def __init__(
        self,
        game: Illumination,
        state: IlluminationState,
        seat: int,
        move: Place,
        names: Sequence[str | None],
    ) -> None:
        super().__init__(game, state, seat, move)
        self.names = names

    def remark(self) -> Message:
        """Where nothing stands out, the lesser remarks take turns, so that it does not repeat itself."""
        if remark := next(self._weighty(), None):
            return remark
        lesser = list(self._lesser())
        if not lesser:
            return msg(
                "That leaves {ends}, with {dice} to play.",
                ends=open_ends(self.now),
                dice=dice(self.after.unplayed),
            )
        return lesser[len(self.state.page.board) // self.game.players % len(lesser)]

    def _weighty(self) -> Iterator[Message]:
        after = self.after
        if design := self.completed:
            outcome = self.game.outcome(after)
            if outcome and not outcome.winners:
                yield msg("That closes the knot too soon. Sorry.")
            yield msg("That closes it, for {points}.", points=points(design_score(design)))
        if is_sure_to_close(self.game, after):
            if is_sure_to_close(self.game, self.state):
                yield msg("That keeps us on course, with {dice} to go.", dice=dice(after.unplayed))
            yield msg("Now the dice in hand can close every end, with no reroll.")
        if len(self.ways) == 1:
            yield msg("It was my only way to place a die.")
        if 0 < after.unplayed <= LATE and self.leaves_fewest_ends:
            yield msg(
                "With {dice} left, I kept the open ends down to {number}.",
                dice=dice(after.unplayed),
                number=self.now,
            )
        if self.opens_more_ends:
            yield msg("I opened more ends, so that it won't close too soon.")

    def _lesser(self) -> Iterator[Message]:
        game, state, after = self.game, self.state, self.after
        if self.tied > 1:
            yield msg_n(
                "That ties {count} end together with one die.",
                "That ties {count} ends together with one die.",
                self.tied,
            )
        if self.is_shortest:
            yield msg(
                "That keeps the longest side down to {length}, which is good for our score.", length=self.side
            )
        for other, die in self.dice_given_a_place(game.seats_from(self.seat + 1)[:-1]):
            yield self._makes_a_place(self.names[other], die)
        if self.tied and self.leaves_fewest_ends:
            yield msg("That keeps the open ends down to {number}.", number=self.now)
        playable = {way.die for way in self.ways}
        if len(playable) == 1 and after.hands[self.seat]:
            yield msg("No other die of mine fitted.")
        if game.rule.upright or after.unplayed <= LATE:
            return
        kept = [FACE_OF[die.top] for die in after.hands[self.seat] if die.number in playable]
        face, newest = FACE_OF[self.move.glyph], FACE_OF[state.hands[self.seat][-1].top]
        if newest is Face.END_CAP is not face and newest in kept:
            yield msg("I'm keeping that end-cap, to close an end later.")
        if face in kept:
            yield msg("I had another {face}, so I could spare this one.", face=face_name(face))
        if face is Face.CROSSING and kept:
            yield msg("A crossing is hard to fit late, so I used it now.")
        if face is Face.BRANCH and kept:
            yield msg("A branch is hard to fit late, so I used it now.")

    def _makes_a_place(self, name: str | None, die: Die) -> Message:
        if self.game.rule.upright:
            if name is None:
                return msg("That makes a place for your die.")
            return msg_of(name, "That makes a place for {name}'s die.", "That makes a place for {whose} die.")
        face = face_name(FACE_OF[die.top])
        if name is None:
            return msg("That makes a place for your {face}.", face=face)
        return msg_of(
            name,
            "That makes a place for {name}'s {face}.",
            "That makes a place for {whose} {face}.",
            face=face,
        )
