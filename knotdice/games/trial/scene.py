"""A time trial on the table: your mat, and beside it a ghost that repeats an earlier run."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import Any

from knotdice.core.words import dice
from knotdice.engine.match import HUMAN, Match
from knotdice.games.races.mat import Mat
from knotdice.games.races.nearness import dice_to_go
from knotdice.games.races.race import RacePhase
from knotdice.games.races.schemes import scheme_of
from knotdice.games.races.view.cards import RacerCard
from knotdice.games.races.view.picture import RacePicture
from knotdice.games.races.view.places import MatPlace, MatPlaces
from knotdice.games.races.view.scene import RacePresenter
from knotdice.games.races.view.signs import seconds
from knotdice.games.trial.medals import medal_for, next_medal, targets
from knotdice.games.trial.rules import TrialState, time_of
from knotdice.stage.layout import Colour, Layout
from knotdice.table.endings.ending import Ending
from knotdice.table.panels import Prompt
from knotdice.table.picture import copy_number
from knotdice.table.table import Table

GHOST = 1  # Its seat.
_PALE: Colour = (0.72, 0.84, 1.0, 0.42)


def moves_by(run: Match[TrialState], now: int) -> int:
    return bisect_right(run.log, now, key=lambda event: event.time)


@dataclass(frozen=True)
class TrialPicture(RacePicture[TrialState]):
    middle = 0.0

    ghost: Match[TrialState] | None = None  # As far as it has got.

    def mats(self, state: TrialState) -> dict[int, Mat]:
        mats = super().mats(state)
        if self.ghost:
            theirs = self.ghost.state.mats[0]
            mats[GHOST] = theirs if self.ghost.log else Mat.gathered(theirs.dice, mats[0].has_tray)
        return mats

    def felt_colour(self, state: TrialState, seat: int) -> Colour:
        return (0.42, 0.48, 0.56, 1.0) if seat == GHOST else super().felt_colour(state, seat)

    def lay_dice(self, layout: Layout, place: MatPlace, mat: Mat, seat: int, is_racing: bool) -> None:
        own = len(layout.dice)
        super().lay_dice(layout, place, mat, seat, is_racing)
        if self.ghost and seat == GHOST:
            layout.dice[own:] = [
                die._replace(
                    number=copy_number(die.number),
                    tint=_PALE,
                    yaw=0.0,
                    rolls=self.ghost.times_rolled[die.number],
                )
                for die in layout.dice[own:]
            ]

    def lay_middle(self, layout: Layout, state: TrialState, places: MatPlaces) -> None:
        """There is only the clock."""


class TrialEnding(Ending[TrialState]):
    has_scores = False

    def title(self) -> str:
        return "Knot Done!"

    def headline(self) -> str:
        return f"{time_of(self.match) / 1000:.2f} seconds"

    def tally(self, seat: int) -> None:
        return None

    def rating(self) -> tuple[str, str]:
        if self.match.hinted:
            return ("With hints", "Such a run wins no medal, and its time is not kept.")
        run = (scheme_of(self.match, 0), self.match.game.dice_count, time_of(self.match))
        medal, aim = medal_for(*run), "As quick as the hard rival usually is."
        if following := next_medal(*run):
            better, time = following
            aim = f"{better.name.capitalize()} is {seconds(time)}, the {better.value} rival's usual time."
        return (f"{medal.name.capitalize()} medal" if medal else "No medal yet", aim)


class TrialPresenter(RacePresenter[TrialState]):
    ending = TrialEnding
    clock_tick = 100  # The ghost moves when the clock does.

    def __init__(self, table: Table[Any], ghost: Match[TrialState], title: str) -> None:
        self._ghost, self._title = ghost, title
        super().__init__(table)

    @property
    def is_compact(self) -> bool:
        return True

    def picture_of(self, match: Match[TrialState]) -> TrialPicture:
        return TrialPicture(
            match, ghost=self._ghost.until(moves_by(self._ghost, self.race.now) if match.log else 0)
        )

    def score(self, seat: int) -> str:
        return dice(self.game.dice_count)

    def standing(self) -> Prompt:
        times = targets(scheme_of(self.table.match, 0), self.game.dice_count).items()
        return Prompt(
            self._title, "  ".join(f"{medal.name.capitalize()} {seconds(time)}." for medal, time in times)
        )

    def clock_reading(self, milliseconds: int) -> str:
        return f"{milliseconds // 100 / 10:.1f}"

    def card(self, seat: int, mat: Mat) -> RacerCard:
        if seat != GHOST:
            return super().card(seat, mat)
        racer, time = self._ghost.players[0], time_of(self._ghost)
        card = RacerCard(
            seat, "Your best" if racer.kind == HUMAN else racer.name, seconds(time, 2), mat.count
        )
        if self.race.phase is RacePhase.COUNTDOWN:
            return card
        return (
            card._replace(status="Knot Done!")
            if time <= self.race.now
            else card._replace(to_go=dice_to_go(mat, self.race.now))
        )
