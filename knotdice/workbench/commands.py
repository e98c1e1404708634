"""What can be done at the bench, and what is said of it."""

from collections.abc import Callable, Sequence
from functools import partial

from knotdice.core.board import Board
from knotdice.core.cube import FRONT, TOP
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import Face, turned
from knotdice.core.knot_faces import KnotFaces, Layer
from knotdice.core.messages import Message, Text, msg, msg_n, sentences
from knotdice.core.nouns import dice
from knotdice.core.solid import OuterFace, Rim
from knotdice.engine.clock import Clock
from knotdice.stage.world import World
from knotdice.table.surface import FLAT_PITCH, UPRIGHT_PITCH
from knotdice.ui.bindings.in_force import key_of
from knotdice.ui.controls import ARROWS, Choice
from knotdice.ui.dialogs import BACK, AskText, Choices
from knotdice.ui.shell import Shell
from knotdice.workbench.analysis import OutsideAnalysis
from knotdice.workbench.challenges import BenchChallenge
from knotdice.workbench.clump import Clump
from knotdice.workbench.editor import Editor, is_stacked
from knotdice.workbench.files import BenchFiles
from knotdice.workbench.finishing.closing import ClosingProblem
from knotdice.workbench.finishing.finisher import Finisher, Offer
from knotdice.workbench.finishing.wrapping import WrapProblem
from knotdice.workbench.gestures import CarryingPattern
from knotdice.workbench.mirrors import NO_MIRRORS
from knotdice.workbench.patterns.dialog import MakePattern, PatternOrder
from knotdice.workbench.picture import BenchPicture
from knotdice.workbench.pointing import PointerHit
from knotdice.workbench.portrait import COLOURS, angle_for
from knotdice.workbench.shaping import check_room, oriented
from knotdice.workbench.tools import BenchTool, BenchTools
from knotdice.workbench.weaving.fitting import Fitting
from knotdice.workbench.weaving.joins import InTheWayError
from knotdice.workbench.weaving.sighting import angle_on, is_in_sight

_AT_ONCE = 0.045  # An answer that comes this soon is shown in the frame of the press.
_MOMENT = 9.0
ADD_TOKEN = {
    "yellow": msg("Add a yellow token"),
    "blue": msg("Add a blue token"),
    "white": msg("Add a white token"),
    "black": msg("Add a black token"),
}


def _raise(error: Exception) -> None:
    raise error


