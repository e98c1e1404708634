"""Reasons in Kells, the Book and the Abbey."""

from collections.abc import Iterator

from knotdice.bots.explanation import Explanation
from knotdice.bots.luck import EVERY_FACE, played
from knotdice.core.board import Extent, design_score
from knotdice.core.cube import Die
from knotdice.core.faces import FACE_OF, OPEN_SIDES, Face
from knotdice.core.messages import Message, Text, msg, msg_n, sentences
from knotdice.core.nouns import dice, face_name, open_ends, points
from knotdice.engine.moves import Draw, Move, NextRound, Place, Reroll
from knotdice.engine.pieces import find_die
from knotdice.engine.sketch import Ply
from knotdice.games.illumination.bot import FEWEST_DICE_TO_SCORE
from knotdice.games.illumination.campaign import Campaign, finished_pages, kept_and_lost, total_score
from knotdice.games.illumination.ceiling import most_points
from knotdice.games.illumination.facts import (
    LATE,
    PlacementChoice,
    best_finish,
    finishes_by_rolling,
    joins_an_end,
    ways_to_join,
)
from knotdice.games.illumination.rules import Discard, Illumination, IlluminationState


def illumination_reason(game: Illumination, state: IlluminationState, seat: int, move: Move) -> Explanation:
    if isinstance(move, Draw):
        left = dice(len(state.pool))
        return Explanation(msg("A turn starts with a roll from the pool, which has {dice} left.", dice=left))
    if isinstance(move, Place):
        return next(_PlacementReasons(game, state, seat, move).best_first())
    if isinstance(move, Discard):
        return _why_discard(game, state, move)
    if isinstance(move, Reroll):
        return _why_reroll(game, state, move)
    return Explanation(_between_pages(game, state, move))


def _between_pages(game: Illumination, state: IlluminationState, move: Move) -> Message:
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


def _name(game: Illumination, die: Die) -> Message:
    """In a wall a die has four faces to offer, and goes by none."""
    return msg("this die") if game.rule.upright else msg("the {face}", face=face_name(FACE_OF[die.top]))


def _is_spent(game: Illumination, state: IlluminationState) -> bool:
    return most_points(game, state) <= state.page.board.score


_SPENT = Explanation(msg("Too few dice are left to score any more here, whatever is rolled."))


