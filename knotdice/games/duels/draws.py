"""Offers of a draw, by a person or by the computer."""

from functools import partial
from typing import Any

from knotdice.bots.evaluator import Evaluator
from knotdice.bots.questions import SeatView, Strategy
from knotdice.core.messages import Message, msg, msg_n
from knotdice.engine.match import HUMAN, Match
from knotdice.engine.pushing import Push
from knotdice.games.duels.rules import AgreeDraw, Duel
from knotdice.table.panels import Aside
from knotdice.table.table import Table
from knotdice.ui.controls import Choice

PATIENCE = 40  # The computer offers a draw after so many idle pushes, and again after as many more.


def idle_pushes(game: Duel[Any], match: Match[Any]) -> int:
    """How many in a row have brought the end no nearer."""
    now, pushes = game.progress(match.state), 0
    for index in range(len(match.log) - 1, -1, -1):
        if game.progress(match.before(index)) != now:
            break
        pushes += isinstance(match.log[index].move, Push)
    return pushes


class DrawOffers:
    """The dialogs in which a draw is offered, and the computer's part in them."""

    def __init__(self, table: Table[Any], game: Duel[Any], evaluator: type[Evaluator[Any]]) -> None:
        self._table, self._game, self._strategy = table, game, Strategy(evaluator)
        self._offered_after = idle_pushes(game, table.match) // PATIENCE * PATIENCE
        self._agreeing = table.clock.timer()

    def offer(self) -> None:
        """By the person who is to move."""
        table, seat = self._table, 1 - self._table.seat
        other = table.match.players[seat]
        if other.kind == HUMAN:
            self._ask(msg("Does {name} agree to a draw?", name=other.name))
        else:
            self._ask(
                msg("Offer {name} a draw?", name=other.name),
                Choice("yes", msg("Offer a draw"), partial(self._answer, seat)),
            )

    def _answer(self, seat: int) -> None:
        table = self._table
        if self._standing(seat) > 0:
            table.shell.notify(msg("{name} declines, because it stands better.", name=table.name(seat)))
        else:
            table.attempt(AgreeDraw())

    def on_still(self) -> None:
        """The computer offers as it hands the turn over, and never to escape a loss."""
        table, match, seat = self._table, self._table.match, 1 - self._table.seat
        has_handed_over = bool(match.log) and match.log[-1].seat == seat and not match.outcome
        if not (table.host.is_real_game and has_handed_over) or match.players[seat].kind == HUMAN:
            return
        idle = idle_pushes(self._game, match)
        if idle < self._offered_after:  # There has been progress since.
            self._offered_after = 0
        if idle < self._offered_after + PATIENCE or self._standing(seat):
            return
        self._offered_after = idle
        if table.live:
            self._ask(
                msg_n(
                    "{name} offers a draw, after {count} push without progress.",
                    "{name} offers a draw, after {count} pushes without progress.",
                    idle,
                    name=table.name(seat),
                )
            )
        else:
            self._agreeing.start(0, partial(table.play, table.seat, AgreeDraw()))

    def _standing(self, seat: int) -> int:
        return self._strategy.standing(SeatView.of(self._table.match, seat))

    def _ask(self, text: Message, yes: Choice | None = None) -> None:
        shell = self._table.shell
        yes = yes or Choice("yes", msg("Agree a draw"), partial(self._table.attempt, AgreeDraw()))
        shell.open(Aside(shell, msg("A draw?"), text, Choice("no", msg("Play on")), yes))
