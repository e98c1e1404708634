"""A match on the table. A scene turns its state into a layout and input into moves, and holds no rule."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Generic

from knotdice.core.board import Cell
from knotdice.core.cube import Die
from knotdice.core.words import listed
from knotdice.match.match import Match
from knotdice.render.layout import CLEAR, Colour, DieView, Layout
from knotdice.render.space import Point, Rect
from knotdice.rules.foresight import avoidable_loss
from knotdice.rules.game import Game, Outcome, Refusal, State
from knotdice.rules.moves import Move
from knotdice.rules.pieces import Page
from knotdice.scenes import navigation, panels
from knotdice.scenes.dialogs import Choice, Question
from knotdice.scenes.furniture import Tray
from knotdice.scenes.host import Host
from knotdice.scenes.panels import HeldFace, Prompt
from knotdice.scenes.surface import Surface
from knotdice.scenes.table_scene import TableScene
from knotdice.ui import theme, widgets
from knotdice.ui.app import App
from knotdice.ui.controls import Action
from knotdice.ui.painter import Column, Painter

_USUAL_KEYS = ("d", "enter", "space", "tab", "r")


class GameScene(TableScene, Generic[State]):
    warns_of_loss = False

    def __init__(self, app: App, match: Match[State], host: Host | None = None) -> None:
        super().__init__(app)
        self.match = match
        self.game: Game[State] = match.game
        self.host = host or Host()
        self.host.scene = self
        self.suggested: Move | None = None
        info = match.game.info
        self.title, self.rules_page, self.banner_height = info.name, info.id, self.host.banner_height
        chosen = (
            each
            for each in info.options
            if not match.game.options.isdisjoint(each.choices(len(match.players)))
        )
        self.subtitle = ", ".join(option.label for option in chosen)
        self.reset()

    # What each game fills in.

    def reset(self) -> None:
        """Forget the selection, because the match has changed."""

    def table(self, state: State) -> Layout:
        raise NotImplementedError

    def decorate(self, layout: Layout) -> None:
        """Add the cursor, the ghost and whatever else shows what the mover can do."""

    def opening(self) -> Layout | None:
        """The table just before the dice of the set-up are rolled."""
        layout = self.table(self.state)
        layout.dice = [
            die._replace(rolls=0, orientation=die.number % 24) if die.rolls else die for die in layout.dice
        ]
        return layout

    def beats(self, before: State, seat: int, move: Move) -> Iterable[Layout]:
        """Layouts to pass through on the way from one state to the next."""
        return ()

    def instruction(self) -> str:
        raise NotImplementedError

    def play_actions(self) -> list[Action]:
        return []

    def view_actions(self) -> list[Action]:
        """Ways to look at the game, which work whoever is to move."""
        return []

    def paint_game(self, ui: Painter, column: Column) -> None:
        pass

    def show_move(self, move: Move) -> None:
        """Point at a move without making it, for a hint or a computer player."""

    def guide(self, layout: Layout, move: Move) -> None:
        """Mark where a lesson's move goes."""

    def forced_move(self) -> Move | None:
        """A move that makes itself after a pause, since there is nothing to decide."""
        return None

    def caption(self) -> str:
        """What a replay says of the latest move."""
        return ""

    def headline(self, outcome: Outcome) -> str:
        if not outcome.winners:
            return "A draw"
        return f"{listed(map(self.name, outcome.winners))} {'wins' if len(outcome.winners) == 1 else 'win'}"

    def paint_result(self, ui: Painter, column: Column, outcome: Outcome) -> None:
        ui.paragraph(self.headline(outcome), column, theme.SUBHEAD, theme.RED, 0, 0.5)
        widgets.divider(ui, column)

    # What each game can use.

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def seat(self) -> int:
        """Who is to move. When several may, they take the keyboard in the order of their seats."""
        return min(self.game.active(self.state), default=0)

    @property
    def live(self) -> bool:
        """A person at the table is to move."""
        return self.match.outcome is None and self.host.takes_input(self.seat)

    @property
    def result(self) -> Outcome | None:
        """The outcome, once the table has shown it."""
        return None if self.awaits_stage else self.match.outcome

    def name(self, seat: int) -> str:
        return self.match.players[seat].name

    def is_moving(self, seat: int) -> bool:
        return seat == self.seat and self.match.outcome is None

    def allows(self, move: Move) -> bool:
        return self.game.refusal(self.state, self.seat, move) is None

    def action(self, key: str, label: str, move: Move, primary: bool = False) -> Action:
        return Action((key,), label, partial(self.attempt, move), primary=primary, move=move)

    def offer(self, key: str, label: str, move: Move, primary: bool = False) -> Action:
        """In the bar only while the move is legal. At other times the key says why it is not."""
        return Action((key,), label, partial(self.attempt, move), self.allows(move), primary, move=move)

    def die_view(self, die: Die, at: Point, yaw: float = 0.0, tint: Colour = CLEAR) -> DieView:
        return DieView(die.number, at, die.orientation, yaw, tint, 1.0, self.match.times_rolled[die.number])

    def on_board(
        self, surface: Surface, placed: Iterable[tuple[Cell, Die]], tint: Colour = CLEAR
    ) -> list[DieView]:
        return [self.die_view(die, surface.at(*cell), surface.yaw, tint) for cell, die in placed]

    def on_tray(self, tray: Tray, dice: Sequence[Die], tint: Colour = CLEAR) -> list[DieView]:
        return [self.die_view(die, tray.place(index), tray.yaw, tint) for index, die in enumerate(dice)]

    def held_face(self, die: Die) -> HeldFace:
        return HeldFace(None if self.app.stage.is_rolling(die.number) else die.top)

    def paint_seat(
        self, ui: Painter, column: Column, seat: int, value: object = "", dice: Sequence[Die] = ()
    ) -> None:
        faces = [self.held_face(die) for die in dice]
        panels.seat_row(ui, column, seat, self.name(seat), self.is_moving(seat), value, faces)

    def workbench_action(self, page: Page, upright: bool, label: str = "Workbench") -> Action:
        return Action(("w",), label, partial(navigation.explore, self.app, page, upright, self))

    def suggest(self, move: Move) -> None:
        """Show a move on the table, and light the key that makes it."""
        self.refusal, self.suggested = None, move
        self.show_move(move)

    def key_for(self, move: Move | None) -> Action | None:
        """The action that makes this move, unless it takes aiming."""
        return next((action for action in self.play_actions() if move and action.move == move), None)

    def refuse(self, refusal: Refusal) -> None:
        self.refusal = refusal
        self.app.sound("refuse")

    def attempt(self, move: Move) -> None:
        """Make a move for the person whose turn it is, or show why not."""
        if not self.live:
            return
        game, seat = self.game, self.seat
        make: Callable[[], None] = partial(self.play, seat, move)
        if refusal := game.refusal(self.state, seat, move) or self.host.objection(move):
            self.refuse(refusal)
        elif self.warns_of_loss and (loss := avoidable_loss(game, self.state, seat, move)):
            text = f"The game would end like this: {loss.reason} Another move would not lose at once."
            self.app.open(
                Question(self.app, "That move loses", text, ("Think again", None), ("Play it anyway", make))
            )
        else:
            make()

    def play(self, seat: int, move: Move) -> None:
        self.match.play(seat, move)
        self.changed(onwards=True)

    def changed(self, onwards: bool = False) -> None:
        """Show the match as it now stands. `onwards` says that it went on by just one move."""
        self.refusal = self.suggested = None
        self.awaits_stage = True
        self.timers.pop("forced", None)
        self.reset()
        if onwards:
            event = self.match.log[-1]
            for layout in self.beats(self.match.previous_state, event.seat, event.move):
                # This move's dice are rolled after its beats.
                layout.dice = [
                    die._replace(rolls=die.rolls - (die.number in event.rolled)) for die in layout.dice
                ]
                self.app.stage.show(layout)
        self.host.on_change()

    # The scene itself.

    def layout(self) -> Layout:
        layout = self.table(self.state)
        if self.match.outcome is None:
            self.decorate(layout)
            self.host.decorate(layout)
        return layout

    def viewport(self, width: float, height: float) -> Rect:
        return panels.table_area(width, height, self.banner_height, panels.BAR_HEIGHT + self.host.extra_room)

    def prompt(self) -> Prompt:
        if outcome := self.match.outcome:
            usual = Prompt(
                "Game over", "" if self.awaits_stage else f"{self.headline(outcome)}. {outcome.reason}"
            )
        elif self.refusal:
            usual = Prompt(self.name(self.seat), self.refusal.reason, self.seat, theme.RED)
        else:
            usual = Prompt(self.name(self.seat), self.instruction(), self.seat)
        return self.host.prompt(usual)

    def table_actions(self) -> list[Action]:
        others = [*self.host.actions(), *self.view_actions()]
        if not self.live:
            return others
        own = self.play_actions()
        if self.key_for(self.suggested):
            own = [replace(action, primary=action.move == self.suggested) for action in own]
        # A usual key that does nothing just now says what would.
        remind = Action(
            _USUAL_KEYS,
            "What now?",
            lambda: self.refuse(Refusal(self.instruction())),
            in_bar=False,
            listed=False,
        )
        return [*own, *others, remind]

    def pause_choices(self) -> list[Choice]:
        return self.host.pause_choices()

    def pause_note(self) -> str:
        return self.host.pause_note()

    def paint_status(self, ui: Painter, column: Column) -> None:
        if self.host.paint_status(ui, column):
            return
        if self.result:
            self.paint_result(ui, column, self.result)
        self.paint_game(ui, column)

    def paint(self, ui: Painter) -> None:
        super().paint(ui)
        self.host.paint(ui)

    def on_enter(self) -> None:
        if not self.match.log and (opening := self.opening()):
            self.app.stage.cut(opening)
        self.awaits_stage = True
        self.host.on_enter()

    def on_leave(self) -> None:
        self.host.on_leave()

    def on_still(self) -> None:
        if self.live and (move := self.forced_move()):
            self.later("forced", 1.6, partial(self.attempt, move))
        self.host.on_still()
