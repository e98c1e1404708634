"""In the Story a letter always writes, at any speed, and commands take other keys."""

import string
from html import unescape

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from knotdice.app.key_names import STAND_INS
from knotdice.core.cube import showing
from knotdice.games.registry import GAMES
from knotdice.games.story.keys import KEYMAP
from knotdice.games.story.tale_page import TalePage
from knotdice.ui.controls import Choice
from knotdice.ui.dialogs import Question
from tests.people import add_notes, begin, notes_of


def one_part_told(hand, glyph="│"):
    hand.shell.change_settings(reduced_motion=True)
    scene = begin(hand, "story", source=lambda counter, limit: showing(glyph))
    hand.key("escape", "1", "enter", "enter")
    hand.settle()
    return scene


def finished(hand):
    match = GAMES["story"].new_match(["easy"] * 2, 2)
    GAMES["story"].play_out(match)
    match.players = tuple(player._replace(kind="human") for player in match.players)
    hand.router.play(match)
    hand.until(lambda: hand.scene.ceremony)
    return hand.scene


def typed(hand, text, gap=0.5):
    """As a keyboard sends it: a capital's key has Shift."""
    keyboard = hand.app.keyboard
    for letter in text:
        position = "space" if letter == " " else letter.lower()
        keyboard.press("shift+" * letter.isupper() + position)
        keyboard.type(letter)
        keyboard.release(position)
        hand.app.advance(gap)


def check_no_harm(hand, scene, sentence, gap):
    view = (hand.camera.yaw, hand.camera.pitch)
    typed(hand, sentence, gap)
    assert scene.presenter.is_typing
    hand.key("enter")
    hand.settle()
    assert (len(scene.match.log), hand.shell.dialogs, scene.presenter.marking) == (1, [], None)
    assert (hand.camera.yaw, hand.camera.pitch) == pytest.approx(view)
    assert notes_of(scene.match) == {"part 2": sentence}
    add_notes(scene.match, {"part 2": ""})


@pytest.mark.parametrize(
    ("sentence", "gap"),
    [("when he came", 0.5), ("up we go", 0.5), ("a red dog", 0.0), ("I ran", 5), ('"Run," he said', 0.5)],
)
def test_a_sentence_is_kept_for_the_next_part_and_does_nothing_else(hand, sentence, gap):
    check_no_harm(hand, one_part_told(hand), sentence, gap)


def test_every_letter_writes_by_itself(hand):
    scene = one_part_told(hand)
    for letter in string.ascii_letters:
        typed(hand, letter, 0)
        hand.key("enter")
        assert notes_of(scene.match) == {"part 2": letter}
        add_notes(scene.match, {"part 2": ""})
        hand.app.keyboard.forget_tap()
    assert (hand.scene, len(scene.match.log), hand.shell.dialogs) == (scene, 1, [])


@pytest.mark.slow
def test_any_words_at_any_pace_do_no_harm(hand):
    scene = one_part_told(hand)

    @settings(derandomize=True, max_examples=15, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.from_regex(r"[a-zA-Z][a-z0-9 ,./-]{0,6}", fullmatch=True), st.floats(0, 3))
    def check(sentence, gap):
        check_no_harm(hand, scene, sentence, gap)

    check()


@pytest.mark.parametrize(("position", "letter"), [("2", "é"), (",", "б"), ("-", "ß"), ("[", "ü")])
def test_a_letter_on_the_key_of_a_command_writes(hand, position, letter):
    scene = one_part_told(hand)
    hand.app.keyboard.press(position)
    hand.app.keyboard.type(letter)
    assert notes_of(scene.match)["part 2"] == letter
    assert (scene.presenter.placing.picked, scene.presenter.telling.reading) == (None, None)


def test_words_at_a_finished_story_go_to_its_end_and_to_no_other(hand):
    older = one_part_told(hand)
    scene = finished(hand)
    typed(hand, "many years on")
    assert hand.scene is scene and not notes_of(older.match)
    assert notes_of(scene.match) == {f"part {len(scene.state.tellers)}": "many years on"}


