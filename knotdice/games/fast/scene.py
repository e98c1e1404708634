"""Knot So Fast on the table: the mats, with the hoard between them."""

from collections.abc import Callable
from functools import partial
from math import dist

from knotdice.core.messages import Message, msg, msg_n, msg_of, sentences
from knotdice.core.nouns import dice
from knotdice.engine.game import Game
from knotdice.engine.match import Match
from knotdice.engine.notes import SeatSetup
from knotdice.games.fast.rules import FIRST_DICE, KEEP_ROLLING, LEVEL, Fast, FastState
from knotdice.games.races.mat import Mat
from knotdice.games.races.options import HANDICAP
from knotdice.games.races.view.cards import CardScore
from knotdice.games.races.view.ending import RaceEnding
from knotdice.games.races.view.picture import RacePicture
from knotdice.games.races.view.places import MatPlace, MatPlaces
from knotdice.games.races.view.scene import RacePresenter
from knotdice.games.races.view.seating import RacerChoices
from knotdice.games.races.view.words import task
from knotdice.stage.layout import Layout
from knotdice.stage.space import Point, Rect
from knotdice.table.arrangement import BAG
from knotdice.table.furniture import lay_bag
from knotdice.table.panels import Prompt
from knotdice.table.presenter import SceneParts
from knotdice.ui.controls import Choice
from knotdice.ui.dialogs import Question

_LONG_RUN = 2


class FastPicture(RacePicture[FastState]):
    """The mats, and the hoard."""

    middle = BAG.length + 0.1

    def lay_middle(self, layout: Layout, state: FastState, places: MatPlaces) -> None:
        if space := places.middle:
            x, z = space.centre
            lay_bag(
                layout, Rect(x, z, 0, 0).inset(-BAG.length / 2, -BAG.breadth / 2), self.unseen(state.centre)
            )
            layout.change_tag(BAG.id, text=msg("Hoard: {number}", number=len(state.centre)))
        if state.prize:
            seat, die = state.prize
            layout.dice.append(self.die_view(die, _free_place(state.mats[seat], places.mats[seat])))


def _free_place(mat: Mat, place: MatPlace) -> Point:
    """The corner of the mat that is clear of the knot, or else is farthest from it."""
    room = place.felt._replace(height=place.felt.height - 1.3).inset(0.75)
    corners = [(x, 0.5, z) for z in (room.y, room.bottom) for x in (room.x, room.right)]
    return max(
        corners, key=lambda corner: min(min(dist(corner, place.surface.at(*cell)) for cell in mat.knot), 1.5)
    )


class FastEnding(RaceEnding[FastState]):
    """The end of Knot So Fast, whose score is in dice."""

    def amount(self, score: int) -> Message:
        return dice(score)

    def unit(self, score: int) -> Message:
        return msg_n("die", "dice", score)

    def score_in(self, state: FastState, seat: int) -> int:
        return state.scores[seat]


class FastPresenter(RacePresenter[FastState]):
    """Knot So Fast at the table, with the offer of an extra die after a run of wins."""

    ending = FastEnding

    def picture_of(self, match: Match[FastState]) -> FastPicture:
        return FastPicture(match)

    def score(self, seat: int) -> CardScore:
        score = self.state.scores[seat]
        return CardScore(dice(score), str(score))

    def standing(self) -> Prompt:
        left = len(self.state.centre)
        if not left:
            return Prompt(
                msg("Final challenge"), msg("The leaders are tied. The first to close a knot wins the game.")
            )
        number = sum(score - FIRST_DICE for score in self.state.scores) + 1
        title = KEEP_ROLLING.label if self.game.has(KEEP_ROLLING) else msg("Round {number}", number=number)
        return Prompt(title, sentences(task(self.game), msg("The hoard holds {dice}.", dice=dice(left))))

    def next_setups(self) -> tuple[SeatSetup, ...]:
        setups, outcome = self.table.match.setups, self.table.match.outcome
        if not outcome:
            return setups
        runs = [self._run(seat) if seat == outcome.winners[0] else 0 for seat in range(len(setups))]
        return tuple(setup._replace(wins_in_a_row=run) for setup, run in zip(setups, runs, strict=True))

    def play_again(self, begin: Callable[[Game[FastState]], None]) -> None:
        game, outcome, shell = self.game, self.table.match.outcome, self.table.shell
        choices = LEVEL.variants(game.players)
        seat = outcome.winners[0] if outcome else 0
        options = game.options | {choices[seat]}
        if not outcome or self._run(seat) < _LONG_RUN or options == game.options or game.has(HANDICAP):
            super().play_again(begin)
            return
        is_last = options >= set(choices)  # Somebody has to race without one.
        levelled = Fast(game.players, options - set(choices) if is_last else options)
        games = msg_n("{count} game", "{count} games", self._run(seat))
        run = msg_of(
            self.table.name(seat),
            "{name} has won {games} in a row.",
            "{name} have won {games} in a row.",
            games=games,
        )
        offer = (
            msg("The others could hand back their extra dice.")
            if is_last
            else msg("An extra die would make each of their knots harder, and would not score.")
        )
        answers = [
            Choice("back", msg("Back")),
            Choice("same", msg("Play as before"), partial(begin, game)),
            Choice("level", msg("Level the game"), partial(begin, levelled)),
        ]
        question = Question(shell, msg("An extra die?"), sentences(run, offer), *answers)
        question.controls.focus = "level"
        shell.open(question)

    def _run(self, winner: int) -> int:
        """With the game that has just ended."""
        return self.table.match.setups[winner].wins_in_a_row + 1


PARTS = SceneParts(FastPicture, FastPresenter, RacerChoices)
