"""Changing any key or button: what is offered, clashes, the way back, and what the screens then say."""

import ast
import json
import re
from pathlib import Path

import messages
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import knotdice
from knotdice.app.key_groups import every_key_group
from knotdice.core.cube import showing
from knotdice.games.registry import GAMES
from knotdice.puzzles import book
from knotdice.puzzles.registry import KINDS
from knotdice.screens.rules_text import read_blocks
from knotdice.store.resources import RULES
from knotdice.store.settings_format import Settings, read_settings, write_settings
from knotdice.ui import widgets
from knotdice.ui.bindings.group import KeyKind
from knotdice.ui.bindings.rebinding import Rebinding, fault_in, objection
from knotdice.ui.controls import Action
from knotdice.ui.screen import Scene
from tests.people import KeysPerson, begin
from tests.puzzles.players import sit_down
from tests.ui.input.offered import keys_not_offered, usual_keys

GROUPS = every_key_group()
BINDINGS = [binding for group in GROUPS for binding in group.bindings]
BY_NAME = [binding for binding in BINDINGS if binding.kind in (KeyKind.NAME, KeyKind.TEXT)]
# A key for each that none has by default.
STRANGE = {binding.id: f"f{number}" for number, binding in enumerate(BY_NAME, 100)}
KEY_NAME = re.compile(
    r"\b(Enter|Esc|Tab\b|Ctrl|Cmd|Shift\+|F\d+|Backspace|Page (Up|Down)|[Pp]ress (Space|Up|Down|Left|Right)"
    r"|(Left|Right|Up|Down) (and|key\b)|with the arrows)"
    r"|(?<![\w'/-])(?<!Letter )(?<!A to )[B-HJ-Z](?![\w'/-])"
)


def rebind(hand, binding_id, *keys):
    hand.router.show_keys(binding_id.split()[0])
    hand.app.director.refresh()
    hand.click(binding_id)
    hand.key(*keys)
    words = hand.words()
    hand.click("done")
    return words


def push(hand, *buttons, pad=0):
    for button in buttons:
        hand.app.keyboard.pad(pad, button, True)
        hand.app.keyboard.pad(pad, button, False)


def verbs(scene):
    return [event.move.verb for event in scene.match.log]


def test_no_two_defaults_clash_and_no_page_covers_a_shared_key():
    rebinding, shared = Rebinding(GROUPS, Settings()), usual_keys()["everywhere"]
    assert len({binding.id for binding in BINDINGS}) == len(BINDINGS)
    assert [each.id for each in BY_NAME if each.group != "everywhere" and each.usual in shared] == []
    assert rebinding.settings() == {"race_keys": [], "keys": {}}


def test_every_key_that_the_source_gives_an_action_is_offered():
    """The tour of screens checks the keys that are worked out, and checks each against its own scene."""
    offered, package, missing, count = usual_keys(), Path(knotdice.__file__).parent, [], 0
    for path in package.rglob("*.py"):
        own = {"games", "camera", "everywhere"}
        if (top := path.relative_to(package).parts[0]) in ("puzzles", "workbench"):
            own = {top, "everywhere"}
        source = path.read_text(encoding="utf-8")
        for call in ast.walk(ast.parse(source)) if re.search(r"[aA]ction\(|offer\(", source) else ():
            name = isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2]
            if name in ("Action", "action", "_action", "offer") and len(call.args) > 2:
                given_keys = getattr(call.args[1], "elts", [call.args[1]])
                for key in " ".join(
                    getattr(each, "value", "") for each in given_keys if isinstance(each, ast.Constant)
                ).split():
                    count += 1
                    missing += [(path.name, key)] * (
                        key != "arrows" and not any(key in offered[each] for each in own)
                    )
    assert missing == [] and count > 200


def test_a_key_that_is_not_offered_is_noticed(hand):
    scene = Scene()
    scene.actions = lambda: [Action("new", ("r", "ctrl+shift+q"), "", print)]
    hand.app.director.go(scene)
    assert list(keys_not_offered(hand)) == ["not offered: 'ctrl+shift+q' for 'new'"]


@pytest.mark.slow
def test_no_message_names_a_key():
    names = ("a key", "a key, spoken")
    spoken = (each for each in messages.extract() if each.id and each.context not in names)
    shown = (each for each in spoken if not each.locations[0][0].startswith("cli"))
    assert [each.id for each in shown if KEY_NAME.search(str(each.id))] == []
    assert all(map(KEY_NAME.search, ("Press E to name it.", "with R or", "press Space.", "Shift+A moves")))


def test_no_page_of_rules_names_a_key_but_by_its_mark_up():
    for path in RULES.glob("*.md"):
        source = path.read_text(encoding="utf-8")
        assert set(re.findall(r"<kbd>(.*?)</kbd>", source.lower())) <= usual_keys()["games"]
        blocks = read_blocks(re.sub(r"<kbd>.*?</kbd>", "", source))
        assert [each.text for each in blocks if each.words and KEY_NAME.search(each.text)] == []


