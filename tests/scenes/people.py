"""People who make any move of any game through the app's input events: one by mouse, and one by keys."""

from collections import deque

from knotdice.bots.players import make_bot
from knotdice.core.faces import FACE_OF, Face
from knotdice.core.notation import from_rows
from knotdice.match.match import Match, Player
from knotdice.match.racer import Press
from knotdice.rules.book import Close
from knotdice.rules.coillte import Chase, Corner, Step
from knotdice.rules.distance import Travel
from knotdice.rules.illumination import Discard
from knotdice.rules.minarets import Build
from knotdice.rules.moves import Pass, Place, Reroll
from knotdice.rules.pushing import Push
from knotdice.rules.race import Call, Slide, Start, Turn
from knotdice.rules.registry import GAMES
from knotdice.rules.snakes import RollAgain
from knotdice.rules.story import RollDice
from knotdice.rules.yarn import STEPS_UP, StepUp
from knotdice.scenes import navigation, race_controls
from knotdice.scenes.dialogs import Question
from knotdice.scenes.placing import spot_of
from knotdice.scenes.race_flow import Phase
from knotdice.scenes.surface import Surface
from knotdice.ui.controls import ARROWS, neighbour

# Dice that make a knot of sixteen, in order, and two to spare.
KNOT = [*from_rows(["╭┬┬╮", "├┼┼┤", "├┼┼┤", "╰┴┴╯"]).items(), (None, "┼"), (None, "┼")]


def begin(hand, game_id, kinds=None, options=(), seed=1, source=None):
    kinds = kinds or ["human"] * GAMES[game_id].info.players[0]
    players = [Player.unnamed(kind, seat) for seat, kind in enumerate(kinds)]
    navigation.play(hand.app, Match(GAMES[game_id](len(kinds), options), players, seed, source))
    hand.settle()
    return hand.app.scene


class Person:
    def __init__(self, hand):
        self.hand = hand

    @property
    def scene(self):
        return self.hand.app.scene

    def make(self, move):
        scene, before = self.scene, len(self.scene.match.log)
        if isinstance(move, Place | Build):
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
        if isinstance(self.hand.app.screen, Question):
            self.agree()
        made = scene.match.log[before].move
        # Two children in one space are the same child to a player.
        assert made == move or (isinstance(move, Travel) and made.cell == move.cell)
        if getattr(scene, "telling", None):
            self.act("enter")

    def repeat_event(self, event):
        """Make a move from a record, once the table is ready for it."""
        self.hand.until(lambda: self.scene.live and not self.scene.awaits_stage)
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
        self.act("d" if scene.game.is_stuck(scene.state) else "space")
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
        return self.scene._cell_of(move) if isinstance(move, Chase) else move.cell

    def play_out(self, kind="medium", limit=400, each=lambda: None):
        """Play every person's seat as a computer player would, until the result shows."""
        hand, scene = self.hand, self.scene
        for _ in range(limit):
            hand.until(lambda: (scene.live or scene.result) and not scene.awaits_stage)
            hand.settle()
            each()
            if scene.result:
                return scene.result
            game, seat = scene.match.game, scene.seat
            self.make(
                make_bot(kind, len(scene.match.log), seat).choose(game, game.seen_by(scene.state, seat), seat)
            )
        raise AssertionError("the game did not end")


