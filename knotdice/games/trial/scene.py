"""A time trial on the table: your mat, and beside it a ghost that repeats an earlier run."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import Any

from knotdice.core.messages import Message, Text, figures, msg, msg_in, sentences
from knotdice.core.nouns import dice
from knotdice.engine.help import Help
from knotdice.engine.match import Match
from knotdice.games.races.mat import Mat
from knotdice.games.races.nouns import in_seconds, seconds
from knotdice.games.races.race import RacePhase
from knotdice.games.races.view.cards import CardScore, RacerCard
from knotdice.games.races.view.picture import RacePicture
from knotdice.games.races.view.places import MatPlace, MatPlaces
from knotdice.games.races.view.scene import RacePresenter
from knotdice.games.races.view.words import KNOT_DONE, task
from knotdice.games.trial.medals import medal_for, next_medal, targets
from knotdice.games.trial.rules import Challenge, TrialState, time_of
from knotdice.games.trial.words import MEDALS_WON, time_to_beat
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
    """The racer's mat, and the ghost's."""

    middle = 0.0

    ghost: Match[TrialState] | None = None  # As far as it has got.

    def mats(self, state: TrialState) -> dict[int, Mat]:
        mats = super().mats(state)
        if self.ghost:
            theirs = self.ghost.state.mats[0]
            mats[GHOST] = theirs if self.ghost.log else Mat.gathered(theirs.dice, mats[0].has_tray)
        return mats

    def level(self, seat: int) -> Help:
        return self.ghost.setups[0].help if self.ghost and seat == GHOST else super().level(seat)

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
    """The end of a run: its time, and its medal."""

    has_scores = False

    def headline(self) -> Message:
        return msg("{time} seconds", time=in_seconds(time_of(self.match), 2))

    def tally(self, seat: int) -> None:
        return None

    def rating(self) -> tuple[Message, Text]:
        if self.match.hinted:
            return (msg("With hints"), msg("Such a run wins no medal, and its time is not kept."))
        run = (Challenge.of(self.match), time_of(self.match))
        following = next_medal(*run)
        aim = time_to_beat(*following) if following else msg("As quick as the hard rival usually is.")
        level = msg("{level}.", level=self.match.most_help(0).label)
        return (MEDALS_WON[medal_for(*run)], sentences(level, aim))


class TrialPresenter(RacePresenter[TrialState]):
    """A run at the table, with a card for the ghost."""

    ending = TrialEnding
    clock_tick = 100  # The ghost moves when the clock does.

    def __init__(
        self, table: Table[Any], ghost: Match[TrialState], ghost_name: Message, title: Message
    ) -> None:
        self._ghost, self._ghost_name, self._title = ghost, ghost_name, title
        super().__init__(table)

    @property
    def is_compact(self) -> bool:
        return True

    def picture_of(self, match: Match[TrialState]) -> TrialPicture:
        return TrialPicture(
            match, ghost=self._ghost.until(moves_by(self._ghost, self.race.now) if match.log else 0)
        )

    def name(self, seat: int) -> Message:
        # For translators: it stands as a name in sentences, so a noun may suit better than a pronoun.
        return self._ghost_name if seat == GHOST else msg_in("the one player", "You")

    def score(self, seat: int) -> CardScore:
        return CardScore(dice(self.game.dice_count), str(self.game.dice_count))

    def standing(self) -> Prompt:
        bronze, silver, gold = map(seconds, targets(Challenge.of(self.table.match)).values())
        times = msg(
            "Bronze {bronze}.  Silver {silver}.  Gold {gold}.", bronze=bronze, silver=silver, gold=gold
        )
        is_plain = not Challenge.of(self.table.match).variants
        return Prompt(self._title, times if is_plain else task(self.game))

    def clock_reading(self, milliseconds: int) -> str:
        return str(figures(milliseconds // 100 / 10, ".1f"))

    def card(self, seat: int, mat: Mat) -> RacerCard:
        if seat != GHOST:
            return super().card(seat, mat)
        time = time_of(self._ghost)
        card = RacerCard(seat, self.name(seat), CardScore(seconds(time, 2), in_seconds(time, 2)), mat.count)
        if self.race.phase is RacePhase.COUNTDOWN:
            return card
        return card._replace(status=KNOT_DONE) if time <= self.race.now else self.with_nearness(card, mat)
