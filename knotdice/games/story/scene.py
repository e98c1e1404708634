"""Playing Knot the Whole Story: roll, place, and tell."""

from collections.abc import Collection, Sequence
from functools import partial

from knotdice.bots.luck import played
from knotdice.core.messages import Text, msg, sentences
from knotdice.engine.moves import Move, Place
from knotdice.games.story import keys
from knotdice.games.story.ending import StoryEnding
from knotdice.games.story.marking import Marking, roll_label
from knotdice.games.story.narrator import StoryNarrator
from knotdice.games.story.picture import StoryPicture
from knotdice.games.story.premise import PremiseDialog
from knotdice.games.story.rules import Conclude, RollDice, Story, StoryState, recalled
from knotdice.games.story.scroll import ScrollWriting, writing_room
from knotdice.games.story.tale import Tale
from knotdice.games.story.tale_page import TalePage
from knotdice.games.story.telling import PART_LIMIT, Telling
from knotdice.games.story.words import cue, export, face_cue
from knotdice.stage.space import Rect
from knotdice.table import panels, slots
from knotdice.table.panels import Prompt
from knotdice.table.presenter import Query, SceneParts
from knotdice.table.table import Table
from knotdice.table.tools.placing import Placing
from knotdice.table.tools.tool import Tool
from knotdice.table.turns import TurnPresenter
from knotdice.ui import theme, widgets
from knotdice.ui.bindings.in_force import key_of, shown_key
from knotdice.ui.controls import Action, Writer
from knotdice.ui.key_bar import Bar, KeySlot
from knotdice.ui.painter import Column, Painter

_FIELD_HEIGHT = 76
_FIELD_ID = "part"
_TALE, _EDIT, _READ_BACK = msg("The whole tale"), msg("Edit"), msg("Read back")
_ROLL_ALL, _ROLL_SOME = msg("Roll all"), msg("Roll some")
_KEEP, _TOLD = msg("Keep"), msg("Told")
_READING_SLOTS = (
    KeySlot("read back", "pageup", _READ_BACK),
    KeySlot("read on", "pagedown", msg("Read on")),
    KeySlot("edit", keys.EDIT, _EDIT),
)