class _PlacementReasons(PlacementChoice):
    """All that is true of a placement, and would be a reason to choose it."""

    def best_first(self) -> Iterator[Explanation]:
        game, after, ply = self.game, self.after, Ply(self.seat, self.move)
        if design := self.completed:
            yield Explanation(self._closing(len(design), Extent.of(design).longest, design_score(design)))
        if finish := best_finish(game, after):
            words = msg(
                "The dice in hand can then close every end as they lie, for {points} in all.",
                points=points(finish.score),
            )
            yield Explanation(words, (ply, *finish.line))
        if _is_spent(game, self.state):
            yield _SPENT
        if not after.unplayed:
            yield Explanation(msg("It is the last die, and it leaves {ends}.", ends=open_ends(self.now)))
        if after.unplayed <= LATE:
            yield from map(Explanation, self._late())
        if self.opens_more_ends:
            yield Explanation(
                msg(
                    "Takes the open ends from {was} to {now}, to make room for the {dice} still to come.",
                    was=self.was,
                    now=self.now,
                    dice=dice(after.unplayed),
                )
            )
        yield from map(Explanation, self._of_the_shape())
        yield from self._making_places(ply)
        yield from map(Explanation, self._of_the_hand())
        if self.is_shortest:
            yield Explanation(self._shortest())
        yield Explanation(self._of_the_ends())

    def _of_the_ends(self) -> Message:
        ends = open_ends(self.now)
        if self.now < max(self.ends):
            return msg(
                "Leaves {ends} for {dice} to close, where other moves leave up to {most}.",
                ends=ends,
                dice=dice(self.after.unplayed),
                most=max(self.ends),
            )
        faces = sum(joins_an_end(self.game, self.after, Die(self.move.die, way)) for way, _ in EVERY_FACE)
        if faces == len(EVERY_FACE):
            return msg("Leaves {ends}, so that whatever is rolled next will have a place.", ends=ends)
        return msg_n(
            "Leaves {ends}, and the next roll will have a place on {count} face in 6.",
            "Leaves {ends}, and the next roll will have a place on {count} faces in 6.",
            faces,
            ends=ends,
        )

    def _closing(self, size: int, side: int, score: int) -> Message:
        outcome = self.game.outcome(self.after)
        if outcome and not outcome.winners:
            return msg("Closes the knot with {dice}, which is too few to win.", dice=dice(size))
        if not score:
            return msg(
                "Closes a knot of {dice}. It scores nothing, but its dice are not lost.", dice=dice(size)
            )
        return msg(
            "Closes a knot for {points}: {dice}, less {length} for its longest side.",
            points=points(score),
            dice=dice(size),
            length=side,
        )

    def _late(self) -> Iterator[Text]:
        left = dice(self.after.unplayed)
        if self.now == 1 and not self.after.pool:
            yield msg("Leaves only 1 end to close, with {dice} left to try for it.", dice=left)
        if self.leaves_fewest_ends:
            yield msg(
                "With {dice} left it is time to close ends. This leaves {number}, and others up to {most}.",
                dice=left,
                number=self.now,
                most=max(self.ends),
            )

    def _of_the_shape(self) -> Iterator[Text]:
        if not self.state.page.board:
            yield msg("Starts the knot with {ends} to build on.", ends=open_ends(self.now))
        if len(self.ways) == 1:
            yield msg("It is your only way to place a die, and a discard would waste one.")
        if self.tied > 1:
            yield msg_n(
                "Joins {count} open end with one die, which keeps the knot compact and easier to close.",
                "Joins {count} open ends with one die, which keeps the knot compact and easier to close.",
                self.tied,
            )

    def _shortest(self) -> Text:
        return msg(
            "Length costs points. This keeps the longest side to {length}, and others make it {longer}.",
            length=self.side,
            longer=max(self.sides),
        )

    def _making_places(self, ply: Ply) -> Iterator[Explanation]:
        game = self.game
        for seat, die in self.dice_given_a_place(game.seats_from(self.seat + 1)):
            if seat == self.seat:
                words = msg("Makes a place for another die in your hand, which had no good one.")
            else:
                words = msg("Makes a place for a die in a partner's hand, which had no good one.")
            yield Explanation(words, (ply, Ply(seat, next(ways_to_join(game, self.after, die)))))

    def _of_the_hand(self) -> Iterator[Text]:
        if self.game.rule.upright or self.after.unplayed <= LATE:
            return
        face, kept = FACE_OF[self.move.glyph], self.after.hands[self.seat]
        is_widest = all(len(OPEN_SIDES[die.top]) < len(OPEN_SIDES[self.move.glyph]) for die in kept)
        if face in (Face.BRANCH, Face.CROSSING) and is_widest:
            yield msg(
                "Uses the {face} while there is room. Dice with fewer ends are easier to place late.",
                face=face_name(face),
            )
        if face is not Face.END_CAP and any(FACE_OF[die.top] is Face.END_CAP for die in kept):
            yield msg("Plays the {face}, and saves an end-cap to close an end later.", face=face_name(face))


def _ends_after(game: Illumination, state: IlluminationState, die: Die) -> list[int]:
    """For each way to place this die."""
    board = state.page.board
    return [len(board.with_die(*way).open_ends) for way in game.rule.legal(board, game.glyphs(die))]


def _die_of(state: IlluminationState, move: Discard | Reroll) -> Die:
    die = find_die(state.hands[state.turn], move.die)
    assert die is not None
    return die


