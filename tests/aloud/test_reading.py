"""What is said, and when."""

import re
import subprocess
import sys

import every_screen
import pytest

from knotdice.core.spoken import turned_face
from knotdice.engine.match import Help
from knotdice.games.registry import GAMES
from knotdice.ui.aloud.page import ReadPage
from knotdice.ui.text.key_words import key_and_use
from tests.aloud.listener import Listener, cell_of
from tests.app.desktop import ROOT
from tests.people import begin


@pytest.fixture
def ear(hand):
    hand.router.to_menu()
    ear = Listener(hand)
    ear.tap("f7")
    return ear


def test_one_key_turns_it_on_and_off_and_it_is_remembered(launch):
    hand = launch()
    hand.router.to_menu()
    ear = Listener(hand)
    assert ear.tap("tab") == ear.tap("f8") == []
    assert ear.tap("f7")[0] == "Read aloud is on. F8 repeats, F9 describes the table, and F7 turns it off."
    hand.app.keeper.flush()
    again = launch()
    again.router.to_menu()
    assert "Knot Dice" in Listener(again).listen(0.1)
    assert ear.tap("f7") == ["Read aloud is off."]
    assert ear.tap("tab") == []


def test_the_focus_is_read_with_its_name_and_its_state(hand, ear):
    ear.go_to("Settings", "shift+tab")
    assert ear.tap("enter")[0] == "Settings"
    assert ear.tap("down") == ["Volume: 70%, adjustable"]
    assert ear.tap("right") == ["Volume: 80%, adjustable"]
    ear.go_to("Mute: off")
    assert ear.tap("enter") == ["Mute: on"]


def test_it_goes_on_in_the_language_that_is_chosen(hand, ear):
    begin(hand, "kells")
    ear.listen()
    hand.shell.change_settings(language="fr")
    hand.app.director.refresh()
    banner = ear.listen()
    assert banner and "Roll a die from the pool." not in banner
    assert banner[-2] in hand.words()


def test_a_child_hears_the_button_that_they_point_at(hand, ear):
    x, y = hand.control("First lesson").rect.centre
    hand.app.pointer.move(x * hand.display.scale, y * hand.display.scale)
    assert ear.listen(0.1) == ["First lesson"]


def test_a_key_that_can_be_changed_is_read_with_its_use(hand, ear):
    hand.router.show_keys("everywhere")
    hand.app.director.refresh()
    ear.listen(0.1)
    ear.go_to("R: Turn")
    assert ear.tap("enter")[0].startswith("Press the new key.")
    assert ear.tap("f4")[-1] == "F4: Turn, Key"


def test_typing_is_echoed(hand, ear):
    hand.click("Who's here?")
    assert "text field, empty" in ear.listen(0.1)[-1]
    assert [ear.tap(key) for key in ("a", "n", "backspace")] == [["a"], ["n"], ["Deleted n"]]


def test_a_computers_move_is_told_with_its_place_and_waits_its_turn(hand, ear):
    match = begin(hand, "kells", ["human", "easy"]).match
    for key in ("space", "2"):
        ear.press(key)
    before = len(hand.voice.said)
    lines = ear.press("enter")
    assert [cuts_in for _, cuts_in in hand.voice.said[before:]].count(True) == 1
    move, name = match.log[-1].move, match.players[1].name
    told = next(at for at, line in enumerate(lines) if line.startswith(f"{name} placed"))
    place, die = lines[told + 1].split(": ")
    assert (cell_of(place), die) == (move.cell, f"{turned_face(move.glyph)}.")
    assert lines[-3:] == ["Player 1", "Roll a die from the pool.", "Space: Roll"]
    assert ear.tap("f8") == lines[told:]


def test_only_what_has_changed_is_said_and_a_move_taken_back_is_told(hand, ear):
    begin(hand, "kells")
    ear.press("space")
    assert ear.tap("1")[-4:] == ["Die 1", "rounded corner, open up and right", "centre", "Enter: Place"]
    assert ear.tap("r") == ["rounded corner, open right and down"]
    ear.press("enter")
    assert ear.press("u")[0] == "Back 1 move."


@pytest.mark.parametrize(("level", "spaces"), [(Help.STANDARD, 2), (Help.BOX, 0)])
def test_the_table_is_described_with_no_more_help_than_it_shows(hand, ear, level, spaces):
    begin(hand, "kells", level=level)
    for key in ("space", "1", "enter"):
        ear.press(key)
    table = ear.tap("f9")
    assert table[:2] == ["Player 1: a rounded corner; an end-cap.", "On the table: 1 die."]
    assert {"centre: rounded corner, open up and right.", "Pool: 15", "Space: Roll"} <= set(table)
    assert sum("a space for a die" in line for line in table) == spaces