class StoryPresenter(TurnPresenter[StoryState]):
    """The Story's tools, words and panels."""

    game: Story
    ending = StoryEnding
    narrator = StoryNarrator
    keymap = keys.KEYMAP
    key_group = keys.STORY_KEYS.id
    play_slots = (
        KeySlot.shared("space", _ROLL_SOME, roll_label(8)),
        slots.PLACE,
        slots.TURN,
        KeySlot.shared("d", _ROLL_SOME).or_else(slots.NEXT_DIE),
    )

    def __init__(self, table: Table[StoryState]) -> None:
        super().__init__(table)
        self.placing = Placing(
            table,
            lambda: self.picture.boards(self.state),
            lambda: self.game.playable(self.state),
            self.remind,
        )
        self.telling = Telling(
            table, self.text_of, self._keep, lambda: table.host.is_real_game and self.placing.picked is None
        )
        self._writing = ScrollWriting()
        self.marking: Marking | None = None  # While the dice to roll are being chosen.

    @property
    def picture(self) -> StoryPicture:
        part = self.telling.placed_part or self.telling.reading
        return StoryPicture(
            self.table.match, part, self._teller, True, keeps_books=self.table.help.keeps_books
        )

    @property
    def tools(self) -> Sequence[Tool]:
        return (self.marking, self.telling) if self.marking else (self.telling, self.placing)

    @property
    def is_typing(self) -> bool:
        return self.telling.part is not None

    @property
    def is_busy(self) -> bool:
        return self.is_typing

    @property
    def may_show_result(self) -> bool:
        return not self.is_typing

    @property
    def shows_card(self) -> bool:
        return super().shows_card and self.telling.reading is None

    @property
    def _teller(self) -> int | None:
        part = self.telling.placed_part
        return self.state.tellers[part - 1] if part else None

    @property
    def writer(self) -> Writer:
        return self._write

    def reset(self) -> None:
        self.marking, match = None, self.table.match
        if self.table.host.is_replay and not match.outcome:
            # Later parts are not to be read yet, or carried into a game that goes on from here.
            told = {
                part: text for part, text in match.writing.parts.items() if part <= len(self.state.tellers)
            }
            match.writing = match.writing._replace(parts=told)
        super().reset()

    def on_enter(self) -> None:
        match = self.table.match
        if not self.table.host.is_real_game:
            return
        if not match.log:
            self._edit_premise()
        elif match.log and not match.outcome and isinstance(match.log[-1].move, Place):
            self._tell(len(self.state.tellers))  # The game may have been left while this part was told.

    def on_played(self, move: Move) -> None:
        if isinstance(move, Place) and self.table.host.is_real_game:
            self._tell(len(self.state.tellers), adds=True)

    def query(self, move: Move) -> Query | None:
        text = msg("This die closes the last path. Does everyone agree that the story ends here?")
        return (
            Query(msg("End the story?"), text, msg("Not yet"), msg("We all agree"))
            if isinstance(move, Conclude)
            else None
        )

    def is_moving(self, seat: int) -> bool:
        return super().is_moving(seat) if self._teller is None else seat == self._teller

    def prompt(self) -> Prompt:
        part, teller = self.telling.part, self._teller
        if part is not None and teller is not None:
            return Prompt(self.table.name(teller), cue(self.game, self.state, part), teller, theme.GREEN)
        if part is not None and self.table.match.outcome:
            return Prompt(
                msg("The end"), msg("The story ended before these words had a die."), colour=theme.GREEN
            )
        if part is not None:
            text = self._coming_cue() or msg("These words are kept for part {number}.", number=part)
            return Prompt(
                self.table.name(self.seat),
                sentences(text, msg("Press {key}, and then place its die.", key=key_of("enter"))),
                self.seat,
                theme.GREEN,
            )
        return super().prompt()

    def caption(self) -> str:
        return self.text_of(len(self.state.tellers))

    def instruction(self) -> Text:
        state = self.state
        if self.marking:
            return msg("Mark the dice to roll: {number} so far.", number=len(self.marking.marked))
        if state.in_epilogue:
            return msg("The last die: agree on a fitting end. Place the closing end-cap on any open path.")
        if self.table.is_rolling:
            return msg("Rolling…")
        if isinstance(self.placing.previewed, Conclude):
            return sentences(
                face_cue(self.placing.glyph), msg("Here it would end the story, if everyone agrees.")
            )
        if self.game.is_stuck(state):
            return msg("None of your dice can carry the story on, so roll.")
        if self.placing.picked:
            return sentences(self._coming_cue(), self.placing.instruction(msg("Pick another.")))
        if state.thread:
            pick = msg("Pick a die to carry the story on from the latest die.")
        else:
            pick = msg("Pick a die to carry the story on from any open path.")
        return sentences(pick, None if state.has_rolled else msg("You may roll some first."))

    def play_actions(self) -> list[Action]:
        state = self.state
        if self.marking:
            return self.marking.actions()
        if state.in_epilogue:
            return self.placing.actions()
        stuck = self.game.is_stuck(state)
        roll_all = partial(self.table.attempt, RollDice.of(self.game.playable(state)))
        if stuck or state.has_rolled:
            roll = Action("roll all", ("space",), _ROLL_ALL, roll_all, stuck, True)
        else:
            roll = Action("roll some", ("space",), _ROLL_SOME, self._start_marking)
        some = (
            [Action("roll some", ("d",), _ROLL_SOME, self._start_marking)]
            if stuck and not state.has_rolled
            else []
        )
        return [roll, *some, *self.placing.actions()]

    def game_actions(self) -> list[Action]:
        if self.telling.part is None:
            return super().game_actions()
        return [
            Action(
                "end part",
                ("enter",),
                _KEEP if self.telling.is_early else _TOLD,
                partial(self._tell, None),
                primary=True,
            ),
            Action("new line", ("shift+enter",), msg("New line"), partial(self.telling.buffer.insert, "\n")),
            Action("tale", (keys.TALE,), _TALE, self._show_tale),
            self._export_action(),
        ]

    def view_actions(self) -> list[Action]:
        parts = len(self.state.tellers)
        actions, is_reading = (
            [Action("tale", (keys.TALE,), _TALE, self._show_tale)],
            bool(self.telling.reading),
        )
        if parts:
            actions.append(
                Action("read back", ("pageup", ","), _READ_BACK, partial(self.telling.read_by, -1))
            )
            actions.append(
                Action(
                    "read on", ("pagedown", "."), msg("Read on"), partial(self.telling.read_by, 1), is_reading
                )
            )
        if Tale.of(self.table.match).parts:
            actions.append(self._export_action())
        if self.table.host.is_real_game:
            actions.append(
                Action(
                    "title and premise", (keys.PREMISE,), msg("Title and premise"), self._edit_premise, False
                )
            )
            if parts:
                edit = partial(self._tell, self.telling.reading or parts)
                actions.append(Action("edit", (keys.EDIT,), _EDIT, edit, is_reading))
        return actions

    def _export_action(self) -> Action:
        return Action(
            "export", (keys.EXPORT,), msg("Export"), partial(export, self.table.shell, self.table.match)
        )

    @property
    def bar(self) -> Bar:
        """The field for typing has the rest of the row."""
        return Bar(extras=(KeySlot("end part", "enter", _TOLD, _KEEP),)) if self.is_typing else super().bar

    def bar_slots(self) -> Sequence[KeySlot]:
        is_reading_it_over = self.table.result and self.telling.reading
        return _READING_SLOTS if is_reading_it_over else super().bar_slots()

    def viewport(self, width: float, height: float) -> Rect:
        area = super().viewport(width, height)
        return (
            area
            if self.telling.part is None
            else area._replace(height=area.height + panels.BAR_HEIGHT - _FIELD_HEIGHT)
        )

    def paint(self, ui: Painter) -> Rect:
        key_bar = super().paint(ui)
        rect = key_bar._replace(y=key_bar.bottom - _FIELD_HEIGHT, height=_FIELD_HEIGHT)
        if self.telling.part is not None:
            ui.panel(rect)
            widgets.text_field(
                ui,
                _FIELD_ID,
                rect.inset(10),
                self.telling.buffer,
                msg("Tell it aloud. Typing it here is up to you."),
            )
        return key_bar

    def paint_game(self, ui: Painter, column: Column) -> None:
        state = self.state
        key = shown_key(keys.TALE)
        widgets.button(ui, "tale", _TALE, column.take(30, 4), self._show_tale, key, focusable=False)
        if self.table.help.keeps_books:
            widgets.figure(ui, column, msg("Open threads"), len(state.page.board.open_ends))

    def paint_on_table(self, ui: Painter) -> None:
        match, viewport = self.moves.match_in_view, self.viewport(ui.width, ui.height)
        picture = self.fitted_picture
        assert isinstance(picture, StoryPicture)
        if room := writing_room(picture.writing_corners(match.state), self.table.world, viewport):
            self._writing.paint(ui, room, Tale.of(match), self._parts_wanted)

    @property
    def _parts_wanted(self) -> Collection[int] | None:
        """Those that a teller or a reader has to join up, if not the whole tale."""
        telling, told = self.telling, len(self.moves.match_in_view.state.tellers)
        if self.table.is_sketch:  # Nobody has told the parts that it adds.
            return range(told - sum(isinstance(each.move, Place) for each in self.table.match.undoable) + 1)
        if part := telling.placed_part:
            return [*recalled(self.state, part), part - 1]
        if self.is_typing or self.moves.pointed is not None:
            return range(told + 1)
        return [*recalled(self.state, telling.reading), telling.reading] if telling.reading else None

    def text_of(self, part: int) -> str:
        return self.table.match.writing.parts.get(part, "")

    def _keep(self, part: int, text: str) -> None:
        match = self.table.match
        match.writing = match.writing._replace(parts={**match.writing.parts, part: text})
        self.table.host.save()
        if self.telling.buffer.overflowed:
            self.table.shell.notify(msg("One part holds up to {most:,} characters.", most=PART_LIMIT))

    def _tell(self, part: int | None, adds: bool = False) -> None:
        if self.marking:
            self.placing.pick(self.marking.cursor)
        self.marking = None
        self.telling.tell(part, adds)
        self.table.controls.focus = _FIELD_ID
        if part is None or self.table.match.outcome:
            self.table.awaits_stage = (
                True  # The next turn, or the result, has waited for the part to be told.
            )

    def _coming_cue(self) -> Text:
        """What the picked die will ask of its teller. Once it is aimed, its joins count too."""
        placing, state = self.placing, self.state
        if move := placing.previewed:
            return cue(self.game, played(self.game, state, self.seat, move), len(state.tellers) + 1)
        return face_cue(placing.picked.top) if placing.picked and placing.spots else ""

    def _write(self, text: str) -> None:
        """Words that come before their die are kept for it. A finished tale takes them at its end.

        So does a lesson, in which placing a die opens no field.
        """
        self.table.host.give_way()
        if self.table.host.is_replay:
            self.table.shell.notify(msg("A replay cannot be written in."))
            return
        if not self.is_typing:
            self.moves.point(None)
            is_early = self.table.host.is_real_game and not self.table.match.outcome
            self._tell(max(1, len(self.state.tellers) + is_early), adds=True)
        self.telling.buffer.insert(text)

    def _show_tale(self) -> None:
        table = self.table
        table.shell.open(TalePage(table.shell, table.match, self._tell if table.host.is_real_game else None))

    def _start_marking(self) -> None:
        hand = self.game.playable(self.state)
        self.marking = Marking(self.table, hand, self.placing.picked or hand[0], self.reset)
        self.placing.spot = self.table.refusal = None

    def _edit_premise(self) -> None:
        table = self.table
        table.shell.open(PremiseDialog(table.shell, table.match, table.host.save))


PARTS = SceneParts(StoryPicture, StoryPresenter)
