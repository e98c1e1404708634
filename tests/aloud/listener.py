"""The game as someone meets it who cannot see: keys go in, and only what is spoken comes out."""

import re

QUIET_SECONDS = 1.5
_STEP = 0.25
_WAYS = {"right": (1, 0), "left": (-1, 0), "down": (0, 1), "up": (0, -1)}
PLACE = r"centre|\d+ (?:right|left)(?:, \d+ (?:up|down))?|\d+ (?:up|down)"
DIE = r"crossing|(?:end-cap|chain|rounded corner|sharp corner|branch), open [a-z ,]+"


def cell_of(place):
    steps = [(int(count), _WAYS[way]) for count, way in re.findall(r"(\d+) (\w+)", place)]
    return (sum(count * x for count, (x, _) in steps), sum(count * y for count, (_, y) in steps))


class Listener:
    def __init__(self, hand):
        self._hand, self._heard = hand, len(hand.voice.said)
        self.transcript = []

    def listen(self, seconds=QUIET_SECONDS):
        """Until the table has been still for so long. Each step is painted, as a frame would be."""
        hand, quiet = self._hand, 0.0
        while quiet <= seconds:
            hand.app.director.paint()
            hand.app.advance(_STEP if seconds else 0.01)
            is_busy = hand.stage.busy or not hand.app.director.is_painted
            quiet = 0.0 if is_busy and seconds else quiet + _STEP
        said, self._heard = hand.voice.said[self._heard :], len(hand.voice.said)
        lines = [line for lines, _ in said for line in lines]
        self.transcript += lines
        return lines

    def press(self, key, seconds=QUIET_SECONDS):
        self._hand.key(key)
        self.transcript.append(f"[{key}]")
        return self.listen(seconds)

    def tap(self, key):
        """With no wait for anything but the answer."""
        return self.press(key, 0)

    def latest(self, pattern):
        """The last line that was just so."""
        return next(filter(None, (re.fullmatch(pattern, line) for line in reversed(self.transcript))))

    def go_to(self, words, key="tab"):
        """Move the focus until it is on them."""
        for _ in range(60):
            if self.transcript[-1].startswith(words):
                return
            self.tap(key)
        raise AssertionError(f"{words!r} was never said: {self.transcript}")

    def aim_at(self, place):
        """The arrows go from one offered space to the next, so a way that leads nowhere new is left."""
        goal, tried = cell_of(place), set()
        while (here := cell_of(self.latest(PLACE)[0])) != goal:
            ways = [way for way in _WAYS if (here, way) not in tried]
            way = max(ways, key=lambda each: sum((goal[at] - here[at]) * _WAYS[each][at] for at in (0, 1)))
            tried.add((here, way))
            self.tap(way)

    def turn_to(self, die):
        for _ in range(4):
            if self.latest(DIE)[0] == die:
                return
            self.tap("r")
        raise AssertionError(f"it never was a {die}: {self.transcript}")