class MousePerson(Person):
    def act(self, key):
        self.hand.click(next(action.label for action in self.scene.actions() if key in action.keys))

    def agree(self):
        self.hand.click(self.hand.names()[-1])

    def choose(self, name):
        self.hand.click(name)

    def pick(self, number):
        x, y, z = next(die.at for die in self.hand.app.stage.final.dice if die.number == number)
        self.hand.click_at((x, y + 0.5, z))

    mark = pick

    def place(self, move):
        spot = spot_of(move)
        at = self.scene.boards()[spot.board][0].at(*spot.cell, 0.5)
        self.hand.point_at(at)
        self.repeat(lambda: self.hand.click_at(at, "right"), lambda: self.scene.glyph == move.glyph)
        self.hand.click_at(at)

    def push(self, move):
        if f"face {move.glyph}" in self.hand.names():
            self.hand.click(f"face {move.glyph}")
        at = Surface().at(*self.scene.outside(move.side, move.line), 0.5)
        self.repeat(lambda: self.hand.click_at(at, "right"), lambda: self.scene.glyph_to_push == move.glyph)
        self.hand.click_at(at)

    def target(self, move):
        at = Surface().at(*self.cell_of(move), 0.5)
        if isinstance(move, Travel):
            self.repeat(lambda: self.hand.click_at(at, "right"), lambda: self.scene.child == move.child)
        self.hand.click_at(at)


class KeysPerson(Person):
    def act(self, key):
        self.hand.key(key)

    def agree(self):
        self.hand.key("right", "enter")

    def choose(self, name):
        self.repeat(
            lambda: self.hand.key("tab"),
            lambda: name in self.hand.names() and self.hand.app.screen.controls.focus == name,
        )
        self.hand.key("enter")

    def pick(self, number):
        self.repeat(
            lambda: self.hand.key("tab"), lambda: self.scene.picked and self.scene.picked.number == number
        )

    def mark(self, number):
        self.pick(number)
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
        scene = self.scene
        self.repeat(lambda: self.hand.key("left"), lambda: scene.spot)
        self.steer(scene._on_screen(), scene.spot, spot_of(move))
        self.repeat(lambda: self.hand.key("r"), lambda: scene.glyph == move.glyph)
        self.hand.key("enter")

    def aim(self, targets, cell):
        self.steer({each: self.scene.as_seen(each) for each in targets.choices}, targets.cell, cell)

    def push(self, move):
        scene = self.scene
        self.repeat(lambda: self.hand.key("tab"), lambda: FACE_OF[scene.glyph_to_push] is FACE_OF[move.glyph])
        self.repeat(lambda: self.hand.key("r"), lambda: scene.glyph_to_push == move.glyph)
        self.aim(scene.entries, scene.outside(move.side, move.line))
        self.hand.key("enter")

    def target(self, move):
        self.aim(self.scene.targets, self.cell_of(move))
        if isinstance(move, Travel):
            self.repeat(lambda: self.hand.key("r"), lambda: self.scene.child == move.child)
        self.hand.key("enter")


class KeysRacers:
    """Everyone in a race, each on their own keys."""

    def __init__(self, hand):
        self.hand, self.scene = hand, hand.app.scene

    def press(self, seat, *presses):
        keys = race_controls.bindings(self.scene.devices[seat], self.hand.app.settings)
        self.hand.key(*(keys[press] for press in presses))

    def walk(self, seat, cell):
        racer = self.scene.racers[seat]
        for axis, press in enumerate((Press.RIGHT, Press.DOWN)):
            self.press(seat, *[press] * ((cell[axis] - racer.cursor[axis]) % racer.mat.size[axis]))

    def repeat_event(self, event):
        """Make a move from a record, at its time."""
        scene, seat, move = self.scene, event.seat, event.move
        if isinstance(move, Start):
            self.hand.until(lambda: scene.phase in (Phase.WAITING, Phase.COUNTDOWN))
            for each in sorted(scene.state.racers) if scene.phase is Phase.WAITING else ():
                self.press(each, Press.CALL)
            self.hand.until(lambda: scene.phase is Phase.RACING)
            return
        self.hand.app.advance(max(0, event.time - scene.now) / 1000)
        if not isinstance(move, Call):
            self.walk(seat, scene.state.mats[seat].find(move.die).cell)
        self.press(
            seat, {Call: Press.CALL, Turn: Press.TURN, Slide: Press.GRAB}.get(type(move), Press.REROLL)
        )
        if isinstance(move, Slide):
            self.walk(seat, move.cell)
            self.press(seat, Press.GRAB)
        assert scene.match.log[-1].move == move
