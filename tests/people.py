"""People who make any move of any game through the app's input events: by mouse, by keys or by taps."""

from collections import deque
from functools import partial

from stagehand import Stagehand

from knotdice.bots.questions import SeatView
from knotdice.core.faces import FACE_OF, OPEN_SIDES, Face
from knotdice.core.notation import from_rows
from knotdice.engine.help import Help
from knotdice.engine.match import Match, Player
from knotdice.engine.moves import Pass, Place, Reroll, Roll
from knotdice.engine.notes import read_setup, read_writing, write_notes
from knotdice.engine.pushing import Push
from knotdice.games.coillte.rules import Chase, Corner, Step
from knotdice.games.distance.rules import Travel
from knotdice.games.illumination.campaign import Close
from knotdice.games.illumination.rules import Discard
from knotdice.games.minarets.rules import AddToBuilding
from knotdice.games.races import controls
from knotdice.games.races.planning.routes import PlannedDie, Reach
from knotdice.games.races.race import RacePhase
from knotdice.games.races.racer import ROLL, Press
from knotdice.games.races.rivals import Rival, walk
from knotdice.games.races.rules import Call, Deal, Slide, Start, TakeBack, Turn
from knotdice.games.races.standard import StandardRacer
from knotdice.games.races.ways import Way
from knotdice.games.registry import GAMES, spec_of
from knotdice.games.snakes.rules import RollAgain
from knotdice.games.story.rules import RollDice
from knotdice.games.yarn.rules import STEPS_UP, StepUp
from knotdice.table.surface import Surface
from knotdice.table.tools.placing import Placing
from knotdice.ui.controls import ARROWS, neighbour
from knotdice.ui.dialogs import Question

# Dice that make a knot of sixteen, in order, and two to spare.
KNOT = [*from_rows(["╭┬┬╮", "├┼┼┤", "├┼┼┤", "╰┴┴╯"]).items(), (None, "┼"), (None, "┼")]
_RACE_PRESSES = {
    Call: Press.CALL,
    Turn: Press.TURN,
    Slide: Press.GRAB,
    Reroll: Press.REROLL,
    Roll: ROLL,
    TakeBack: Press.DOWN,
}


def experts(*seats):
    """A record's notes, for a race."""
    return {f"scheme {seat}": "expert" for seat in seats}


def notes_of(match):
    """What it remembers besides its moves, as a record has it."""
    return write_notes(match.writing, match.setups)


def add_notes(match, notes):
    notes = notes_of(match) | dict(notes)
    match.writing = read_writing(notes)
    match.setups = tuple(read_setup(notes, seat, each.help) for seat, each in enumerate(match.setups))


def begin(hand, game_id, kinds=None, options=(), seed=1, source=None, notes=(), level=Help.STANDARD):
    kinds = kinds or ["human"] * GAMES[game_id].info.players[0]
    players = [Player.unnamed(kind, seat) for seat, kind in enumerate(kinds)]
    match = Match(GAMES[game_id].rules.read(len(kinds), options), players, seed, source)
    add_notes(match, notes)
    for seat, player in enumerate(players):
        if player.kind == "human":
            match.change_help(seat, level)
    hand.router.play(match)
    hand.settle()
    return hand.scene