def test_a_description_goes_from_the_panel_straight_to_the_keys(hand, ear):
    begin(hand, "kells")
    for key in ("space", "1", "enter"):
        ear.press(key)
    table = ear.tap("f9")
    assert "Moves" in hand.words()
    assert table[table.index("Space: Roll") - 1].startswith("Close every end")


def test_a_secret_choice_is_not_given_away(hand, ear):
    match = begin(hand, "snakes").match
    ear.press("space")
    for key in ("b", "v", "z", "p", "[", "\\"):
        ear.press(key)
    lines = ear.press("d")
    assert match.game.is_secret(match.log[-1].move), ear.transcript
    assert lines[0] == "Player 1 chose in secret."


def test_a_roll_that_a_sketch_supposes_is_told_as_such(hand, ear):
    begin(hand, "kells")
    for key in ("x", "space"):
        ear.press(key)
    assert ear.press("2")[0] == "Suppose that Player 1 rolled a chain."


def test_a_racer_hears_their_keys(hand, ear):
    begin(hand, "fast")
    assert any("Player 1: 4: to start" in line for line in ear.listen(0))
    assert any("Player 2: J: Choose" in line and "semicolon: Pick up" in line for line in ear.tap("f9"))


def test_the_workbench_says_what_is_at_the_cursor(hand, ear):
    hand.click("Workbench")
    assert ear.listen(0.1)[-2:] == ["centre", "no die"]
    die = ear.press("enter", 0.1)[-1]
    assert ear.tap("f9")[0] == f"centre: {die}."
    assert ear.tap("right")[-2:] == ["1 right", "no die"]


@pytest.mark.parametrize("game_id", GAMES)
def test_every_game_is_prompted_and_described(hand, ear, game_id):
    scene = begin(hand, game_id)
    hand.close_dialogs()
    assert str(scene.presenter.prompt().title) in ear.listen(0.1)
    assert any(re.search("chain|corner|branch|end-cap|Pool", line) for line in ear.tap("f9"))


@pytest.mark.slow
@pytest.mark.parametrize("part", ["menu", "whos_here", "records", "the_week", "time_trial"])
def test_no_control_that_takes_the_focus_is_nameless(hand, ear, part):
    nameless = set()
    for stop in getattr(every_screen, part)(hand):
        page = ReadPage(hand.app.director.paint(), ())
        controls = hand.screen.controls.focusable
        nameless |= {(stop, each.id) for each in controls if not str(page.control(each))}
    assert not nameless


@pytest.mark.slow
def test_nothing_of_it_is_loaded_at_launch():
    look = "import sys, knotdice.app.app; print([m for m in sys.modules if 'speech' in m or 'ui.aloud' in m])"
    done = subprocess.run([sys.executable, "-c", look], cwd=ROOT, capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "[]"


@pytest.mark.parametrize(
    ("code", "written", "said"),
    [
        ("en", "Kells, 1–4 players, 15 min, Team", "Kells, 1 to 4 players, 15 minutes, Team"),
        ("de", "1–4 Spieler, 15 Min., Team", "1 bis 4 Spieler, 15 Minuten, Team"),
        ("fr", "−3, −2 (+3) en 12,5 s", "moins 3, moins 2 (plus 3) en 12,5 secondes"),
        ("es", "Bloque, 3 × 2 × 2", "Bloque, 3 por 2 por 2"),
        ("fr", "Joueur 2 s’arrête. Ctrl+7, 3 minarets", "Joueur 2 s’arrête. Ctrl+7, 3 minarets"),
    ],
)
def test_the_signs_beside_a_number_are_said_in_words(hand, code, written, said):
    hand.shell.change_settings(language=code)
    hand.router.to_menu()
    ear = Listener(hand)
    ear.tap("f7")
    hand.shell.notify(written)
    assert ear.listen(0) == [said]


def test_a_key_is_called_by_its_whole_name():
    said = [str(key_and_use(key, "Go")) for key in ("backspace", "ctrl+pageup", "shift+,", "+")]
    assert said == ["Backspace: Go", "Control+Page Up: Go", "Shift+comma: Go", "+: Go"]
