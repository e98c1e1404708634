"""Knot the Whole Story on the table: roll, place, and tell."""

from collections.abc import Sequence
from functools import partial

from knotdice.core.board import Board, Extent
from knotdice.core.cube import Die
from knotdice.core.words import dice
from knotdice.render.layout import Layout, Shot, Tag
from knotdice.render.space import Ray, Rect
from knotdice.rules.game import Outcome
from knotdice.rules.moves import Move, Place
from knotdice.rules.story import Conclude, RollDice, Story, Tale, recalled
from knotdice.scenes import panels
from knotdice.scenes.desk import numbers_of
from knotdice.scenes.dialogs import confirm
from knotdice.scenes.furniture import Tray, halo
from knotdice.scenes.panels import HeldFace, Prompt
from knotdice.scenes.placing import PlacingScene
from knotdice.scenes.story_setup import SUGGESTIONS, StorySetup
from knotdice.scenes.story_words import cue, export, note_for
from knotdice.scenes.surface import FLAT_PITCH, Surface, working_area
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.editing import TextBuffer
from knotdice.ui.painter import Column, Painter

_SURFACE = Surface()
_FIELD_HEIGHT = 106
_PART_LIMIT = 4000
_OLDER = theme.SEATS[1].glow


class StoryScene(PlacingScene[Tale]):
    game: Story

    @property
    def live(self) -> bool:
        return super().live and self.telling is None

    @property
    def result(self) -> Outcome | None:
        return super().result if self.telling is None else None

    def boards(self) -> dict[int, tuple[Surface, Board]]:
        return {0: (_SURFACE, self.state.page.board)}

    def holdable(self) -> Sequence[Die]:
        return self.game.playable(self.state)

    def reset(self) -> None:
        self.marked: set[int] | None = None  # The dice to roll, while they are being chosen.
        self.reading: int | None = None
        self._tell(None)
        super().reset()

    def play(self, seat: int, move: Move) -> None:
        super().play(seat, move)
        if isinstance(move, Place) and self.host.is_real_game:
            self._tell(len(self.state.tellers))

    def _tell(self, part: int | None) -> None:
        """While a part is being told, the keys belong to its text field."""
        self.telling, self.has_menu_keys, self.marked = part, part is not None, None
        self._buffer = TextBuffer(self._text(part or 0), _PART_LIMIT, multiline=True)
        self._buffer.on_change = self._typed
        self.controls.focus = "part"

    def _text(self, part: int) -> str:
        return self.match.notes.get(note_for(part), "")

    def _typed(self, text: str) -> None:
        self.match.notes[note_for(self.telling or 0)] = text
        if "save" not in self.timers:
            self.later("save", 1.0, self.host.save)
        if self._buffer.overflowed:
            self.app.notify(f"One part holds up to {_PART_LIMIT:,} characters.")

    def on_leave(self) -> None:
        super().on_leave()
        if self.timers.pop("save", None):
            self.host.save()

    def on_enter(self) -> None:
        super().on_enter()
        if not self.match.log and self.host.is_real_game:
            self._edit_premise()

    def _edit_premise(self) -> None:
        self.app.open(StorySetup(self.app, self.match.notes, self.host.save))

    def table(self, state: Tale) -> Layout:
        board, players = state.page.board, self.game.players
        layout = Layout(
            self.on_board(_SURFACE, state.page.placed), marks=list(map(_SURFACE.bead, board.open_ends))
        )
        layout.lights += _SURFACE.celebration(numbers_of(state.page), board)
        area = working_area([cell for cell, _ in state.page.placed], Extent(-2, -2, 4, 2))
        middle, rows = (area.top + area.bottom) / 2 + 0.8, {2: 4, 3: 3, 4: 2}[players]
        subject = _SURFACE.corners(area)
        for seat, hand in enumerate(state.hands):
            on_right, place = seat in (1, 2), 0 if players == 2 else (-1, -1, 1, 1)[seat]
            x = area.right + 2.4 if on_right else area.left - 2.4
            tray = Tray(f"hand {seat}", x, middle + place * (0.7 * rows + 0.65), 2, rows)
            tray.lay(layout, self.name(seat), seat, self.is_moving(seat))
            layout.dice += self.on_tray(tray, hand)
            subject += tray.corners()
        if state.closing:
            tray = Tray("closing", (area.left + area.right) / 2, area.bottom + 1.5, 1)
            tray.lay(layout, "The end", lit=state.in_epilogue)
            layout.dice += self.on_tray(tray, [state.closing])
            subject += tray.corners()
        if part := self.telling or self.reading:
            for each, colour in ((part, theme.GOLD), *((older, _OLDER) for older in recalled(state, part))):
                cell = state.page.placed[each][0]
                layout.marks.append(_SURFACE.outline(cell, colour))
                layout.tags.append(
                    Tag(str(each), _SURFACE.at(cell[0] + 0.5, cell[1] + 0.3, 0.5), strong=each == part)
                )
        layout.shot = Shot(tuple(subject), 0.0, FLAT_PITCH)
        return layout

    def decorate(self, layout: Layout) -> None:
        if self.marked is not None:
            layout.marks += [
                mark
                for die in layout.dice
                if die.number in self.marked
                for mark in halo(die.at, colour=_OLDER)
            ]
            layout.marks += [
                halo(die.at)[1] for die in layout.dice if self.picked and die.number == self.picked.number
            ]
        elif self.telling is None:
            super().decorate(layout)

    def prompt(self) -> Prompt:
        if self.telling is None:
            return super().prompt()
        teller = self.state.tellers[self.telling - 1]
        return Prompt(self.name(teller), cue(self.match, self.telling), teller, theme.GREEN)

    def is_moving(self, seat: int) -> bool:
        return seat == self.state.tellers[self.telling - 1] if self.telling else super().is_moving(seat)

    def caption(self) -> str:
        return self._text(len(self.state.tellers))

    def headline(self, outcome: Outcome) -> str:
        return self.match.notes.get("title") or "The end"

    def instruction(self) -> str:
        state = self.state
        if self.marked is not None:
            return f"Mark the dice to roll: {len(self.marked)} so far."
        if state.in_epilogue:
            return "Place the closing end-cap on any open path."
        if self.awaits_stage and state.has_rolled:
            return "Rolling…"
        if isinstance(self.aimed, Conclude):
            return "This would close the last path and end the story, if everyone agrees."
        if self.game.is_stuck(state):
            return "None of your dice can carry the story on, so roll."
        if self.picked:
            return self.placing_instruction("Pick another.")
        where = "from the latest die" if state.thread else "from any open path"
        may_roll = "" if state.has_rolled else " You may roll some first."
        return f"Pick a die to carry the story on {where}.{may_roll}"

    def attempt(self, move: Move) -> None:
        if isinstance(move, Conclude) and self.live and self.host.objection(move) is None:
            text = "This die closes the last path. Does everyone agree that the story ends here?"
            confirm(
                self.app, "End the story?", text, "Not yet", "We all agree", partial(super().attempt, move)
            )()
        else:
            super().attempt(move)

    def pick(self, die: Die, aim: bool = False) -> None:
        if self.marked is None:
            super().pick(die, aim)
        else:
            self.picked = die

    def _mark(self, die: Die | None) -> None:
        if self.marked is not None and die:
            self.marked ^= {die.number}
            self.picked = die

    def _roll(self, numbers: set[int] | None) -> None:
        self.attempt(
            RollDice(tuple(die.number for die in self.holdable() if numbers is None or die.number in numbers))
        )

    def _start_marking(self) -> None:
        self.marked, self.spot, self.refusal = set(), None, None
        self.picked = self.picked or self.holdable()[0]

    def play_actions(self) -> list[Action]:
        state, hand = self.state, self.holdable()
        if self.marked is not None:
            roll = partial(self._roll, self.marked) if self.marked else self.reset
            return [
                Action(
                    ("space",),
                    f"Roll {dice(len(self.marked))}" if self.marked else "Roll none",
                    roll,
                    primary=True,
                ),
                Action(("enter",), "Mark", partial(self._mark, self.picked)),
                *(action for action in self.placing_actions() if "tab" in action.keys[0]),
                *(
                    Action((str(at),), f"Mark die {at}", partial(self._mark, die), False)
                    for at, die in enumerate(hand, 1)
                ),
                Action(("d", "r"), "Roll all", partial(self._roll, None)),
            ]
        if state.in_epilogue:
            return self.placing_actions()
        stuck = self.game.is_stuck(state)
        if stuck or state.has_rolled:
            roll_action = Action(("space",), "Roll all", partial(self._roll, None), stuck, True)
        else:
            roll_action = Action(("space",), "Roll some", self._start_marking)
        some = [Action(("d",), "Roll some", self._start_marking)] if stuck and not state.has_rolled else []
        return [roll_action, *some, *self.placing_actions()]

    def table_actions(self) -> list[Action]:
        if self.telling is None:
            return super().table_actions()
        return [
            Action(("enter",), "Told", partial(self._tell, None), primary=True),
            Action(("shift+enter",), "New line"),
        ]

    def view_actions(self) -> list[Action]:
        parts, actions = len(self.state.tellers), []
        if parts:
            actions.append(Action(("pageup", ","), "Read back", partial(self._read_by, -1)))
            actions.append(
                Action(("pagedown", "."), "Read on", partial(self._read_by, 1), self.reading is not None)
            )
            actions.append(
                Action(
                    ("x",), "Export", partial(export, self.app, self.match), in_bar=self.result is not None
                )
            )
        if self.host.is_real_game:
            actions.append(Action(("p",), "Title and premise", self._edit_premise, False))
            if parts:
                actions.append(
                    Action(
                        ("e",),
                        "Edit the part",
                        partial(self._tell, self.reading or parts),
                        self.reading is not None,
                    )
                )
        return actions

    def _read_by(self, step: int) -> None:
        self.reading = ((self.reading or 0) + step) % (len(self.state.tellers) + 1) or None

    def held_face(self, die: Die) -> HeldFace:
        held = super().held_face(die)
        if self.marked is None or held.choose is None:
            return held
        return held._replace(choose=partial(self._mark, die), chosen=die.number in self.marked, usable=True)

    def on_point(self, ray: Ray) -> None:
        if self.marked is None:
            super().on_point(ray)
        cells, cell = [cell for cell, _ in self.state.page.placed], _SURFACE.cell_under(ray)
        self.reading = (cells.index(cell) or None) if cell in cells and cell else None

    def on_press(self, ray: Ray) -> bool:
        return self.marked is None and super().on_press(ray)

    def on_click(self, ray: Ray, button: str) -> None:
        hit = self.app.stage.pick(ray)
        if self.marked is not None:
            self._mark(next((die for die in self.holdable() if hit and die.number == hit.die.number), None))
        elif self.reading and not self.picked and self.host.is_real_game and button == "left":
            self._tell(self.reading)
        else:
            super().on_click(ray, button)

    def viewport(self, width: float, height: float) -> Rect:
        area = super().viewport(width, height)
        return area if self.telling is None else area._replace(height=area.height - _FIELD_HEIGHT)

    def paint(self, ui: Painter) -> None:
        super().paint(ui)
        bottom = ui.height - panels.BAR_HEIGHT - 2 * panels.GAP
        rect = Rect(
            panels.GAP, bottom - _FIELD_HEIGHT, ui.width - panels.PANEL_WIDTH - 3 * panels.GAP, _FIELD_HEIGHT
        )
        if self.telling is not None:
            ui.panel(rect)
            widgets.text_field(
                ui, "part", rect.inset(14), self._buffer, "Tell it aloud. Typing it here is up to you."
            )

    def paint_game(self, ui: Painter, column: Column) -> None:
        state = self.state
        if part := self.telling or self.reading:
            for each in (
                (*recalled(state, part), part) if self.telling is None else (*recalled(state, part), part - 1)
            ):
                self._paint_part(ui, column, each)
            column.y += 6
        for seat, hand in enumerate(state.hands if not self.match.outcome else ()):
            self.paint_seat(ui, column, seat, dice=hand)
        widgets.figure(ui, column, "Parts told", len(state.tellers))
        widgets.figure(ui, column, "Open threads", len(state.page.board.open_ends))
        if self.telling != 1:
            self._paint_part(ui, column, 0)

    def _paint_part(self, ui: Painter, column: Column, part: int) -> None:
        column.y += 6
        if part == 0:
            for name in SUGGESTIONS:
                if text := self.match.notes.get(name):
                    ui.paragraph(name.capitalize(), column, theme.SMALL_BOLD, theme.SOFT_INK, 0)
                    ui.paragraph(text, column, theme.SMALL, gap=3)
            return
        face = self.state.page.dice[part].face_name
        ui.paragraph(
            f"Part {part}: {self.name(self.state.tellers[part - 1])}, {face}",
            column,
            theme.SMALL_BOLD,
            theme.RED,
            2,
        )
        ui.paragraph(self._text(part) or "Told aloud.", column)