class Person:
    def __init__(self, hand):
        self.hand = hand

    @property
    def scene(self):
        return self.hand.scene

    @property
    def presenter(self):
        return self.scene.presenter

    @property
    def placing(self):
        return next(tool for tool in self.presenter.tools if isinstance(tool, Placing))

    def spot_of(self, move):
        return self.placing.placements.of_move(move).spot

    def make(self, move):
        scene, before = self.scene, len(self.scene.match.log)
        if isinstance(move, Place) and (made := self.grow(move)):
            move = made
        elif isinstance(move, Place | AddToBuilding):
            self.pick(move.die)
            self.place(move)
        elif isinstance(move, Push):
            self.push(move)
        elif isinstance(move, Corner | Step | Chase | Travel):
            self.target(move)
        elif isinstance(move, RollDice):
            self.roll_some(move)
        else:
            if isinstance(move, Discard | Reroll):
                self.pick(move.die)
            self.act(self.key_for(move))
        if isinstance(self.hand.screen, Question):
            self.agree()
        made = scene.match.log[before].move
        # Two children in one space are the same child to a player.
        assert made == move or (isinstance(move, Travel) and made.cell == move.cell)
        if scene.presenter.is_typing:
            self.act("enter")

    def grow(self, move):
        """Add to a snake with one press, if this person does so. Gives the move, which may use a like die."""

    def repeat_event(self, event):
        """Make a move from a record, once the table is ready for it."""
        self.hand.until(lambda: self.scene.live and not self.scene.awaits_stage)
        if self.scene.forced.due == (event.seat, event.move):
            self.hand.until(lambda: self.scene.awaits_stage)
        else:
            self.make(event.move)

    def key_for(self, move):
        if isinstance(move, StepUp):
            return str(STEPS_UP[Face.END_CAP].index(move.glyph) + 1)
        if isinstance(move, Pass) and self.scene.match.game.info.id == "snakes":
            return "left"
        return {Discard: "d", Close: "e", RollAgain: "right"}.get(type(move), "space")

    def roll_some(self, move):
        scene = self.scene
        if scene.state.has_rolled:
            self.act("space")
            return
        self.act("d" if scene.match.game.is_stuck(scene.state) else "space")
        for number in move.dice:
            self.mark(number)
        self.act("space")

    def repeat(self, act, done):
        for _ in range(40):
            if done():
                return
            act()
        raise AssertionError(f"it cannot be reached: {self.hand.words()}")

    def cell_of(self, move):
        return self.presenter.walking.cell_of(move) if isinstance(move, Chase) else move.cell

    def play_out(self, kind="medium", limit=400, each=lambda: None):
        """Play every person's seat as a computer player would, until the result shows."""
        hand, scene = self.hand, self.scene
        for _ in range(limit):
            hand.until(lambda: (scene.live or scene.result) and not (scene.awaits_stage or scene.forced.due))
            hand.settle()
            each()
            if scene.result:
                return scene.result
            self.make(spec_of(scene.match).strategy.choose(kind, SeatView.of(scene.match, scene.seat)))
        raise AssertionError("the game did not end")


class MousePerson(Person):
    def act(self, key):
        self.hand.click_action(next(action.id for action in self.scene.actions() if key in action.keys))

    def agree(self):
        self.hand.click("yes")

    def choose(self, name):
        self.hand.click(name)

    def grow(self, move):
        if self.scene.match.game.info.id != "snakes":
            return None
        seat, sides = self.scene.seat, OPEN_SIDES[move.glyph]
        offered = self.presenter.growing.offered(seat).items()
        way, like = next(each for each in offered if OPEN_SIDES[each[1].glyph] == sides)
        self.hand.click(f"{way.name.lower()} {seat}")
        return like

    def pick(self, number):
        if not (self.placing.picked and self.placing.picked.number == number):
            self.mark(number)

    def mark(self, number):
        x, y, z = next(die.at for die in self.hand.stage.final.dice if die.number == number)
        self.hand.click_at((x, y + 0.5, z))

    def place(self, move):
        spot = self.spot_of(move)
        at = self.placing.boards()[spot.board][0].at(*spot.cell, 0.5)
        self.hand.point_at(at)
        self.repeat(lambda: self.hand.click_at(at, "right"), lambda: self.placing.glyph == move.glyph)
        self.hand.click_at(at)

    def push(self, move):
        if f"face {move.glyph}" in [each.id for each in self.hand.controls()]:
            self.hand.click(f"face {move.glyph}")
        at = Surface().at(*self.presenter.pushing.outside(move.side, move.line), 0.5)
        self.hand.point_at(at)
        self.repeat(
            lambda: self.hand.click_at(at, "right"), lambda: self.presenter.pushing.glyph == move.glyph
        )
        self.hand.click_at(at)

    def target(self, move):
        at = Surface().at(*self.cell_of(move), 0.5)
        if isinstance(move, Travel):
            self.repeat(
                lambda: self.hand.click_at(at, "right"), lambda: self.presenter.travelling.child == move.child
            )
        self.hand.click_at(at)


class Finger:
    """A hand that can only tap: it has no keys, no wheel and no other button, and its pointer never moves."""

    def __init__(self, hand):
        self._hand = hand
        hand.shell.change_settings(two_taps=True)

    def __getattr__(self, name):
        if name in (
            "scene",
            "screen",
            "stage",
            "shell",
            "control",
            "controls",
            "words",
            "until",
            "settle",
            "wait",
        ):
            return getattr(self._hand, name)
        raise AttributeError(f"a finger cannot {name}")

    def tap(self, x, y):
        """In the interface's units."""
        pointer, scale = self._hand.app.pointer, self._hand.display.scale
        pointer.forget_click()
        pointer.press(x * scale, y * scale)
        pointer.release(x * scale, y * scale)

    def click_at(self, world):
        self.until(lambda: not self._hand.camera.moving)
        self.tap(*self._hand.camera.project(world).tolist())

    def click(self, name):
        """With a tap on the scroll bar first, if it is out of sight."""
        control = self.control(name)
        if control.visible and not control.visible.holds(*control.rect.centre):
            scroller, bar = (
                self.screen.controls.scrollers[control.scroller],
                self.control(f"scroll {control.scroller}").rect,
            )
            share = (control.rect.centre[1] - scroller.rect.y + scroller.offset) / scroller.length
            self.tap(bar.centre[0], bar.y + share * bar.height)
        self.tap(*self.control(name).rect.centre)

    click_action = Stagehand.click_action


