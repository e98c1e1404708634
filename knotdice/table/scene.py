"""The one table scene. It is given a match, the game's presenter, and a host."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import final

from knotdice.core.faces import Glyph
from knotdice.core.messages import Text, in_a_row, msg, sentences
from knotdice.engine.chance import new_seed
from knotdice.engine.game import Game, Outcome, State
from knotdice.engine.help import Help
from knotdice.engine.match import Match, Player
from knotdice.engine.moves import Move
from knotdice.engine.sketch import Sketch
from knotdice.stage.layout import Layout
from knotdice.stage.space import Ray, Rect
from knotdice.stage.world import World
from knotdice.table import slots
from knotdice.table.aloud.spoken_table import SpokenTable
from knotdice.table.endings.ceremony import Ceremony
from knotdice.table.history.handover import Handover
from knotdice.table.host import Host
from knotdice.table.host_table import HostTable
from knotdice.table.hosts.forced import ForcedMoves
from knotdice.table.menus import TableMenus
from knotdice.table.panels import Aside, Heading
from knotdice.table.picture import Picture
from knotdice.table.presenter import Presenter, Query
from knotdice.table.sketch.host import SketchHost
from knotdice.table.sketch.marks import mark_ahead
from knotdice.table.table import Table
from knotdice.table.tools.placing import Placing
from knotdice.table.tools.pushing import Pushing
from knotdice.table.tools.tool import Tool
from knotdice.ui.controls import Action, Choice, Writer
from knotdice.ui.painter import Painter
from knotdice.ui.router import Router
from knotdice.ui.screen import Scene
from knotdice.ui.shell import Shell
from knotdice.ui.text.key_words import is_written


@final
class TableScene(Scene, HostTable[State]):
    """The scene of every match, which joins a game's presenter to a host."""

    def __init__(
        self,
        shell: Shell,
        router: Router,
        world: World,
        match: Match[State],
        presenter: Callable[[Table[State]], Presenter[State]],
        host: Callable[[HostTable[State]], Host],
    ) -> None:
        super().__init__()
        self.shell, self.router, self.world, self.match = shell, router, world, match
        self.refusal = None
        self._suggestion: tuple[Move, object] | None = None  # With the selection that shows it.
        self.moves_shown = len(match.log)
        self._ceremony: Ceremony | None = None
        self._opened_finished = match.outcome is not None  # That result has had its moment.
        self._pictured: tuple[object, Layout] | None = None
        self._starred: Move | None = None  # In the latest layout.
        self.host = host(self)
        self.menus = TableMenus(shell, router, world.camera, self, self._heading, self._pause)
        self.presenter = presenter(self)
        self.forced = ForcedMoves(self, self.presenter)
        self._handover, self._spoken = Handover(self), SpokenTable(self.presenter)
        self._holder: Tool | None = None  # The tool that took the last press.
        self.presenter.reset()

    # Making moves.

    @property
    def seat(self) -> int:
        return self.presenter.seat

    @property
    def movers(self) -> Sequence[int]:
        return self.presenter.movers

    @property
    def live(self) -> bool:
        return self.match.outcome is None and self.host.takes_input(self.seat) and not self.presenter.is_busy

    @property
    def shows_moves(self) -> bool:
        return not (self.awaits_stage or self.presenter.is_busy or self.host.is_halted or self.match.outcome)

    @property
    def result(self) -> Outcome | None:
        is_shown = not (self.awaits_stage or self.is_sketch) and self.presenter.may_show_result
        return self.match.outcome if is_shown else None

    @property
    def ceremony(self) -> Ceremony | None:
        return self._ceremony if self._ceremony and self.result else None

    def ready_turn(self, turns: Mapping[Glyph, Move], usual: Glyph) -> Glyph:
        if len(turns) < 2 or not self.advises_mover:
            return usual
        return max(turns, key=lambda glyph: (self.presenter.merit(turns[glyph]), glyph == usual))

    def attempt(self, move: Move) -> None:
        if not self.live:
            return
        make = partial(self.play, self.seat, move)
        if refusal := self.why_not(move) or self.host.objection(move):
            self.refuse(refusal)
        elif self.host.takes_over(move):
            return
        elif query := self.presenter.query(move):
            self._ask(query, make)
        else:
            make()

    def _ask(self, query: Query, make: Callable[[], None]) -> None:
        answers = [Choice("no", query.no), Choice("yes", query.yes, make)]
        if query.line:
            sketch = SketchHost(self, Sketch(self.match, self.seat), to_play=query.line)
            answers.append(Choice("show", slots.SHOW_ME.label, sketch.begin))
        self.shell.open(Aside(self.shell, query.title, query.text, *answers))

    def play(self, seat: int, move: Move) -> None:
        self.presenter.moves.point(None)
        self.match.play(seat, move)
        if not self.presenter.may_repeat(move):
            self.moves_made += 1
        self.changed(onwards=True)
        self.presenter.on_played(move)

    def is_forced(self, state: State, seat: int) -> bool:
        return self.presenter.forced_move(state, seat) is not None

    def start_over(self, match: Match[State]) -> None:
        self.match = match
        self.moves_made += 1
        self.changed()

    def hand_over(self, host: Host, match: Match[State]) -> None:
        self.host.on_leave()
        self.host, self.match = host, match
        self.menus.heading = self._heading
        self._show_afresh(onwards=False)
        host.on_enter()

    def changed(self, onwards: bool = False) -> None:
        self._show_afresh(onwards)
        self.host.on_change()

    def _show_afresh(self, onwards: bool) -> None:
        self.refusal = self._suggestion = self._pictured = None
        self.presenter.moves.pointed = None
        self._handover.end()
        self.awaits_stage = True
        # A new move may follow an undo before the table is still, a replay may leap, and a race never waits.
        made, waits = len(self.match.log), onwards and not self.match.game.info.timed
        self.moves_shown = min(self.moves_shown, made - 1) if waits else made
        self.forced.cancel()
        if self._ceremony:
            self._ceremony.cancel()
        self._ceremony, self._opened_finished = None, False
        self.presenter.reset()
        if onwards:
            event = self.match.log[-1]
            for layout in self.presenter.beats(self.match.previous_state, event.seat, event.move):
                # This move's dice are rolled after its beats.
                layout.dice = [
                    die._replace(rolls=die.rolls - (die.number in event.rolled)) for die in layout.dice
                ]
                self.world.stage.show(layout)
            if event.rolled and (landing := self.picture.landing()):
                self.world.stage.show(landing)

    def change_help(self, levels: Mapping[int, Help]) -> None:
        for seat, level in levels.items():
            self.match.change_help(seat, level)
        if self.match.log:
            self.host.save()
        self.presenter.on_help_change()

    def keyed(self, actions: Sequence[Action]) -> list[Action]:
        return list(map(self.presenter.keymap.action, actions))

    def pick_die(self, die: int) -> None:
        for tool in self.presenter.tools:
            tool.pick_die(die)

    def show_move(self, move: Move) -> None:
        for tool in self.presenter.tools:
            tool.show_move(move)

    def suggest(self, move: Move) -> None:
        self.refusal = None
        self.show_move(move)
        self._suggestion = (move, self._selection)

    @property
    def suggested(self) -> Move | None:
        move, selection = self._suggestion or (None, None)
        return move if move and selection == self._selection else None

    @property
    def aimed(self) -> Move | None:
        return next(
            (each.aimed for each in self.presenter.tools if isinstance(each, Placing | Pushing)), None
        )

    @property
    def picked(self) -> int | None:
        dice = (each.picked for each in self.presenter.tools if isinstance(each, Placing))
        return next((die.number for die in dice if die), None)

    @property
    def _selection(self) -> object:
        return [tool.selection for tool in self.presenter.tools]

    def guide(self, layout: Layout, move: Move) -> None:
        self._starred = move
        for tool in self.presenter.tools:
            tool.guide(layout, move)

    def key_for(self, move: Move | None) -> Action | None:
        actions = self.presenter.play_actions() if move else ()
        return next((action for action in actions if action.move == move), None)

    def caption(self) -> Text:
        if not (shown := self.moves_shown):
            return msg("The table as it was set.")
        written = self.presenter.caption() if shown == len(self.match.log) else ""
        return sentences(self.presenter.moves.sentence(shown - 1), written)

    def sentence_for(self, finished: Match[State], index: int) -> Text:
        return self.presenter.narrator(finished).sentence(index, len(finished.log))

    def play_again(self, players: Sequence[Player] = ()) -> None:
        def begin(game: Game[State]) -> None:
            again = Match(game, players or self.match.players, new_seed())
            again.setups = self.presenter.next_setups()
            if players:  # A run of wins was against others.
                again.setups = tuple(each._replace(wins_in_a_row=0) for each in again.setups)
            self.router.play(again)

        if players and self.match.game.info.timed:  # Nor is there anything to level.
            begin(self.match.game)
        else:
            self.presenter.play_again(begin)

    def watch_replay(self) -> None:
        self.router.watch(self.match, self)

    def review(self) -> None:
        self.router.review(self.match, self)

    # What is shown.

    @property
    def players(self) -> tuple[Player, ...]:
        return self.match.players

    @property
    def _heading(self) -> Heading:
        game = self.match.game
        chosen = (each.label for each in game.info.options if game.has(each))
        return self.host.heading(Heading(game.info.name, in_a_row(chosen), game.info.id))

    @property
    def picture(self) -> Picture[State]:
        return self.presenter.fitted_picture

    def layout(self) -> Layout:
        picture, self._starred = self.picture, None
        layout = self._undecorated(picture)
        if self.ceremony and self.presenter.shows_card:
            self.ceremony.decorate(layout)
        for tool in self.presenter.tools:
            tool.decorate(layout)
        self.presenter.decorate(layout)
        self.host.decorate(layout)
        if self.shows_moves and (ahead := self.host.ahead):
            mark_ahead(layout, picture, ahead, self.aimed)
        if self.is_sketch or not self.presenter.marks_moves:
            return layout
        self.presenter.moves.mark_latest(layout, picture)
        return self.presenter.moves.earlier(picture, layout.shot) or layout

    def _undecorated(self, picture: Picture[State]) -> Layout:
        """It is kept, since a layout is asked for at each move of the pointer."""
        match = picture.match
        if not picture.is_steady:
            return picture.layout(match.state)
        key = (picture, match.state, len(match.log), match.players, match.writing)
        if self._pictured is None or self._pictured[0] != key:
            self._pictured = (key, picture.layout(match.state))
        return self._pictured[1].copy()

    def save_picture(self) -> None:
        name = self.match.writing.title or self.match.game.info.name
        layout, title, caption = self.presenter.for_export(self.layout())
        self.router.export(layout, name, title, caption)

    def viewport(self, width: float, height: float) -> Rect:
        return self.presenter.viewport(width, height)

    def actions(self) -> list[Action]:
        return self.presenter.actions()

    def paint_on_table(self, ui: Painter) -> None:
        self.presenter.paint_on_table(ui)

    def paint(self, ui: Painter) -> None:
        self._handover.paint(ui)
        self.host.paint(ui, self.presenter.paint(ui))

    # What is read aloud.

    @property
    def is_settled(self) -> bool:
        return self.match.game.info.timed or not self.awaits_stage

    @property
    def awaits_player(self) -> bool:
        return self.forced.due is None

    def news(self) -> list[Text]:
        return self._spoken.news()

    def aims_in_words(self) -> dict[str, list[Text]]:
        return self._spoken.aims(self._starred)

    def table_in_words(self) -> list[Text]:
        return self._spoken.description()

    # Coming and going.

    def on_enter(self) -> None:
        if not self.match.log and (opening := self.picture.opening()):
            self.world.stage.cut(opening)
            if landing := self.picture.landing():
                self.world.stage.show(landing)
        self.awaits_stage = True
        self.host.on_enter()
        self.presenter.on_enter()

    def on_leave(self) -> None:
        self.host.on_leave()

    def save_work(self) -> None:
        self.presenter.save_work()

    def on_still(self) -> None:
        self.moves_shown = len(self.match.log)
        self.forced.start()
        self.host.on_still()
        self.presenter.on_still()
        if not self.is_sketch:
            self._handover.on_still()
        if self.result and not self._ceremony:
            ending = self.presenter.ending(self.match)
            self._ceremony = Ceremony(ending, self.shell, self.clock)
            if self._opened_finished:
                self.presenter.on_result_shown()
            else:
                records = self.host.records(ending.amount if ending.has_scores else None)
                self._ceremony.begin(records, self.presenter.on_result_shown)

    def on_hurry(self) -> None:
        if self.ceremony:
            self.ceremony.hurry()

    def on_interrupt(self) -> None:
        self.presenter.on_interrupt()

    def _pause(self) -> None:
        self.host.give_way()
        self.save_work()
        self.forced.look_again()
        choices = [*self.presenter.pause_choices(), *self.host.pause_choices()]
        self.menus.show_pause(choices, self.host.pause_note())

    # Input, which goes to the tools.

    @property
    def has_menu_keys(self) -> bool:
        return self.presenter.is_typing

    @property
    def writer(self) -> Writer | None:
        return self.presenter.writer

    @property
    def fears_double_tap(self) -> bool:
        latest = self.match.log[-1:]
        return self.presenter.is_typing or any(self.match.game.is_secret(event.move) for event in latest)

    @property
    def key_group(self) -> str:
        return self.presenter.key_group

    def claims(self, key: str) -> bool:
        if self.presenter.is_typing:
            return not re.fullmatch(r"ctrl\+.+|(shift\+)?f[0-9]+", key)
        places = (position for tool in self.presenter.tools for position in tool.own_keys())
        own = {self.shell.key_label(position).lower() for position in places}
        return key.removeprefix("ctrl+").removeprefix("shift+") in own or bool(
            self.writer and is_written(key)
        )

    def on_raw_key(self, position: str, down: bool) -> bool:
        return any(tool.on_raw_key(position, down) for tool in self.presenter.tools)

    def on_hover(self, control_id: str) -> None:
        self.presenter.moves.hover(control_id)
        for tool in self.presenter.tools:
            tool.on_hover(control_id)

    def on_key(self, action: Action) -> None:
        self.presenter.moves.on_key(action)

    def on_point(self, ray: Ray) -> None:
        for tool in self.presenter.tools:
            tool.on_point(ray)

    def on_point_away(self) -> None:
        for tool in self.presenter.tools:
            tool.on_point_away()

    def on_aim(self, ray: Ray) -> bool:
        return any(tool.on_aim(ray) for tool in self.presenter.tools)

    def on_press(self, ray: Ray) -> bool:
        if (die := self.world.die_under(ray)) is not None and (reach := self.host.reaching_for(die)):
            reach()
        self._holder = next((tool for tool in self.presenter.tools if tool.on_press(ray)), None)
        return self._holder is not None

    def on_tap(self, ray: Ray) -> None:
        if self._holder:
            self._holder.on_tap(ray)

    def on_drag(self, ray: Ray) -> None:
        if self._holder:
            self._holder.on_drag(ray)

    def on_drop(self, ray: Ray | None) -> None:
        if self._holder:
            self._holder.on_drop(ray)

    def on_click(self, ray: Ray, button: str) -> None:
        if self.host.on_click(ray, button):
            return
        for tool in self.presenter.tools:
            if tool.on_click(ray, button):
                break

    def on_wheel(self, ray: Ray, steps: float) -> bool:
        return any(tool.on_wheel(ray, steps) for tool in self.presenter.tools)