class Commands:
    """The bench's commands, and the note or refusal that the last one left."""

    def __init__(
        self,
        shell: Shell,
        world: World,
        clock: Clock,
        editor: Editor,
        picture: BenchPicture,
        files: BenchFiles,
    ) -> None:
        self.tools = BenchTools(editor, world.camera)
        self.fitting = Fitting(editor)
        self.finisher = Finisher(
            shell.jobs, partial(self.attempt, self._take_offer), partial(self.attempt, _raise)
        )
        self.pointing: PointerHit | None = None  # None while the pointer is off the table, or the keys lead.
        self.refusal: Text = ""
        self.note: Text = ""
        self.in_one_loop = False
        self._shell, self._world, self._editor = shell, world, editor
        self._picture, self._files = picture, files
        self._order = PatternOrder()
        self._moment = clock.timer()
        self._clash: Sequence[Rim] = ()  # The last that was gone to.

    def do(self, act: Callable[..., object], *arguments: object) -> None:
        """In place of whatever is under way."""
        self.tools.cancel()
        self.finisher.stop()
        self.attempt(act, *arguments)

    def attempt(self, act: Callable[..., object], *arguments: object) -> None:
        """Everything that changes the bench comes through here."""
        editor, picture = self._editor, self._picture
        before, was_finished, was_over = editor.build, picture.analysis.is_finished, editor.is_over
        was_blocking = self.tools.tool is BenchTool.BLOCK
        is_travel = act in (editor.undo, editor.redo)
        self.refusal = self.note = self.tools.seams.note = ""
        picture.in_the_way = frozenset()
        self.end_moment()
        try:
            act(*arguments)
        except KnotDiceError as error:
            self.refusal = error.message
            if isinstance(error, InTheWayError):
                picture.in_the_way = error.dice
        picture.draft = self.tools.gesture.draft if self.tools.gesture else None
        picture.hides_marks |= editor.is_over != was_over
        picture.shows_cords &= bool(editor.build.dice)
        if editor.build is not before or self.tools.gesture:
            self.finisher.stop()
        if editor.build.supply > before.supply and editor.build.dice > before.supply and not is_travel:
            grown = msg("The supply has grown to {dice}.", dice=dice(editor.build.supply))
            self.note = sentences(self.note, grown)
        # Two dice may be wrapped by luck as they are stacked, and then the camera should not go off.
        is_turned = editor.build is not before and editor.build.places.keys() == before.places.keys()
        if is_turned and not (was_finished or is_travel) and picture.way is KnotFaces.OUTSIDE:
            self.celebrate()
        if self.tools.seams.note:
            self.note = sentences(self.tools.seams.note, self.note)
        if editor.build is not before and (met := self._files.check_challenge()):
            self.note = msg("You have made it: {title}. That earns a star.", title=met.title)
            self._show_what_was_made()
        # A first block is shown from a corner, since from above it would look like a carpet.
        if was_blocking and is_stacked(editor.build) and not is_stacked(before):
            picture.angle = angle_for(editor.build, editor.layer() if picture.way is KnotFaces.WALL else None)
        self._files.keep()

    def celebrate(self) -> None:
        """Light runs round a finished knot, and a wrapped solid goes round on the turntable."""
        analysis = self._picture.analysis
        if not analysis.is_finished or self._picture.is_celebrating or self._editor.build.dice < 2:
            return
        is_solid = isinstance(analysis, OutsideAnalysis)
        self.note = self.note or self._verdict()
        self._picture.is_celebrating = True
        if is_solid and not self._shell.settings.reduced_motion:
            self._world.camera.go_round(_MOMENT - 0.2)
        self._moment.start(_MOMENT if is_solid else _MOMENT / 2, self.end_moment)
        self._shell.sound("chime" if is_solid else "close")

    def _show_what_was_made(self) -> None:
        if not self._picture.analysis.is_finished:
            self._editor.judge_as_it_is_meant()
        if not self._picture.analysis.is_finished:
            self._editor.show_faces(KnotFaces.OUTSIDE)
        self.celebrate()

    @property
    def challenge(self) -> BenchChallenge | None:
        return self._files.challenge

    @property
    def challenge_made(self) -> BenchChallenge | None:
        return self._files.challenge_made

    def end_moment(self) -> None:
        if self._picture.is_celebrating:
            self._picture.is_celebrating = False
            self._world.camera.turn_back()
            self._moment.cancel()

    def take_hold(self) -> None:
        """The pointer is pressed on the table, which must stay where it is."""
        self._world.camera.turntable &= not self._picture.is_celebrating
        self.end_moment()

    @property
    def are_clashes_hidden(self) -> bool:
        """There are some, and no cross can be seen."""
        picture, eye = self._picture, self._world.camera.eye
        clashes, dice, stand = picture.analysis.clashes, self._editor.in_sight(), picture.stand
        if not clashes or picture.sheet or picture.shows_cords:
            return False
        return not any(is_in_sight(rim, stand, dice, eye) for clash in clashes for rim in clash)

    def go_to_clash(self) -> None:
        """The next after the last that was gone to. The cursor and the camera both go."""
        editor, camera, clashes = self._editor, self._world.camera, self._picture.analysis.clashes
        if not clashes:
            raise KnotDiceError(msg("There is no clash."))
        at = (clashes.index(self._clash) + 1) % len(clashes) if self._clash in clashes else 0
        self._clash, self.pointing = clashes[at], None

        def looks_down(rim: Rim) -> bool:
            return editor.stand.direction(rim[0].view.normal)[1] < 0

        rim = min(self._clash, key=looks_down)
        if looks_down(rim):
            self.turn_over()
        if rim[0].position not in editor.in_sight():
            editor.toggle_cut()
        editor.point(rim[0])
        if angle := angle_on(rim, editor.stand, editor.in_sight(), camera.heading):
            camera.look_from(*angle)
        self.note = msg("Clash {number} of {total} is at the cursor.", number=at + 1, total=len(clashes))

    def try_ways(self, by: int) -> None:
        """Of the die that is pointed at."""
        self.do(self.at_pointer, partial(self.fitting.step, by))

    def load_brush(self, glyph: str) -> None:
        self._editor.load(glyph)
        self.tools.take(BenchTool.BRUSH)

    def toggle_one_loop(self) -> None:
        self.in_one_loop = not self.in_one_loop

    def ask_supply(self) -> None:
        text = msg(
            "One set is 18 dice and two are 36. Any number up to {most} will do.",
            most=self._editor.build.most_dice,
        )
        accept = partial(self.do, self._editor.set_supply)
        self._shell.open(
            AskText(self._shell, msg("How many dice?"), text, str(self._editor.build.supply), accept, 6)
        )

    def at_pointer(self, act: Callable[[], object]) -> None:
        """The face that is pointed at comes before the cursor's."""
        if self.pointing and self.pointing.aim:
            self._editor.point(self.pointing.aim.face)
        act()

    def aim(self, pointing: PointerHit) -> bool:
        """As `BenchTools.aim`. A tap that is refused does no more."""
        self.pointing, has_aimed = pointing, True

        def aim() -> None:
            nonlocal has_aimed
            has_aimed = self.tools.aim(pointing)

        self.attempt(aim)
        return has_aimed

    def by_keys(self, act: Callable[[], object]) -> None:
        self.pointing = None
        act()

    @property
    def _holds_a_new_die(self) -> bool:
        """The brush's ghost is under the pointer, so that is what the player means."""
        pointing, editor = self.pointing, self._editor
        shows_ghost = self.tools.tool in (BenchTool.MOVE, BenchTool.BRUSH) and not editor.is_over
        return bool(shows_ghost and pointing and not pointing.aim and pointing.column())

    def enter(self) -> None:
        self.at_pointer(partial(self.by_keys, self.tools.enter))

    def step(self, key: str) -> None:
        editor, gesture, self.pointing = self._editor, self.tools.gesture, None
        across, down = next(way for way in ARROWS.values() if self._world.as_seen(way) == ARROWS[key])
        if gesture:
            gesture.step((across, down), ARROWS[key])
        else:
            editor.step(across, down)

    def climb(self, by: int) -> None:
        editor, self.pointing = self._editor, None
        editor.climb(-by if editor.is_over else by)

    def roll(self) -> None:
        if self._editor.die is None:
            self._editor.add()
            self._world.stage.show(self._picture.layout(None, None, False))
        self._editor.roll()

    def turn(self) -> None:
        editor = self._editor
        if editor.selection:
            editor.turn_selection()
        elif editor.die and not self._holds_a_new_die:
            editor.turn()
        else:
            editor.load(turned(editor.glyph))

    def choose_face(self, face: Face) -> None:
        self.at_pointer(partial(self._editor.choose_face, face, not self._holds_a_new_die))

    def select_all(self) -> None:
        self._editor.select_all()
        self.tools.take(BenchTool.SELECT)

    def let_go(self, was_looking: bool) -> None:
        if not was_looking:
            self._editor.selection = frozenset()

    def copy(self) -> None:
        self._editor.clipboard = clump = self._editor.clump()
        self.note = msg("Copied {dice}.", dice=dice(len(clump.dice)))

    def cut(self) -> None:
        self._editor.check_upright()
        self._editor.clipboard = clump = self._editor.clump()
        self._editor.selection = clump.numbers
        self._editor.remove()
        self.note = msg("Cut {dice}.", dice=dice(len(clump.dice)))

    def paste(self) -> None:
        self.tools.paste()
        if self.pointing and self.tools.gesture:
            self.tools.gesture.follow(self.pointing)

    def next_mirrors(self) -> None:
        self._editor.next_mirrors()
        if (mirrors := self._editor.mirrors) != NO_MIRRORS:
            if None in mirrors:
                where = msg("What you make is mirrored in the gold line.")
            else:
                where = msg("What you make is mirrored in both gold lines.")
            self.note = sentences(where, msg("{key} moves the mirror to the pointer.", key=key_of("shift+a")))

    def toggle_glue(self) -> None:
        before = self._editor.build
        self._editor.toggle_glue()
        if not before.is_glued:
            self.note = msg("Glue is on. Block builds out from any face, and a die needs nothing under it.")
        elif fallen := sum(self._editor.build.die_at(at) != die for at, die in before):
            self.note = msg_n(
                "Without glue, {count} die has fallen. Undo puts it back.",
                "Without glue, {count} dice have fallen. Undo puts them back.",
                fallen,
            )

    def show_tokens(self) -> None:
        editor = self._editor
        choices = [
            Choice(f"{colour} token", ADD_TOKEN[colour], partial(self.do, editor.add_token, colour))
            for colour in COLOURS
        ]
        faces, note = (
            self._picture.analysis.faces,
            msg("A token goes on the cursor's place, and {key} flips it.", key=key_of("e")),
        )
        if isinstance(faces, Layer):
            title = msg("Score: {number}", number=faces.board.score)
            how = msg("Each complete design scores its dice, less its longest side.")
            self._shell.open(Choices(self._shell, title, [BACK, *choices], sentences(how, note)))
        else:
            self._shell.open(Choices(self._shell, msg("Tokens"), [BACK, *choices], note))

    def ask_pattern(self) -> None:
        editor = self._editor
        editor.check_upright()
        self._check_no_challenge()

        def check(more: int) -> None:
            check_room(editor.build, editor.build.dice + more)

        make = partial(self.do, self._make_pattern)
        self._shell.open(MakePattern(self._shell, self._order, editor.corner, check, make))

    def _make_pattern(self, board: Board) -> None:
        """On an empty table it goes in the middle. Otherwise the player finds it a place."""
        editor, stands = self._editor, self._order.stands
        clump = Clump.laid_out(board, stands, editor.new_number)
        build = editor.build.glued(editor.build.is_glued or clump.hangs)
        if build is not editor.build:
            self.note = msg("Glue is on, to hold it up.")
        view, self.pointing = FRONT if stands else TOP, None
        if build.dice:
            editor.change(build)
            self.tools.bring(CarryingPattern(editor, clump, view, self._order.may_surround))
        else:
            editor.change(clump.set_down(build))
            editor.point(OuterFace(min(clump.dice), view))
            editor.show_faces(KnotFaces.WALL if stands else KnotFaces.TOP)
            self._files.title = ""
        self._picture.angle = (0.0, UPRIGHT_PITCH if stands else FLAT_PITCH)
        self._world.camera.look_from(*self._picture.angle)

    def toggle_cords(self) -> None:
        if not (self._editor.build.dice or self._picture.shows_cords):
            raise KnotDiceError(msg("There are no cords to show yet."))
        self._picture.shows_cords ^= True
        if self._picture.shows_cords and not self._picture.colours_loops:
            self._picture.toggle_colours()

    def place_mirrors(self) -> None:
        if column := (self.pointing and self.tools.column_under(self.pointing)):
            self._editor.go(column)
        self._editor.place_mirrors()

    def turn_over(self) -> None:
        self._editor.turn_over()
        if self.tools.tool is BenchTool.BLOCK:
            self.tools.take(BenchTool.MOVE)

    def unfold(self) -> None:
        picture = self._picture
        if not (self._editor.build.dice or picture.is_unfolded):
            raise KnotDiceError(msg("There is nothing to unfold."))
        picture.is_unfolded ^= True
        if picture.is_unfolded:
            self._editor.show_faces(KnotFaces.OUTSIDE)

    def finish(self) -> None:
        self.do(self._start_finishing)
        self.finisher.job.collect(_AT_ONCE)

    def _start_finishing(self) -> None:
        editor, build = self._editor, self._editor.build
        self._check_no_challenge()
        if not build.dice:
            raise KnotDiceError(
                msg("Lay some dice first, any way up. This turns them until the knot closes.")
            )
        if editor.judged() is KnotFaces.OUTSIDE:
            self.finisher.start(WrapProblem(build, self.in_one_loop))
        elif (layer := editor.layer()).board:
            self.finisher.start(ClosingProblem(build, layer, self.in_one_loop, editor.corner, editor.mirrors))
        else:
            raise KnotDiceError(
                msg("There are no dice in the cursor's layer. Click a die of the one to close.")
            )

    def _check_no_challenge(self) -> None:
        if self.challenge:
            raise KnotDiceError(msg("A challenge is made by hand. Give it up in the panel to have help."))

    def _take_offer(self, offer: Offer) -> None:
        editor = self._editor
        before = editor.build.dice
        editor.change(oriented(editor.build, offer.way.orientations, editor.numbering()))
        if offer.total:
            more = msg_n(
                "You have seen the {count} way, so it starts again.",
                "You have seen all {count} ways, so they start again.",
                offer.total,
            )
        else:
            more = msg("{key} offers another.", key=key_of("q"))
        verdict: Text = self._verdict(editor.build.dice - before)
        if editor.mirrors != NO_MIRRORS and editor.judged() is KnotFaces.OUTSIDE:
            verdict = sentences(
                verdict, msg("No wrapping can keep to the mirror, as a die has no mirror image.")
            )
        self.note = sentences(verdict, more)
        self.celebrate()

    def _verdict(self, added: int = 0) -> Message:
        """Dice are only ever added to close a layer."""
        analysis = self._picture.analysis
        loops = len(analysis.loops)
        if isinstance(analysis, OutsideAnalysis):
            return msg_n("Wrapped in one single loop.", "Wrapped in {count} loops.", loops)
        if not added:
            return msg_n("Closed in one single loop.", "Closed in {count} loops.", loops)
        more = msg_n("{count} more die", "{count} more dice", added)
        return msg_n(
            "Closed in one single loop, with {more}.",
            "Closed in {count} loops, with {more}.",
            loops,
            more=more,
        )