def test_a_replay_takes_no_letter_as_a_command_and_says_why_it_writes_none(hand):
    match = finished(hand).match
    hand.key("ctrl+w")
    replay = hand.scene
    typed(hand, "many years ver")
    assert hand.scene is replay and replay.host.is_replay and not notes_of(match)
    assert "A replay cannot be written in." in hand.words()


def test_letters_write_in_the_lesson(hand):
    hand.router.learn("story")
    hand.key("?", "enter")
    typed(hand, "quite a crow", 0)
    assert (notes_of(hand.scene.match)["part 1"], hand.scene.suggested) == ("quite a crow", None)
    assert len(hand.scene.match.log) == 1


def test_words_go_through_the_whole_tale_and_through_a_question(hand):
    scene = one_part_told(hand)
    hand.key("ctrl+b")
    typed(hand, "but then")
    hand.key("enter")
    hand.shell.open(Question(hand.shell, "End the story?", "", Choice("no", "Not yet")))
    typed(hand, "a bat")
    assert (notes_of(scene.match)["part 2"], hand.shell.dialogs) == ("but then a bat", [])


@pytest.mark.parametrize("key", ["escape", "f1", "f2"])
def test_words_put_away_a_menu_and_press_none_of_its_buttons(hand, key):
    scene = one_part_told(hand)
    hand.key(key)
    check_no_harm(hand, scene, "paused words quit", 0.5)


def test_kept_words_show_and_new_ones_are_not_glued_to_them(hand):
    scene = one_part_told(hand)
    hand.type("It rained")
    hand.key("enter")
    assert "Kept for part 2 It rained" in hand.words()
    hand.key("1", "enter")
    hand.type("hard")
    assert notes_of(scene.match) == {"part 2": "It rained hard"}


def test_a_story_that_is_played_on_from_its_replay_leaves_the_later_words_behind(hand):
    match = finished(hand).match
    add_notes(match, {"part 1": "First", "part 2": "Second"})
    hand.router.watch(match)
    hand.key(*["right"] * (1 + next(at for at, each in enumerate(match.log) if each.state.tellers)), "enter")
    assert hand.scene.host.is_real_game and notes_of(hand.scene.match) == {"part 1": "First"}
    assert notes_of(match)["part 2"] == "Second"


def test_the_next_teller_is_called_only_once_the_part_is_told(hand):
    one_part_told(hand)
    hand.key("1", "enter")
    hand.sounds.clear()
    hand.settle()
    assert "turn" not in hand.sounds
    hand.key("enter")
    hand.settle()
    assert "turn" in hand.sounds


@pytest.mark.parametrize("keys", [("ctrl+b",), ("ctrl+e",)])
def test_the_story_is_exported_from_its_page_and_from_a_field(hand, keys):
    one_part_told(hand)
    hand.key(*keys, "ctrl+s")
    assert "Export the story" in hand.words()


def test_a_die_that_is_taken_back_is_not_said_to_roll(hand):
    begin(hand, "story", source=lambda counter, limit: showing("│"))
    hand.key("escape", "space", "*")
    assert "Rolling…" in hand.words()
    hand.key("1", "enter", "enter")
    hand.settle()
    hand.key("ctrl+z")
    assert hand.scene.awaits_stage and "Rolling…" not in hand.words()


def test_words_at_the_premise_go_to_a_field_and_press_no_button(hand):
    scene = begin(hand, "story")
    typed(hand, "a red dog")
    hand.click("suggest genre")
    genre = notes_of(scene.match)["genre"]
    typed(hand, "or so")
    assert notes_of(scene.match) == {"title": "a red dog", "genre": f"{genre} or so"}


def test_a_paste_writes_and_backspace_takes_back_no_move(hand):
    scene = one_part_told(hand)
    hand.app.keyboard.clipboard.write("Far away")
    hand.key("backspace", "ctrl+v")
    assert (len(scene.match.log), notes_of(scene.match)["part 2"]) == (1, "Far away")


def test_early_words_are_there_when_their_die_is_placed(hand):
    scene = one_part_told(hand)
    hand.key("1")
    hand.type("So it went")
    assert "Chain. Carry on." in hand.words()
    hand.key("ctrl+b")
    assert "Part 2: written, but with no die So it went" in hand.words()
    hand.key("escape", "enter", "enter")
    hand.type(" on")
    assert (len(scene.match.log), notes_of(scene.match)["part 2"]) == (2, "So it went on")


