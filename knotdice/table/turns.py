"""How a game of turns is presented: a banner, a side panel and a bar of keys."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from knotdice.core.build import Build, Position
from knotdice.core.cube import Die
from knotdice.core.messages import Text, msg
from knotdice.engine.foresight import avoidable_loss
from knotdice.engine.game import Refusal, State
from knotdice.engine.moves import Move
from knotdice.engine.pieces import Page
from knotdice.stage.space import Rect
from knotdice.table import panels, slots
from knotdice.table.endings.card import paint_result
from knotdice.table.panels import Aside, HeldFace, Prompt
from knotdice.table.picture import Picture
from knotdice.table.presenter import Presenter, Query
from knotdice.table.table import Table
from knotdice.ui import theme
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import Bar, KeySlot
from knotdice.ui.painter import Column, Painter

_PLAYING_KEYS = ("d", "enter", "space", "tab", "r")


class TurnPresenter(Presenter[State]):
    """A presenter with the usual panels for a game of turns."""

    warns_of_loss = False
    has_stacks = False
    # The game's own places in the bar of keys. The host has three more.
    play_slots: Sequence[KeySlot] = (slots.rolling(), slots.PLACE, slots.TURN, slots.NEXT_DIE)

    def __init__(self, table: Table[State]) -> None:
        super().__init__(table)
        self._last_instructions: dict[int, Text] = {}  # By seat. One stays up while its move lands.

    @abstractmethod
    def instruction(self) -> Text:
        """What the mover is to do. May assume that the game is not over."""

    @abstractmethod
    def paint_game(self, ui: Painter, column: Column) -> None:
        """The middle of the side panel."""

    @property
    def fitted_picture(self) -> Picture[State]:
        """The host's panels are left out, so that no tray moves when they come or go."""
        room = panels.table_area(*self.table.world.camera.window)
        return replace(self.picture, aspect=max(room.width, 1) / max(room.height, 1))

    def result_details(self, ui: Painter) -> Callable[[Column], None] | None:
        """What takes the place of the reasons for the score and the standings, once they are counted."""
        return None

    def view_actions(self) -> list[Action]:
        """Ways to look at the game, which work whoever is to move."""
        return []

    def is_moving(self, seat: int) -> bool:
        return seat == self._seat_on_show and self.table.match.outcome is None

    @property
    def _seat_on_show(self) -> int:
        """The turn is seen to pass when the dice have landed, though input goes to the next seat at once."""
        table, log = self.table, self.table.match.log
        is_landing = table.moves_shown < len(log) and not self.game.is_secret(log[-1].move)
        if not is_landing or table.refusal or self.seat in self.game.active(table.match.previous_state):
            return self.seat  # Whoever could move already has had no turn to wait for.
        return log[-1].seat

    def held_face(self, die: Die) -> HeldFace:
        held = HeldFace(None if self.table.world.stage.is_rolling(die.number) else die.top)
        for tool in self.tools:
            held = tool.held_face(die, held)
        if held.glyph and (reach := self.table.host.reaching_for(die.number)):
            return held._replace(choose=reach, id=f"die {die.number}")
        return held

    def paint_seat(self, ui: Painter, column: Column, seat: int, value: object) -> None:
        panels.seat_row(ui, column, seat, self.table.name(seat), self.is_moving(seat), value)

    def workbench_action(self, page: Page, upright: bool) -> Action:
        return Action("workbench", ("w",), msg("Workbench"), partial(self._explore, page, upright))

    def on_help_change(self) -> None:
        self.table.refusal = None
        self._last_instructions.clear()
        self.reset()

    def forced_move(self, state: State, seat: int) -> Move | None:
        if not (self.table.shell.settings.auto_roll and self.table.host.is_real_game):
            return None
        moves = self.game.moves(state, seat)
        return moves[0] if len(moves) == 1 and moves[0].is_roll else None

    def query(self, move: Move) -> Query | None:
        # Whoever concedes has been asked already, and means to.
        warns = self.table.advises_mover and move not in self.game.concessions(self.state, self.seat)
        return self.warning(move) if warns else None

    def warning(self, move: Move) -> Query | None:
        """What a Learner is asked before a legal move that they may regret."""
        if self.warns_of_loss and (loss := avoidable_loss(self.game, self.state, self.seat, move)):
            text = msg(
                "The game would end like this: {ending} Another move would not lose at once.", ending=loss
            )
            return Query(msg("That move loses"), text, msg("Think again"), msg("Play it anyway"))
        return None

    def prompt(self) -> Prompt:
        table, seat = self.table, self.seat
        if table.match.outcome:
            usual = self.game_over()
        elif table.awaits_stage and table.match.log and self.game.is_between_rounds(self.state):
            usual = Prompt(msg("The last move"), "")
        elif table.refusal:
            usual = Prompt(table.name(seat), table.refusal.reason, seat, theme.RED)
        elif (mover := self._seat_on_show) != seat:
            usual = Prompt(table.name(mover), self._last_instructions.get(mover, ""), mover)
        else:
            self._last_instructions[seat] = self.instruction()
            usual = Prompt(table.name(seat), self._last_instructions[seat], seat)
        return self.moves.prompt() or table.host.prompt(usual)

    def game_actions(self) -> list[Action]:
        table = self.table
        others = [*table.host.actions(), *self.view_actions()]
        if not table.live:
            return others
        own = list(map(table.host.as_offered, self.play_actions()))
        if any(action.id == "undo" and action.primary for action in others):
            own = [replace(action, primary=False) for action in own]  # The advice is to go back.
        elif table.key_for(table.suggested):
            own = [replace(action, primary=action.move == table.suggested) for action in own]
        return [
            *own,
            *others,
            Action("remind", _PLAYING_KEYS, msg("What now?"), self.remind, in_bar=False, listed=False),
        ]

    def remind(self) -> None:
        """An input that does nothing just now says what would."""
        self.table.refuse(Refusal(self.instruction()))

    def actions(self) -> list[Action]:
        looking_back = () if self.table.is_sketch else self.moves.actions()
        usual = (*self.game_actions(), *looking_back, *self.table.menus.actions())
        return [self.keymap.action(action) for action in usual]

    @property
    def bar(self) -> Bar:
        return self.keymap.bar(self.table.host.bar(Bar(self.bar_slots())))

    def bar_slots(self) -> Sequence[KeySlot]:
        """Once the game is over, what can be done with it is on the card of its result."""
        return () if self.shows_card else self.play_slots

    def viewport(self, width: float, height: float) -> Rect:
        host = self.table.host
        return panels.table_area(width, height, host.banner_height, host.extra_room)

    def paint(self, ui: Painter) -> Rect:
        table, moves = self.table, self.moves
        if table.ceremony and self.shows_card and table.host.keeps_score and table.host.shows_card:
            looks = [self.keymap.action(each) for each in self.view_actions() if each.in_bar]
            foot = panels.stacked(panels.buttons(ui, looks, panels.SMALL_ROW), table.host.foot(ui))
            paint_result(ui, table.ceremony, foot, self.result_details(ui))
        elif moves.is_open and table.moves_shown and not table.is_sketch:
            moves.paint_sheet(ui)
        elif not any(isinstance(each, Aside) for each in table.shell.dialogs):
            foot = panels.stacked(table.host.foot(ui), moves.foot(ui) if table.host.lists_moves else None)
            with panels.side_panel(ui, table.menus.heading, foot) as column:
                if not table.host.paint_status(ui, column):
                    self.paint_game(ui, column)
        panels.banner(ui, self.prompt(), table.host.banner_height)
        return table.menus.paint_bar(ui, self.bar, self.actions(), self.has_stacks, self.keymap)

    def _explore(self, page: Page, upright: bool) -> None:
        """Every die goes to the workbench just as it lies."""
        dice = (
            (Position(x, 0, -y) if upright else Position(x, y), die.orientation)
            for (x, y), die in page.placed
        )
        self.table.router.explore(Build.of(dice), upright)