def _why_discard(game: Illumination, state: IlluminationState, move: Discard) -> Explanation:
    seat, die = state.turn, _die_of(state, move)
    after, name = played(game, state, seat, move), _name(game, die)
    if (finish := best_finish(game, after)) and finish.line:
        words = msg(
            "Without {die}, the dice in hand close every end as they lie, for {points} in all.",
            die=name,
            points=points(finish.score),
        )
        return Explanation(words, (Ply(seat, move), *finish.line))
    if _is_spent(game, state):
        return _SPENT
    now, left = len(state.page.board.open_ends), dice(after.unplayed)
    every = [ends for each in state.hands[seat] for ends in _ends_after(game, state, each)]
    own = _ends_after(game, state, die)
    if not every:
        return Explanation(msg("No die of yours fits anywhere, so one must go."))
    if not any(every) and after.unplayed:
        return Explanation(
            msg("Placing a die would close the knot too soon, with {dice} unplayed.", dice=left)
        )
    if (least := min(every)) > now:
        words = msg(
            "A discard keeps the open ends at {now}. Placing leaves {least} or more for {dice} to close.",
            now=now,
            least=least,
            dice=left,
        )
    elif not own:
        words = msg("There is no place for {die}, and a discard saves your other dice for later.", die=name)
    elif min(own) > now:
        words = msg(
            "Placing {die} leaves {ends} or more for {dice} to close. A discard saves your other dice.",
            die=name,
            ends=open_ends(min(own)),
            dice=left,
        )
    elif min(own):
        words = msg("There is a place for {die}, but the knot looks easier to close as it is.", die=name)
    else:
        words = msg("Keeps the knot open, so that more of the {dice} left can join it.", dice=left)
    return Explanation(words)


def _why_reroll(game: Illumination, state: IlluminationState, move: Reroll) -> Explanation:
    die, rolled = _die_of(state, move), finishes_by_rolling(game, state, move)
    name, in_hand = _name(game, die), best_finish(game, state)
    if in_hand and in_hand.line:
        sure = msg("You can already close every end, for {points}.", points=points(in_hand.score))
        is_safe = len(rolled) == len(EVERY_FACE) and min(each.score for each in rolled) >= in_hand.score
        if not (better := [each for each in rolled if each.score > in_hand.score]):
            if not is_safe:
                hope = msg("Rerolling {die} is a gamble on a better finish.", die=name)
            elif most_points(game, state) > in_hand.score:
                hope = msg(
                    "Rerolling {die} risks none of that, and lucky rolls could still add to it.", die=name
                )
            else:
                hope = msg("Rerolling {die} is safe, and may waste one die fewer.", die=name)
            return Explanation(sentences(sure, hope))
        gain = msg_n(
            "Rerolling {die} scores more on {count} face in 6.",
            "Rerolling {die} scores more on {count} faces in 6.",
            len(better),
            die=name,
        )
        risk = msg("No face scores less.") if is_safe else msg("It is a gamble.")
        return Explanation(sentences(sure, gain, risk), max(better, key=lambda each: each.score).line)
    if rolled and not in_hand:
        words = msg_n(
            "The dice in hand cannot close every end. Reroll {die}, and on {count} face in 6 they can.",
            "The dice in hand cannot close every end. Reroll {die}, and on {count} faces in 6 they can.",
            len(rolled),
            die=name,
        )
        return Explanation(words, max(rolled, key=lambda each: each.score).line)
    return _SPENT if _is_spent(game, state) else Explanation(_hope_of_a_reroll(game, state, die))


def _hope_of_a_reroll(game: Illumination, state: IlluminationState, die: Die) -> Message:
    name, own = _name(game, die), _ends_after(game, state, die)
    fewest = [min(ends) for way, _ in EVERY_FACE if (ends := _ends_after(game, state, Die(die.number, way)))]
    if not own:
        return msg_n(
            "There is no place for {die}, and {count} face in 6 would fit.",
            "There is no place for {die}, and {count} faces in 6 would fit.",
            len(fewest),
            die=name,
        )
    if faces := sum(ends < min(own) for ends in fewest):
        return msg_n(
            "Placing {die} would leave {ends} or more, and {count} face in 6 would leave fewer.",
            "Placing {die} would leave {ends} or more, and {count} faces in 6 would leave fewer.",
            faces,
            die=name,
            ends=open_ends(min(own)),
        )
    return msg(
        "No face leaves fewer open ends than {die} now, but another may suit the last turns better.", die=name
    )
