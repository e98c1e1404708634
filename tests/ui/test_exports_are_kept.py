import pytest

from knotdice.core.errors import KnotDiceError
from knotdice.store import files
from knotdice.ui.file_dialogs import ask_to_save


@pytest.fixture
def refused(hand, home, monkeypatch):
    """The names that the disk refuses. An export to the first has just failed."""
    names, save = {"knot.txt", "other.txt"}, files.save

    def choosy(path, content):
        if path.name in names:
            raise KnotDiceError(f"cannot write {path}: the disk is full")
        save(path, content)

    monkeypatch.setattr(files, "save", choosy)
    hand.router.to_menu()
    ask_to_save(hand.shell, "Export", home, "knot", ".txt", "the knot")
    hand.key("enter")
    hand.app.keeper.wait()
    hand.wait(0.1)
    assert "Not saved: knot.txt" in hand.words() and hand.screen.text_buffer.text == "knot.txt"
    return names


def retry(hand):
    hand.wait(2.5)
    hand.app.keeper.wait()
    hand.wait(0.1)


def test_another_name_takes_the_place_of_one_that_failed(hand, home, refused):
    for name in ("other", "third"):
        assert "aved now" not in hand.words() and "Saved as" not in hand.words()
        hand.type(name)
        hand.key("enter")
        hand.wait(0.1)
    refused.clear()
    retry(hand)
    assert [(path.name, path.read_text()) for path in home.glob("*.txt")] == [("third.txt", "the knot")]
    assert "Saved as" in hand.words() and "Not saved" not in hand.words()


def test_it_is_written_once_there_is_room_and_the_question_goes(hand, home, refused):
    refused.clear()
    retry(hand)
    assert ((home / "knot.txt").read_text(), hand.shell.dialogs) == ("the knot", [])
    assert "Saved as" in hand.words()


def test_escape_loses_nothing_and_quit_asks_first(hand, home, refused):
    hand.key("escape", "escape")
    assert not hand.shell.dialogs
    hand.router.quit()
    assert hand.router.running and "Quit without saving?" in hand.words()
    refused.clear()
    retry(hand)
    assert ((home / "knot.txt").read_text(), hand.shell.dialogs) == ("the knot", [])


def test_it_can_be_given_up(hand, home, refused):
    hand.click("cancel")
    hand.click("give up")
    refused.clear()
    retry(hand)
    assert not (home / "knot.txt").exists()
    assert not hand.shell.notices.on_show