class TapPerson(MousePerson):
    """Someone at a touch screen, who sees each move on the table before making it."""

    def __init__(self, hand):
        super().__init__(Finger(hand))

    def confirm(self, at, move, aimed, is_aimed_there, turn):
        """One tap aims, unless the table has aimed there already. The bar turns it, and another tap plays."""
        made = len(self.scene.match.log)
        if not is_aimed_there():
            self.hand.click_at(at)
        self.repeat(turn, lambda: aimed() == move)
        assert len(self.scene.match.log) == made
        self.hand.click_at(at)

    def turn(self):
        self.hand.click("action turn")

    def grow(self, move):
        growing = getattr(self.presenter, "growing", None)
        for (seat, way), (x, y) in growing._arrows().items() if growing else ():
            like = growing.offered(seat)[way]
            if seat == self.scene.seat and OPEN_SIDES[like.glyph] == OPEN_SIDES[move.glyph]:
                is_shown = lambda like=like: self.scene.aimed == like  # noqa: E731
                self.confirm(Surface().at(x, y, 0.5), like, lambda: self.scene.aimed, is_shown, self.turn)
                return like
        return None

    def place(self, move):
        spot, placing = self.spot_of(move), self.placing
        at = placing.boards()[spot.board][0].at(*spot.cell, 0.5)
        self.confirm(at, move, lambda: placing.aimed, lambda: placing.spot == spot, self.turn)

    def push(self, move):
        pushing = self.presenter.pushing
        if f"face {move.glyph}" in [each.id for each in self.hand.controls()]:
            self.hand.click(f"face {move.glyph}")
        cell = pushing.outside(move.side, move.line)
        self.confirm(
            Surface().at(*cell, 0.5),
            move,
            lambda: pushing.aimed,
            lambda: pushing.entries.cell == cell,
            self.turn,
        )

    def target(self, move):
        tool, cell = self.presenter.tools[-1], self.cell_of(move)
        if isinstance(move, Travel) and move not in tool.targets.choices[cell]:
            move = tool.targets.choices[cell][0]
        swap = partial(self.hand.click, "action other child")
        self.confirm(
            Surface().at(*cell, 0.5), move, lambda: tool.selection, lambda: tool.targets.cell == cell, swap
        )


class TapRacer:
    """The first seat of a race, at a touch screen. They do what a good rival would."""

    def __init__(self, hand):
        self.hand, self.scene, self.race = Finger(hand), hand.scene, hand.scene.presenter.race

    def race_until(self, is_over):
        hand, race, minds = self.hand, self.race, {}
        for _ in range(3000):
            if is_over():
                return
            if race.phase is RacePhase.WAITING and 0 in race.awaited:
                hand.click("call")
            elif race.phase is RacePhase.RACING and (racer := race.racers.get(0)):
                advice = minds.setdefault(racer, Rival("easy", 1, 0)).advice(
                    racer.mat, racer.cursor, race.now
                )
                if isinstance(advice.task, PlannedDie):
                    self.place(racer, advice.task)
                elif advice.task:
                    self.handle(racer, advice.task)
                elif advice.presses:
                    hand.click(ROLL if advice.presses == [ROLL] else Press.DOWN)
                elif racer.mat.is_tied:
                    hand.click(Press.CALL)
            hand.wait(0.5, 0.5)
        raise AssertionError("the race did not end")

    @property
    def mat_place(self):
        return self.scene.presenter.picture.places(self.scene.state).mats[0]

    def tap_cell(self, cell):
        self.hand.click_at(self.mat_place.surface.at(*cell, 0.5))

    def place(self, racer, step):
        def shown():
            if isinstance(racer, StandardRacer):
                return (racer.held[1], racer.held[0].top)
            return racer.aim(self.race.now)[1][:2]

        placed, (cell, glyph, _) = len(racer.mat.spots), step.way
        self.hand.click_at(self.mat_place.slot(step.waiting.slot))
        if shown()[0] != cell:
            self.tap_cell(cell)
        for _ in range(4):
            if OPEN_SIDES[shown()[1]] != OPEN_SIDES[glyph]:
                self.hand.click("turn")
        assert (shown()[0], OPEN_SIDES[shown()[1]], len(racer.mat.spots)) == (cell, OPEN_SIDES[glyph], placed)
        self.tap_cell(cell)

    def handle(self, racer, task):
        self.tap_cell(task.cell)
        if task.to is None and not task.turns:
            self.hand.click("reroll")
            return
        for _ in range(task.turns % 4 if task.to is None else 0):
            self.hand.click("turn")
        if task.to is not None:
            self.tap_cell(task.to)
            assert racer.held is not None and racer.cursor == task.to
        self.tap_cell(task.to or task.cell)


