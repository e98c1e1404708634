from html.parser import HTMLParser

from knotdice.core.cube import showing
from knotdice.engine.moves import Place
from knotdice.table.surface import Surface
from tests.people import KeysPerson, MousePerson, add_notes, begin, notes_of

AWKWARD = '<script>alert("né")</script> & **q** r u 你好'


def telling(hand, glyphs="│"):
    scene = begin(hand, "story", source=lambda counter, limit: showing(glyphs[counter % len(glyphs)]))
    hand.click("Fill the blanks for us")
    hand.click("Begin")
    hand.key("1", "enter")
    return scene


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.texts.append(text)


def test_typing_fires_no_game_key_and_stays_text_in_the_export(hand, home):
    scene = telling(hand)
    yaw = hand.camera.yaw
    hand.type(AWKWARD)
    hand.key("shift+enter")
    hand.type("j")
    hand.key("enter")
    hand.settle()
    assert (len(scene.match.log), hand.camera.yaw, hand.shell.dialogs) == (1, yaw, [])
    hand.point_at(Surface().at(1, 0, 0.5))
    assert "<script>" in hand.words()
    hand.key("ctrl+s", "enter")
    hand.finish_export()
    (path,) = (home / "stories").iterdir()
    page = Page(path.read_text(encoding="utf-8"))
    assert f"{AWKWARD}\nj" in page.texts
    assert notes_of(scene.match)["setting"] in page.texts
    assert "script" not in dict(page.tags)
    assert [each["src"][:22] for _, each in page.tags if {"src", "href"} & each.keys()] == [
        "data:image/png;base64,"
    ]


def test_what_is_typed_is_saved_without_being_finished(hand):
    telling(hand)
    hand.type("Once")
    hand.wait(1.2)
    (save,) = hand.saves.newest_first()
    assert notes_of(hand.saves.open(save.path)[0])["part 1"] == "Once"


def test_the_two_corners_prompt_differently_and_a_join_recalls_the_older_thread(hand):
    scene = telling(hand, "┬╰┼┼┼┼┼┼" + "└╰┼┼┼┼┼┼")
    hand.key("enter", "ctrl+z")
    prompts = []
    for die, cell, glyph in ((2, (1, 0), "┬"), (10, (2, 0), "┐"), (3, (2, 1), "╯"), (11, (1, 1), "╰")):
        person = KeysPerson(hand)
        person.pick(die)
        person.place(Place(die, cell, glyph))
        if hand.shell.dialogs:
            assert "Does everyone agree" in hand.words()
            person.agree()
        prompts.append(str(scene.presenter.prompt().text))
        hand.key("enter")
    assert "surprise" in prompts[1]
    assert "gentle" in prompts[2]
    assert "Lead it back to part 1" in prompts[3]
    assert scene.match.outcome


def test_a_part_that_was_left_half_told_is_open_again_when_the_story_is_continued(hand):
    telling(hand)
    hand.type("Once upon")
    hand.router.to_menu()
    hand.click("continue")
    hand.type(" a time")
    assert hand.scene.presenter.text_of(1) == "Once upon a time"


def test_a_double_tap_that_places_a_die_does_not_also_end_its_part(hand):
    scene = telling(hand)
    hand.app.keyboard.press("enter")
    assert scene.presenter.is_typing


def test_a_notice_does_not_cover_what_is_being_typed(hand):
    telling(hand)
    hand.shell.notify("Mind the disk.")
    (notice,) = hand.app.director.paint().notices
    assert notice.x > hand.control("part").rect.right


def test_a_picked_die_gives_its_cue_and_an_aimed_one_says_what_it_would_join(hand):
    scene = begin(
        hand, "story", source=lambda counter, limit: showing(("┬┬┼┼┼┼┼┼" + "└┬┼┼┼┼┼┼")[counter % 16])
    )
    hand.key("escape")
    person, cues = KeysPerson(hand), []
    for die, cell, glyph in ((2, (1, 0), "┬"), (10, (2, 0), "┐"), (3, (2, 1), "┤"), (11, (1, 1), "├")):
        hand.settle()
        MousePerson(hand).mark(die)
        cues.append(str(scene.presenter.prompt().text))
        if die == 11:
            hand.point_at(Surface().at(*cell, 0.5))
            assert "Lead it back to part 1" in str(scene.presenter.prompt().text)
        else:
            person.make(Place(die, cell, glyph))
    assert len(scene.match.log) == 3
    assert cues[0].startswith("Branch. Bring someone to a fork")
    assert cues[1].startswith("Sharp corner. Spring a surprise")


def test_the_whole_tale_is_on_one_page_while_typing_between_turns_and_in_a_replay(hand):
    scene = telling(hand)
    hand.type("A crow came.")
    hand.key("enter", "1", "enter")
    hand.type("It sang")
    hand.key("ctrl+b")
    page = hand.words().partition("A knotted story")[2]
    assert "Part 1: Player 1, chain A crow came. Edit Part 2: Player 2, chain It sang" in page
    assert notes_of(scene.match)["setting"] in page
    hand.key("escape")
    hand.type(" badly.")
    hand.key("enter")
    hand.click("The whole tale")
    hand.click("edit 1")
    hand.type(" Twice.")
    hand.router.watch(scene.match)
    hand.key("end", "ctrl+b")
    assert "chain A crow came. Twice. Part 2: Player 2, chain It sang badly." in hand.words()


def test_a_long_tale_is_read_to_its_end_with_a_gamepads_arrows(launch):
    hand = launch((850, 480))
    scene = telling(hand)
    add_notes(scene.match, {"part 1": "\n".join(["On and on."] * 40 + ["At last."])})
    hand.key("enter", "ctrl+b")
    assert "At last." not in hand.words().rpartition("A knotted story")[2]
    for down in (True, False) * 12:
        hand.app.keyboard.pad(0, "down", down)
    assert hand.words().count("At last.") == 2  # The scroll has it too.
