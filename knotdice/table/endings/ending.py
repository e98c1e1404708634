"""What a game says and shows of a finished match. It needs only the match."""

from collections.abc import Collection, Mapping, Sequence
from enum import Enum, auto
from typing import ClassVar, Generic, NamedTuple

from knotdice.core.board import Board, Cell
from knotdice.core.messages import Message, Text, all_of, figures, msg, msg_n, msg_of
from knotdice.core.nouns import points
from knotdice.core.strands import strands
from knotdice.engine.game import State
from knotdice.engine.match import HUMAN, Match
from knotdice.stage.layout import Colour, Layout, LitPiece, faded
from knotdice.table.surface import FLAT, Surface
from knotdice.ui import theme

_SILVER: Colour = (0.7, 0.74, 0.8, 1.0)  # Black would not look lit.


class Mood(Enum):
    """The way that it went for the people at the table."""

    WIN = auto()
    LOSS = auto()
    DRAW = auto()


class ScoreLine(NamedTuple):
    """One reason for a score. Without points, it is something that was achieved."""

    label: Text
    points: int | None = None


class Tally(NamedTuple):
    """A winner's score, and where it came from."""

    total: int
    caption: Text  # What the total counts.
    lines: Sequence[ScoreLine] = ()  # Any points in them add up to the total.


class Ending(Generic[State]):
    """The words and lights for a finished match. This one suits any game that is scored in points."""

    has_scores: ClassVar[bool] = True  # Otherwise there is only a winner.

    def __init__(self, match: Match[State]) -> None:
        assert match.outcome is not None
        self.match, self.state, self.outcome = match, match.state, match.outcome

    @property
    def mood(self) -> Mood:
        winners = self.outcome.winners
        if not winners:
            return Mood.LOSS if self.match.game.info.cooperative else Mood.DRAW
        return Mood.LOSS if self._people and not set(winners) & set(self._people) else Mood.WIN

    @property
    def winner(self) -> int:
        """Whose score is counted: a person's, if a person shares the win. May assume that someone won."""
        return min(self.outcome.winners, key=lambda seat: seat not in self._people)

    @property
    def loser(self) -> int | None:
        """Who is told what went wrong: the best of the people who lost."""
        lost = (seat for seat in self._people if seat not in self.outcome.winners)
        if self.mood is Mood.DRAW:
            return None
        return min(lost, key=self.outcome.places.__getitem__, default=0 if self.mood is Mood.LOSS else None)

    def name(self, seat: int) -> str:
        return self.match.players[seat].name

    def amount(self, score: int) -> Message:
        """A score with its unit. A game that overrides this overrides `unit` too."""
        return points(score)

    def unit(self, score: int) -> Message:
        """The unit alone, to go under a score."""
        # For translators: it stands under a large number.
        return msg_n("point", "points", score)

    def standing(self, seat: int) -> Text:
        """A seat's score, with its tie-break where another has the same."""
        scores, tiebreaks = self.outcome.scores, self.outcome.tiebreaks
        if tiebreaks and scores.count(scores[seat]) > 1:
            return msg(
                "{score}, then {tiebreak}", score=figures(scores[seat]), tiebreak=figures(tiebreaks[seat])
            )
        return self.amount(scores[seat])

    def headline(self) -> Text:
        winners = self.outcome.winners
        if self.match.game.info.cooperative:
            if self._people:
                return msg("You win") if winners else msg("You lose")
            return msg("They win") if winners else msg("They lose")
        if not winners:
            return msg("A draw")
        if winners[1:]:
            return msg("{names} win", names=all_of(map(self.name, winners)))
        return msg_of(self.name(winners[0]), "{name} wins", "{name} win")

    def tally(self, seat: int) -> Tally | None:
        """What is counted up for a winner."""
        score = self.outcome.scores[seat]
        return Tally(score, self.unit(score), self.reasons(seat))

    def reasons(self, seat: int) -> list[ScoreLine]:
        """Where a winner's score came from."""
        return []

    def rating(self) -> tuple[Text, Text] | None:
        """A name for so good a win, and its meaning."""
        return None

    def setback(self, seat: int) -> Text:
        """What went wrong for a seat that lost."""
        if not self.outcome.winners:
            return self.match.ending or ""
        gap = self.outcome.scores[self.winner] - self.outcome.scores[seat]
        if gap <= 0:
            return msg("{name} lost the tie-break.", name=self.name(seat))
        return msg("{name} finished {amount} behind.", name=self.name(seat), amount=self.amount(gap))

    def glow(self, seat: int) -> Colour:
        """Among rivals, what won is lit in the winner's colour, since gold would pass for a seat's."""
        look = theme.looks_of(self.match.players)[seat]
        return _SILVER if look is theme.LOOKS["black"] else look.glow

    def decorate(self, layout: Layout) -> None:
        """Light what won, or mark what lost, unless the picture has."""

    @property
    def _people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.match.players) if player.kind == HUMAN]


def lit_knotwork(
    board: Board,
    numbers: Mapping[Cell, int],
    cells: Collection[Cell],
    colour: Colour,
    surface: Surface = FLAT,
) -> list[LitPiece]:
    """Light that runs along every strand, open or closed, where it lies on these cells."""
    return [
        light
        for strand in strands(board)
        for light in surface.lights(
            numbers, (each for each in strand.pieces if each.cell in cells), faded(colour, 0.82), True
        )
    ]
