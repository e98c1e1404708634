"""The five tools: what a click, a drag and Enter do with each."""

from enum import Enum, auto

from knotdice.core.board import Cell
from knotdice.core.build import MAX_DICE, REACH, Position
from knotdice.core.cube import TOP
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import turned
from knotdice.core.knot_faces import KnotFaces
from knotdice.core.messages import msg
from knotdice.core.net import cell_seen
from knotdice.core.solid import OuterFace
from knotdice.stage.camera import Camera
from knotdice.workbench.editor import Editor
from knotdice.workbench.gestures import Blocking, Boxing, Carrying, Gesture, Painting
from knotdice.workbench.pointing import PointerHit
from knotdice.workbench.weaving.drawing import (
    ChoosingSeam,
    Drawing,
    Seams,
    is_drawn_flat,
    open_end_under,
)


class BenchTool(Enum):
    """What a click or a drag does on the bench."""

    MOVE = auto()
    BRUSH = auto()
    DRAW = auto()
    BLOCK = auto()
    SELECT = auto()


class BenchTools:
    """The tool in hand and its gesture. Methods raise KnotDiceError with the reason why they cannot act."""

    def __init__(self, editor: Editor, camera: Camera) -> None:
        self.tool = BenchTool.MOVE
        self.gesture: Gesture | None = None
        self.block_height = 1
        self.seams = Seams(editor)
        self._editor, self._camera = editor, camera
        self._pressed: PointerHit | None = None
        self._tapped: object = None  # What the last tap aimed at, where a change takes two.

    @property
    def is_dragging(self) -> bool:
        return self.gesture is not None and self._pressed is not None

    @property
    def is_led(self) -> bool:
        """A gesture is being led somewhere by the keys or by taps, with no button held."""
        return self.gesture is not None and not (self.is_dragging or isinstance(self.gesture, ChoosingSeam))

    @property
    def shows_ways(self) -> bool:
        """Block and Select are about the shape, and leave the wheel to zoom."""
        return self.tool not in (BenchTool.BLOCK, BenchTool.SELECT) and not self.gesture

    def take(self, tool: BenchTool) -> None:
        self.tool = tool
        if tool is not BenchTool.SELECT:
            self._editor.selection = frozenset()
        if tool is BenchTool.BLOCK and self._editor.is_over:
            self._editor.turn_over()

    def take_next(self, by: int) -> None:
        tools = list(BenchTool)
        self.take(tools[(tools.index(self.tool) + by) % len(tools)])

    def grow_block(self, by: int) -> None:
        if isinstance(self.gesture, Blocking):
            self.gesture.grow(by)
            self.block_height = self.gesture.height
        else:
            self.block_height = max(1, min(self.block_height + by, MAX_DICE))

    def finish(self) -> None:
        gesture, self.gesture, self._pressed = self.gesture, None, None
        if gesture:
            try:
                gesture.finish()
            except KnotDiceError:
                gesture.cancel()
                raise
        if isinstance(gesture, Blocking) and gesture.height > 1 and not self._editor.build.is_glued:
            self.tool = BenchTool.MOVE  # The next drag is meant to look round it, and not to make another.

    def cancel(self) -> None:
        if self.gesture:
            self.gesture.cancel()
        self.gesture = self._pressed = None

    def enter(self) -> None:
        """The tool's own work, at the cursor."""
        editor = self._editor
        if self.tool is BenchTool.DRAW:
            if is_drawn_flat(editor):
                editor.go(editor.cursor.column)
            self.gesture = Drawing(editor)
        elif self.tool is BenchTool.BLOCK:
            self.gesture = Blocking(editor, self.block_height)
        elif self.tool is BenchTool.SELECT:
            editor.toggle_selected()
        elif self.tool is BenchTool.BRUSH and editor.die:
            editor.paint()
        else:
            editor.add()

    def choose_seam(self) -> None:
        self.gesture = ChoosingSeam(self._editor, self.seams)

    def carry(self) -> None:
        editor = self._editor
        if not (editor.die or editor.selection or editor.tokens_at_cursor()):
            raise KnotDiceError(msg("There is nothing here to move."))
        self.gesture = Carrying(editor)

    def paste(self) -> None:
        editor = self._editor
        if editor.clipboard is None:
            raise KnotDiceError(msg("Nothing has been copied."))
        self.bring(Carrying(editor, editor.clipboard.copied(editor.new_number)))

    def bring(self, gesture: Carrying) -> None:
        """New dice, for the player to find a place for."""
        self.gesture, self.tool = gesture, BenchTool.SELECT

    def column_under(self, pointing: PointerHit) -> Cell | None:
        if pointing.aim:
            return pointing.aim.face.position.column
        return pointing.column(is_raised=self.tool is BenchTool.DRAW)

    def place_offered(self, pointing: PointerHit) -> Position | None:
        """Where a click or a drag from here would start to add dice, to show before it does."""
        editor = self._editor
        if self.gesture or self.tool is BenchTool.SELECT or editor.is_over or pointing.is_on_sheet:
            return None
        if pointing.aim:
            return editor.place_beyond(pointing.aim.face) if self.tool is BenchTool.BLOCK else None
        if place := self._beside_the_wall(pointing):
            return place
        column = self.column_under(pointing)
        if column is None or (self.tool is BenchTool.MOVE and editor.build.tokens_on(column)):
            return None
        return editor.place_beyond(OuterFace(Position(*column), TOP))

    def aim(self, pointing: PointerHit) -> bool:
        """A press, where a change takes two. True if it has only shown what the next would do.

        What a drag would make is led from tap to tap, and a tap that adds nothing to it ends it.
        """
        editor, aim = self._editor, pointing.aim
        if gesture := self.gesture:
            before = (editor.face, gesture.extent)
            gesture.follow(pointing)
            return (editor.face, gesture.extent) != before
        if self.tool is BenchTool.SELECT:
            return False
        end = open_end_under(editor, pointing) if self.tool is BenchTool.DRAW else None
        is_shaping = self.tool is BenchTool.BLOCK or (self.tool is BenchTool.DRAW and not (aim or end))
        if is_shaping and not pointing.is_on_sheet and self.press(pointing):
            self.drag(pointing)
            self._pressed = None
            return True
        face = aim and (aim.nearest_rim if self.tool is BenchTool.DRAW else aim.face)
        last, self._tapped = (
            self._tapped,
            (self.tool, editor.build, (end and end.nearest_rim) or face or self.column_under(pointing)),
        )
        if aim and self.tool is BenchTool.MOVE:
            editor.point(aim.face)
        return self._tapped != last

    def press(self, pointing: PointerHit) -> bool:
        """True if a drag from here is the tool's, and not the camera's."""
        if self.gesture:
            return False
        column = self.column_under(pointing)
        if pointing.is_on_sheet or self.tool is BenchTool.BRUSH:
            takes_hold = pointing.aim is not None
        elif self.tool is BenchTool.MOVE:
            on_token = column is not None and self._editor.build.tokens_on(column)
            takes_hold = bool(pointing.aim or on_token) and not self._editor.is_over
        else:
            takes_hold = bool(column or self._beside_the_wall(pointing)) or self.tool is BenchTool.SELECT
        self._pressed = pointing if takes_hold else None
        return takes_hold

    def drag(self, pointing: PointerHit) -> None:
        if self._pressed and not self.gesture:
            pressed, self._pressed = self._pressed, None  # If it cannot begin, it is not tried again.
            before = self._editor.face
            self.gesture, self._pressed = self._begin(pressed), pressed
            self.gesture.cursor_before = before
        if self.gesture and self._pressed:
            self.gesture.follow(pointing)

    def click(self, pointing: PointerHit) -> None:
        editor, aim = self._editor, pointing.aim
        self._pressed = None
        if self.gesture:
            self.finish()
        elif self.tool is BenchTool.DRAW and (end := open_end_under(editor, pointing)):
            self.seams.toggle(end)
        elif not self._go_to(pointing):
            editor.selection = editor.selection if pointing.is_on_sheet else frozenset()
        elif self.tool is BenchTool.SELECT:
            editor.selection = editor.selection ^ {editor.die.number} if aim and editor.die else frozenset()
        elif self.tool is BenchTool.DRAW:
            if aim is None:
                raise KnotDiceError(
                    msg("Drag to draw. A click near the edge of a face joins or cuts it there.")
                )
            self.seams.toggle(aim)
        elif self.tool is BenchTool.BLOCK and not pointing.is_on_sheet:
            self.enter()
            self.finish()
        elif aim and self.tool is BenchTool.BRUSH:
            editor.paint()
        elif not aim and (self.tool is BenchTool.BRUSH or not editor.tokens_at_cursor()):
            editor.add()

    def right_click(self, pointing: PointerHit) -> None:
        editor = self._editor
        if isinstance(self.gesture, Carrying):
            self.gesture.turn()
        elif pointing.aim and not self.gesture:
            editor.point(pointing.aim.face)
            editor.turn()
        elif not self.gesture:
            editor.load(turned(editor.glyph))

    def _go_to(self, pointing: PointerHit) -> bool:
        if pointing.aim:
            self._editor.point(pointing.aim.face)
        elif column := self.column_under(pointing):
            self._editor.go(column, 0 if self._editor.build.is_glued else REACH)  # It may be under an arch.
        else:
            return False
        return True

    def _begin(self, pressed: PointerHit) -> Gesture:
        editor, aim = self._editor, pressed.aim
        if self.tool is BenchTool.BRUSH and aim:
            gesture = Painting(editor)
            gesture.paint(aim)
            return gesture
        die = aim and editor.build.die_at(aim.face.position)
        if (
            self.tool is BenchTool.SELECT
            and not (die and die.number in editor.selection)
            and not pressed.is_on_sheet
        ):
            return Boxing(editor, pressed, self._camera, editor.stand)
        if self.tool is BenchTool.DRAW:
            self._go_to_draw(pressed)
            return Drawing(editor)
        self._go_to(pressed)
        if pressed.is_on_sheet:
            return Gesture(editor)
        return Blocking(editor, self.block_height) if self.tool is BenchTool.BLOCK else Carrying(editor)

    def _go_to_draw(self, pressed: PointerHit) -> None:
        """A press on the table is for drawing on the table, whatever was being judged."""
        editor = self._editor
        if not pressed.aim and (place := self._beside_the_wall(pressed)):
            editor.point(OuterFace(place, editor.judged_view))
            return
        if not pressed.aim and editor.judged() is KnotFaces.WALL:
            editor.show_faces(KnotFaces.TOP)
        self._go_to(pressed)
        if is_drawn_flat(editor):
            editor.go(editor.cursor.column)

    def _beside_the_wall(self, pointing: PointerHit) -> Position | None:
        """The free place that is pointed at, if it is next to the wall that is judged."""
        editor = self._editor
        if self.tool is not BenchTool.DRAW or editor.judged() is not KnotFaces.WALL:
            return None
        layer, view = editor.layer(), editor.judged_view
        place = pointing.place_on(OuterFace(editor.cursor, view))
        is_beside = place and place.level >= 0 and cell_seen(place, view) in layer.board.border
        return place if is_beside else None
