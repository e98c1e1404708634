"""Playing a duel: pushing, tracing strands, resigning and offering a draw."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import Any, ClassVar

from knotdice.bots.evaluator import Evaluator
from knotdice.bots.luck import played
from knotdice.core.faces import Glyph
from knotdice.core.messages import Text, msg
from knotdice.core.strands import Strand, strands
from knotdice.engine.game import Refusal
from knotdice.engine.moves import Move
from knotdice.engine.sketch import Ply
from knotdice.games.duels.draws import DrawOffers
from knotdice.games.duels.picture import DuelPicture
from knotdice.games.duels.rules import Duel, Resign, S
from knotdice.games.duels.threats import Threat, gives_the_game_away, safest_way, safety, threat_in
from knotdice.stage.layout import Layout
from knotdice.table.panels import Prompt
from knotdice.table.presenter import Query
from knotdice.table.table import Table
from knotdice.table.tools.pushing import Pushing, PushOffer
from knotdice.table.tools.tool import Tool
from knotdice.table.tools.tracing import Tracing
from knotdice.table.turns import TurnPresenter
from knotdice.ui import theme
from knotdice.ui.controls import Action, Choice
from knotdice.ui.dialogs import confirm


class DuelPresenter(TurnPresenter[S]):
    """The presenter of a duel, less its game's own words, keys and panel."""

    game: Duel[S]
    evaluator: ClassVar[type[Evaluator[Any]]] = Evaluator  # By which the computer weighs a draw.
    has_sudden_wins: ClassVar[bool] = True  # One move wins, whatever went before it.
    first_glyph: ClassVar[Glyph] = ""  # Where any face may be pushed, the one that is offered first.
    nothing_to_trace = msg("There is no strand to follow yet.")

    def __init__(self, table: Table[S]) -> None:
        super().__init__(table)
        self.pushing = Pushing(table, self._offer, self.first_glyph)
        self.tracing = Tracing(table, lambda: self.state.grid, lambda: self.hides_tracing)
        self._draws = DrawOffers(table, self.game, self.evaluator)
        self._advice: dict[Move, Text] = {}  # On this position's moves, since each takes a frame to work out.
        self._fatal: dict[Move, bool] = {}

    @property
    def tools(self) -> Sequence[Tool]:
        return (self.tracing, self.pushing)

    def reset(self) -> None:
        self._advice.clear()
        self._fatal.clear()
        super().reset()

    @property
    @abstractmethod
    def picture(self) -> DuelPicture[S]: ...

    @abstractmethod
    def reason(self, move: Move) -> Text:
        """What this legal move does, as a hint would begin by saying."""

    @property
    def chosen(self) -> Move | None:
        """The move that is aimed, with its effect on show."""
        return self.pushing.previewed

    @property
    def hides_tracing(self) -> bool:
        return self.pushing.aimed is not None

    def standing_threat(self) -> Threat:
        """What the rival could do as the dice lie."""
        return Threat()

    def reply_in(self, after: S) -> Threat:
        """What the rival could do, once the turn is theirs."""
        return threat_in(self.game, after)

    @property
    def shows_threats(self) -> bool:
        """A line of play that is being advised has the table to itself."""
        table = self.table
        return (
            table.advises_mover and table.shows_moves and not (table.suggested and table.host.advises_a_line)
        )

    def decorate(self, layout: Layout) -> None:
        if not self.shows_threats:
            return
        state, threat = self.state, Threat()
        if (move := self.chosen) is None:
            threat = threat if self.tracing.traced else self.standing_threat()
        elif not self.table.why_not(move):
            state = played(self.game, state, self.seat, move)
            threat = threat if state.ended or state.turn == self.seat else self.reply_in(state)
        if threat.faces:
            self.picture.draw_threat(layout, state, threat)

    def advice_on(self, move: Move | None) -> Text:
        """For a Learner who has aimed it."""
        if move is None or not self.table.advises_mover or self.table.why_not(move):
            return ""
        if move not in self._advice:
            self._advice[move] = self.reason(move)
        return self._advice[move]

    def merit(self, move: Move) -> float:
        return safety(self.game, self.state, move)

    def warning(self, move: Move) -> Query | None:
        if self._is_fatal(move) and not all(map(self._is_fatal, self.table.moves())):
            text = msg("Your rival could win on their next turn, with no roll.")
            return self.danger(move, text)
        return super().warning(move)

    def danger(self, move: Move, text: Text) -> Query:
        """It can show how the rival would win, after the safest end to the turn."""
        rest, threat = safest_way(self.game, played(self.game, self.state, self.seat, move), self.seat)
        line = threat.after(Ply(self.seat, move), *rest)
        return Query(msg("That move is dangerous"), text, msg("Think again"), msg("Play it anyway"), line)

    def prompt(self) -> Prompt:
        """Advice on a move that loses is in red."""
        usual, move = super().prompt(), self.chosen
        is_advice = usual.colour == theme.INK and usual.text and usual.text == self.advice_on(move)
        return usual._replace(colour=theme.RED) if move and is_advice and self._is_fatal(move) else usual

    def _is_fatal(self, move: Move) -> bool:
        if move not in self._fatal:
            self._fatal[move] = self.has_sudden_wins and gives_the_game_away(self.game, self.state, move)
        return self._fatal[move]

    def on_still(self) -> None:
        self._draws.on_still()

    def describe(self, strand: Strand) -> Text:
        """The strand that is being traced."""
        return self.tracing.description

    def traceable(self) -> list[Strand]:
        """The strands that a key steps through."""
        return sorted(strands(self.state.grid.board), key=lambda strand: -len(strand.pieces))

    def pushing_instruction(self, usual: Text) -> Text:
        if advice := self.advice_on(self.pushing.previewed):
            return advice
        if self.pushing.previewed:
            return msg("This is how the push would leave the dice. Turn yours if you like, then push.")
        if self.pushing.aimed:
            return msg("Turn your die if you like, then push.")
        return self.describe(self.tracing.traced) if self.tracing.traced else usual

    def concession_actions(self) -> list[Action]:
        keyed = () if self.table.is_sketch else zip(("f5", "f6"), self._concessions(), strict=True)
        return [Action(choice.id, (key,), choice.label, choice.run, False) for key, choice in keyed]

    def view_actions(self) -> list[Action]:
        is_of_use = bool(self.state.grid.placed) and not self.table.result
        trace = Action("trace", ("s",), self.trace_label, self._trace_next, is_of_use)
        return [trace] if self.table.help.keeps_books else []

    @property
    def trace_label(self) -> Text:
        return msg("Trace")

    def pause_choices(self) -> list[Choice]:
        return self._concessions() if self.table.live and self.table.host.is_real_game else []

    def _offer(self) -> PushOffer:
        game, state = self.game, self.state
        glyphs = () if state.ended else game.glyphs(state)
        every = list(product(game.sides(state.turn), range(state.grid.size)))
        entries = game.entries(state) if self.table.help.keeps_books else every
        return PushOffer(state.grid, game.die_to_push(state), glyphs, entries if glyphs else [])

    def _concessions(self) -> list[Choice]:
        table, other = self.table, self.table.match.players[1 - self.seat]
        resign = partial(table.attempt, Resign())
        return [
            Choice("draw", msg("Offer a draw"), self._draws.offer),
            Choice(
                "resign",
                msg("Resign"),
                confirm(
                    table.shell,
                    msg("Resign?"),
                    msg("{name} would win.", name=other.name),
                    msg("Play on"),
                    msg("Resign"),
                    resign,
                ),
            ),
        ]

    def _trace_next(self) -> None:
        self.tracing.step_through(self.traceable())
        self.pushing.entries.cell = self.table.refusal = None
        if not self.traceable():
            self.table.refuse(Refusal(self.nothing_to_trace))