def test_a_new_key_works_is_shown_and_is_remembered_and_the_old_one_is_dead(launch):
    hand = launch()
    hand.router.learn("kells")
    assert "press Space." in hand.words()
    rebind(hand, "everywhere space", "lctrl", "ctrl+i")
    assert "press Ctrl+I." in hand.words() and "Space" not in hand.words()
    assert hand.shell.all_is_saved
    hand = launch()
    scene = begin(hand, "kells")
    hand.key("space")
    assert verbs(scene) == [] and "Ctrl+I Roll" in hand.words()
    hand.key("ctrl+i", "f2")
    assert verbs(scene) == ["draw"]


@pytest.mark.slow
def test_the_rules_show_the_key_in_force_from_any_screen(hand):
    hand.router.workbench()
    rebind(hand, "games x", "f10")
    hand.router.show_rules("book")
    hand.key(*["pagedown"] * 9)
    assert "press F10 to export" in hand.words()


def test_a_clash_is_named_and_a_second_press_swaps_the_two(hand):
    scene = begin(hand, "kells")
    assert "D is already “Discard” in “Games”. Press it again" in rebind(hand, "games q", "d")
    assert "I is already “Orbit up” in “Camera”" in rebind(hand, "games q", "d", "i")
    assert hand.shell.settings.keys == {}
    rebind(hand, "games q", "d", "d")
    assert hand.shell.settings.keys == {"games q": "d", "games d": "q"}
    hand.key("space", "tab", "q")
    assert verbs(scene) == ["draw", "discard"]


def test_two_screens_may_share_a_key_and_a_puzzle_keeps_one_that_covers_the_camera_s(hand):
    hand.router.to_menu()
    for binding_id, key in (("games d", "f4"), ("workbench d", "f4"), ("camera a", "f12")):
        rebind(hand, binding_id, key)
    sit_down(hand, book.row("mend", 1)[0])
    keys = {action.id: action.shown_key for action in hand.scene.actions()}
    assert (keys["tip left"], keys["tip right"], keys["frame"]) == ("a", "d", "f12")


@settings(max_examples=10, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(st.sampled_from(BINDINGS), st.randoms(use_true_random=True)), max_size=12),
    st.sampled_from(GROUPS),
)
def test_no_run_of_swaps_and_restorings_leaves_a_clash(changes, restored):
    rebinding = Rebinding(GROUPS, Settings())
    for binding, luck in changes:
        key = luck.choice([each.usual for each in BINDINGS if each.kind is binding.kind])
        rebinding.keys |= (not objection(binding, key, key) and rebinding.swapped(binding, key)) or {}
    for bindings in ((), restored.bindings):
        rebinding.restore(bindings)
        read, problems = read_settings(write_settings(Settings(**rebinding.settings())))
        assert (Rebinding(GROUPS, read).keys, problems, fault_in(GROUPS, read)) == (rebinding.keys, [], "")
    assert all(rebinding.keys[each] == each.usual for each in restored.bindings)


def test_with_every_key_changed_the_usual_ones_still_lead_back_to_the_defaults(hand):
    hand.shell.change_settings(keys=STRANGE | {"everywhere f2": "enter", "pad a": "b", "pad b": "a"})
    begin(hand, "kells")
    hand.key("escape")
    for name in ("settings", "keys", "defaults", "every page"):
        for _ in range(60):
            if hand.control(name).id != hand.screen.controls.focus:
                hand.key("shift+tab")
        hand.key("enter")
    assert hand.shell.settings.keys == {}


def test_pausing_takes_another_key_and_esc_still_pauses(hand):
    begin(hand, "kells")
    rebind(hand, "everywhere escape", "f12")
    for key in ("f12", "escape"):
        hand.key(key)
        assert "Paused" in hand.words()
        hand.key(key)
    rebind(hand, "games d", "escape")
    rebind(hand, "everywhere escape", "escape")
    assert hand.shell.settings.keys == {}


class OwnKeysHand:
    """It presses each key's replacement."""

    def __init__(self, hand):
        self._hand = hand

    def __getattr__(self, name):
        return getattr(self._hand, name)

    def key(self, *keys):
        groups = ("everywhere", self._hand.scene.key_group)
        self._hand.key(
            *(next(filter(None, (STRANGE.get(f"{each} {key}") for each in groups))) for key in keys)
        )


@pytest.mark.slow
@pytest.mark.parametrize("game_id", ["kells", "story"])
def test_a_game_is_played_with_every_key_changed(hand, game_id):
    hand.shell.change_settings(keys=STRANGE)
    begin(hand, game_id, seed=5)
    hand.close_dialogs()
    assert KeysPerson(OwnKeysHand(hand)).play_out("easy")