class KeysPerson(Person):
    def act(self, key):
        self.hand.key(self.presenter.keymap.key(key))

    def agree(self):
        self.hand.key("right", "enter")

    def choose(self, name):
        self.repeat(
            lambda: self.hand.key("tab"),
            lambda: self.hand.control(name).id == self.hand.screen.controls.focus,
        )
        self.hand.key("enter")

    def pick(self, number):
        self.repeat(
            lambda: self.hand.key("tab"), lambda: self.placing.picked and self.placing.picked.number == number
        )

    def mark(self, number):
        self.repeat(lambda: self.hand.key("tab"), lambda: self.presenter.marking.cursor.number == number)
        self.hand.key("enter")

    def steer(self, places, start, goal):
        ways, queue = {start: []}, deque([start])
        while goal not in ways:
            here = queue.popleft()
            for key in ARROWS:
                if (there := neighbour(places, here, key)) not in ways:
                    ways[there] = [*ways[here], key]
                    queue.append(there)
        self.hand.key(*ways[goal])

    def place(self, move):
        placing = self.placing
        self.repeat(lambda: self.hand.key("left"), lambda: placing.spot)
        self.steer(placing.on_screen(), placing.spot, self.spot_of(move))
        self.repeat(lambda: self.act("r"), lambda: placing.glyph == move.glyph)
        self.hand.key("enter")

    def aim(self, targets, cell):
        self.steer({each: self.scene.world.as_seen(each) for each in targets.choices}, targets.cell, cell)

    def push(self, move):
        pushing = self.presenter.pushing
        self.repeat(lambda: self.hand.key("tab"), lambda: FACE_OF[pushing.glyph] is FACE_OF[move.glyph])
        self.repeat(lambda: self.hand.key("r"), lambda: pushing.glyph == move.glyph)
        self.aim(pushing.entries, pushing.outside(move.side, move.line))
        self.repeat(lambda: self.hand.key("r"), lambda: pushing.glyph == move.glyph)  # A Learner's may turn.
        self.hand.key("enter")

    def target(self, move):
        self.aim(self.presenter.tools[-1].targets, self.cell_of(move))
        if isinstance(move, Travel):
            self.repeat(lambda: self.hand.key("r"), lambda: self.presenter.travelling.child == move.child)
        self.hand.key("enter")


class KeysRacers:
    """Everyone in a race, each on their own keys."""

    def __init__(self, hand):
        self.hand, self.scene, self.race = hand, hand.scene, hand.scene.presenter.race

    def press(self, seat, *presses):
        keys = controls.bindings(self.scene.presenter.devices[seat], self.hand.shell.settings)
        self.hand.key(*(keys[press] for press in presses))

    def walk(self, seat, cell):
        racer = self.race.racers[seat]
        self.press(seat, *walk(racer.mat, racer.cursor, cell))

    def place(self, seat, move):
        racer = self.race.racers[seat]
        reach = Reach(racer.mat.knot, racer.mat.tray, racer.mat.goal, racer.cursor)
        step = PlannedDie(racer.mat.in_tray(move.die), Way(move.cell, move.glyph, True))
        self.press(seat, *reach.presses_for(step, reach.stops()))

    def repeat_event(self, event):
        """Make a move from a record, at its time."""
        scene, seat, move, before = self.scene, event.seat, event.move, len(self.scene.match.log)
        if isinstance(move, Start | Deal):
            self.hand.until(lambda: self.race.phase in (RacePhase.WAITING, RacePhase.COUNTDOWN))
            for each in self.race.awaited if self.race.phase is RacePhase.WAITING else ():
                self.press(each, Press.CALL)
            self.hand.until(lambda: self.race.phase is RacePhase.RACING)
            return
        self.hand.app.advance(max(0, event.time - self.race.now) / 1000)
        if isinstance(move, Slide | Turn | Reroll):
            self.walk(seat, scene.state.mats[seat].find(move.die).cell)
        if isinstance(move, Place):
            self.place(seat, move)
        else:
            self.press(seat, _RACE_PRESSES[type(move)])
        if isinstance(move, Slide):
            self.walk(seat, move.cell)
            self.press(seat, Press.GRAB)
        assert scene.match.log[before].move == move
