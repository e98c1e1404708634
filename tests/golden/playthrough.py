"""A recorded game, played again through the keyboard, with a note of all that a player would see and hear."""

from difflib import SequenceMatcher
from unittest.mock import patch

from knotdice.core.cube import shown
from knotdice.engine.record import write_record
from knotdice.games.races import race
from knotdice.games.registry import GAMES, read_match
from knotdice.ui.tags import outlines
from tests.golden.references import FOLDER
from tests.people import KeysPerson, KeysRacers, add_notes, begin, experts, notes_of

_LONGEST = 400
_CHANCE_SOUNDS = {"clack", "rim"}  # Whether these are heard depends on how the dice fall.


def recorded(game_id, remake=False):
    """A record is made once and then kept, so that better computer players leave the references alone."""
    path = FOLDER / "records" / f"{game_id}.json"
    if remake and not path.exists():
        info = GAMES[game_id].info
        seats = next(count for count in info.players if count > 1)
        kinds = ["hard" if info.timed else "medium", *["easy"] * (seats - 1)]
        matches = [GAMES[game_id].new_match(kinds, seed) for seed in range(1, 7)]
        for match in matches:
            # One race for each scheme.
            add_notes(match, experts(*range(seats)) if game_id == "fast-too" else {})
            GAMES[game_id].play_out(match, None if info.timed else _LONGEST)
        won = [match for match in matches if match.outcome and match.outcome.winners and len(match.log) > 9]
        path.write_text(write_record(min(won, key=lambda match: len(match.log))), encoding="utf-8")
    return read_match(path.read_text(encoding="utf-8"))


def _same_warm_up():
    return patch.object(race, "new_seed", lambda: 1)


def _place(at):
    return ",".join(f"{round(each, 2) + 0:g}" for each in at)


class Playthrough:
    def __init__(self, hand, record):
        self.hand, self.record, self.lines = hand, record, []
        self._words, self._things, self._keys = [], set(), []
        self._places = {}
        press = hand.key

        def noting(*keys):
            self._keys += keys
            press(*keys)

        hand.key = noting
        with _same_warm_up():
            kinds = ["human"] * len(record.players)
            self.scene = begin(hand, record.game.info.id, kinds, seed=record.seed, notes=notes_of(record))
        self._note("start")
        if hand.shell.dialogs:
            hand.key("escape")
        self._person = (KeysRacers if record.game.info.timed else KeysPerson)(hand)

    def play_until(self, moves):
        log = self.scene.match.log
        while len(log) < moves:
            event = self.record.log[len(log)]
            with _same_warm_up():
                self._person.repeat_event(event)
            event = log[-1] if self.record.game.info.timed else event  # A last die calls by itself.
            # A race has hundreds of small moves, and the table is noted at those that roll or end a round.
            if not self.record.game.info.timed or event.rolled or not event.state.running:
                self._note(f"seat {event.seat}: {event.move}")

    def finish(self):
        self.play_until(len(self.record.log))
        self.hand.until(lambda: self.scene.ceremony and not self.scene.ceremony.count)
        self._note("end")

    def _check_the_panels(self):
        """Each button keeps its place and shows its whole label, and no label on the table covers a die."""
        hand, ui = self.hand, self.hand.app.director.paint()
        if self.record.game.info.timed and self.scene.result:
            self._places.clear()  # The racers' cards have made way for the panels.
        for control in self.scene.controls.every:
            if control.id.startswith("action "):
                assert self._places.setdefault(control.id, control.rect) == control.rect, control.id
        for action in self.scene.actions() if not hand.shell.dialogs else ():
            assert not (action.primary and action.in_bar) or str(action.label) in ui.words
        for left, top, right, bottom in outlines(hand.stage.layout.dice, hand.camera):
            for tag in ui.tags:
                assert tag.right <= left or right <= tag.x or tag.bottom <= top or bottom <= tag.y

    def _note(self, title):
        hand = self.hand
        if not self.record.game.info.timed:
            hand.settle()
        layout, words = hand.stage.final, hand.words().split()
        self._check_the_panels()
        edits = SequenceMatcher(None, self._words, words, autojunk=False).get_opcodes()
        things = {f"{die.number}{shown(die.orientation)}@{_place(die.at)}" for die in layout.dice}
        things |= {f"token@{_place(token.at)}" for token in layout.tokens}
        kinds = ("dice", "tokens", "ghosts", "marks", "lights", "tags", "grounds")
        notes = {
            "keys": " ".join(self._keys),
            "words": " | ".join(" ".join(words[a:b]) or "-" for kind, _, _, a, b in edits if kind != "equal"),
            "moved": " ".join(sorted(things - self._things)),
            "table": ", ".join(f"{len(getattr(layout, kind))} {kind}" for kind in kinds),
            "sounds": " ".join(sorted(set(hand.sounds) - _CHANCE_SOUNDS)),
        }
        self.lines += [title, *(f"  {name}: {text}" for name, text in notes.items() if text)]
        self._words, self._things, self._keys = words, things, []
        hand.sounds.clear()