def test_the_page_and_the_export_keep_words_whose_dice_were_taken_back(hand, home):
    scene = one_part_told(hand)
    hand.key("ctrl+e")
    hand.type("One crow")
    hand.key("enter")
    hand.type("Two crows")
    hand.key("enter", "ctrl+z", "ctrl+b")
    assert not scene.match.log
    shown = hand.words().rpartition("A knotted story")[2].partition("Back")[0].replace(" Edit", "").split()
    assert {"One", "Two"} <= set(shown)
    hand.click("export")
    hand.key("enter")
    hand.finish_export()
    (path,) = (home / "stories").iterdir()
    exported = unescape(path.read_text(encoding="utf-8"))
    assert [word for word in shown if word not in exported] == []


def test_text_from_an_input_method_opens_the_field(hand):
    scene = one_part_told(hand)
    hand.app.keyboard.type("你好")
    assert notes_of(scene.match)["part 2"] == "你好"


def test_no_screen_of_the_story_offers_a_letter_or_one_key_for_two_things(hand):
    def check():
        listed = [action for action in hand.scene.actions() if action.listed and action.run]
        keys = [action.keys[0] for action in listed]
        assert not {key.removeprefix("shift+") for key in keys} & set(string.ascii_letters)
        assert not STAND_INS.keys() & set(keys)
        assert len({key for key in keys if "page" not in key}) == len(
            [key for key in keys if "page" not in key]
        )

    one_part_told(hand)
    check()
    hand.key("space")
    check()
    finished(hand)
    check()
    hand.key("ctrl+w")
    check()
    hand.router.learn("story")
    check()


def test_the_commands_work_on_their_own_keys(hand):
    scene = one_part_told(hand, "╰")
    hand.key("1")
    before = scene.presenter.placing.glyph
    hand.key("/")
    assert scene.presenter.placing.glyph != before
    hand.app.keyboard.pad(0, "x", True)
    assert scene.presenter.placing.glyph == before
    hand.key("ctrl+b")
    assert isinstance(hand.screen, TalePage)
    hand.key("ctrl+b", KEYMAP.key("j"), "[")
    assert scene.presenter.moves.pointed == 0
    hand.wait(2)
    assert hand.camera.heading == pytest.approx(-0.11)
    hand.key("ctrl+z")
    assert scene.match.log == []
    hand.key("ctrl+y", "space", "*")
    assert [event.move.verb for event in scene.match.log] == ["place", "roll-dice"]
    assert not notes_of(scene.match)


def test_a_held_command_repeats_and_types_nothing(hand):
    scene = one_part_told(hand)
    near = abs(hand.pixel_of((1, 0, 0))[0] - hand.pixel_of((0, 0, 0))[0])
    hand.app.keyboard.press("-")
    for _ in range(15):
        hand.app.keyboard.type("-")
        hand.app.advance(0.1)
    hand.app.keyboard.release("-")
    hand.settle()
    assert abs(hand.pixel_of((1, 0, 0))[0] - hand.pixel_of((0, 0, 0))[0]) < near / 1.5
    assert not scene.presenter.is_typing


def test_four_hands_do_not_push_the_words_out_of_a_small_window(launch):
    hand = launch((960, 600))
    begin(hand, "story", ["human"] * 4, seed=2)
    hand.key("escape", "1", "enter")
    for words in ("A crow", "It flew"):
        hand.type(words)
        hand.key("enter")
    hand.settle()
    assert "A crow Kept for part 2 It flew" in hand.words()


def test_a_die_that_is_marked_to_roll_shows_it_under_the_cursor(hand):
    scene = begin(hand, "story")
    hand.key("escape", "space", "enter")
    marking, layout = scene.presenter.marking, scene.layout()
    x, y, z = layout.die(marking.cursor.number).at
    mark, cursor = (each for each in layout.marks if each.at == (x, y + 0.5, z))
    assert marking.marked == {marking.cursor.number}
    assert mark.width <= cursor.width - 2 * cursor.thickness