@pytest.mark.slow
def test_no_cap_shows_a_usual_key_once_all_have_changed(hand, monkeypatch):
    caps, paint = set(), widgets.key_cap
    monkeypatch.setattr(widgets, "key_cap", lambda ui, key, *rest: caps.add(key) or paint(ui, key, *rest))
    hand.shell.change_settings(keys=STRANGE)
    turns = [game_id for game_id, spec in GAMES.items() if not spec.info.timed and game_id != "snakes"]
    for go in (
        *(lambda game_id=game_id: begin(hand, game_id) for game_id in turns),
        *(lambda kind=kind: sit_down(hand, book.row(kind, 1)[0]) for kind in KINDS),
        hand.router.workbench,
    ):
        go()
        hand.close_dialogs()
        for action_id in ("list actions", "back", "rules", "back"):
            hand.act(action_id)
            hand.words()
    assert len(caps) > 100 and {key for cap in caps for key in cap.split()} <= set(STRANGE.values())


def test_the_story_takes_signs_by_their_text_and_keeps_its_letters_for_writing(hand):
    hand.router.to_menu()
    assert "Every letter writes" in rebind(hand, "story /", "k")
    hand.router.show_keys("story")
    hand.click("story /")
    hand.app.keyboard.press("shift+3", "3")
    hand.app.keyboard.type("#")
    hand.app.keyboard.release("3")
    hand.click("done")
    rebind(hand, "everywhere tab", "shift+h")
    assert hand.shell.settings.keys == {"story /": "#", "everywhere tab": "shift+h"}
    scene = begin(hand, "story", seed=2)
    hand.key("escape", "tab")
    before = scene.presenter.placing.glyph
    hand.key("#")
    assert scene.presenter.placing.glyph != before and "Tab" in hand.words()


def test_a_racer_keeps_their_key_and_the_usual_one_stands_in(hand):
    hand.shell.change_settings(keys={"everywhere escape": "w", "everywhere f2": "f12"})
    scene = begin(hand, "fast", ["human", "human"])
    keys = {action.id: action.shown_key for action in scene.actions()}
    assert (keys["pause"], keys["list actions"]) == ("escape", "f12")


def test_each_person_in_snakes_has_keys_and_buttons_that_can_change(hand):
    hand.router.to_menu()
    assert "N is already “Go right”" in rebind(hand, "snakes 1 straight", "n")
    rebind(hand, "snakes 1 straight", "insert")
    hand.shell.change_settings(keys=hand.shell.settings.keys | {"snakes pad straight": "y"})
    hand.shell.pads = {0, 1}
    scene = begin(hand, "snakes", ["human"] * 2, source=lambda *_: showing("│"))
    hand.key("space")
    hand.settle()
    assert "Insert" in hand.words()
    hand.key("[", "insert")
    push(hand, "up", "y")
    assert [event.seat for event in scene.match.log[1:]] == [1, 0]


def test_a_gamepad_changes_its_own_buttons_and_start_always_pauses(hand):
    scene = begin(hand, "kells")
    hand.router.show_keys("pad")
    hand.click("pad y")
    push(hand, "start")
    assert "The game needs Start" in hand.words()
    push(hand, "b", "b", "start")
    assert hand.shell.settings.keys == {"pad y": "b", "pad b": "y"} and not hand.shell.dialogs
    push(hand, "b", "back")
    assert verbs(scene) == ["draw"] and "Esc" not in hand.words() and "Start Pause" in hand.words()


def test_a_racer_s_buttons_change(hand):
    hand.router.to_menu()
    hand.router.show_keys("races")
    hand.click("races pad call")
    push(hand, "rightstick")
    hand.shell.pads = {0}
    scene = begin(hand, "fast", ["human", "human"], notes={"controls 0": "pad0"})
    assert "R3 to start" in hand.words()
    push(hand, "rightstick")
    assert list(scene.presenter.race.ready) == [0]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"games d": "q"}, "“games d” cannot"),
        ({"games dee": "f4"}, "“games dee” cannot"),
        ({"games d": 7}, "must be text"),
    ],
)
def test_keys_that_were_written_wrongly_by_hand_are_reported(launch, home, keys, said):
    home.mkdir()
    (home / "settings.json").write_text(
        json.dumps({"format": "knotdice-settings", "version": 2, "keys": keys})
    )
    assert said in " ".join(launch().shell.notices.on_show)


def test_the_camera_s_speed_scales_its_keys_and_a_drag(hand):
    def turned(speed):
        hand.shell.change_settings(camera_speed=speed)
        begin(hand, "kells")
        hand.key("l")
        by_key = hand.camera.heading
        hand.app.pointer.press(300, 200)
        hand.app.pointer.move(340, 200)
        hand.app.pointer.release(340, 200)
        return (by_key, hand.camera.heading - by_key)

    assert turned(100) == pytest.approx((0.11, -0.26), abs=0.01)
    assert turned(50) == pytest.approx((0.055, -0.13), abs=0.01)
