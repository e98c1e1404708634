"""Work that cannot be written stays in sight, and is written once it can be. The failures are real."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from knotdice.games.registry import GAMES
from knotdice.store.builds import read_build
from knotdice.store.keeper import RETRY_SECONDS, Keeper
from knotdice.store.saves import Saves
from knotdice.store.settings import SettingsFile
from tests.people import begin

MAY_MOUNT = "KNOTDICE_TESTS_MAY_MOUNT"  # Set only for a process whose mounts nobody else can see.


def mount(*arguments):
    subprocess.run(["mount", *map(str, arguments)], check=True)


@contextmanager
def full(folder):
    with suppress(OSError), (folder / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))
    yield "No space left"
    (folder / "filler").unlink()


@contextmanager
def read_only(folder):
    mount("-o", "remount,ro", folder)
    yield "Read-only file system"
    mount("-o", "remount,rw", folder)


@contextmanager
def gone(folder):
    """A file stands where the folder was."""
    away = folder.rename(folder.with_name("away"))
    folder.touch()
    yield "Cannot write"
    folder.unlink()
    away.rename(folder)


@pytest.fixture(params=[full, read_only] if MAY_MOUNT in os.environ else [gone])
def trouble(request, home):
    home.mkdir()
    if request.param is not gone:
        mount("-t", "tmpfs", "-o", "size=256k", "tmpfs", home)

    @contextmanager
    def troubled():
        """It begins and ends while no write is under way."""
        keeper = request.getfixturevalue("hand").saves.keeper
        keeper.wait()
        with request.param(home) as cause:
            yield cause
            keeper.wait()

    return troubled


def pass_time(hand):
    hand.saves.keeper.wait()
    hand.wait(RETRY_SECONDS + 0.1)
    hand.saves.keeper.wait()
    hand.wait(0.1)


def on_disk(home):
    saves = Saves(home, GAMES, Keeper())
    return [saves.open(save.path)[0].state for save in saves.newest_first()]


def test_in_trouble_the_warning_stands_until_everything_is_written(trouble, hand, home):
    scene = begin(hand, "kells")
    hand.key("space")
    hand.saves.keeper.wait()
    with trouble() as cause:
        hand.key("tab", "enter", "space", "tab", "enter")
        game = scene.state
        hand.key("escape")
        pass_time(hand)
        assert "saves itself" not in hand.words()
        hand.shell.change_settings(volume=10)
        hand.router.workbench()
        hand.key("enter")
        hand.router.to_menu()
        for _ in range(10):
            pass_time(hand)
        assert "Not saved: a game of Kells, the settings and the workbench." in hand.words()
        assert cause in hand.words()
        assert "are saved" not in hand.words()
    pass_time(hand)
    assert "Not saved" not in hand.words()
    assert "Everything is saved now" in hand.words()
    assert on_disk(home) == [game]
    assert SettingsFile(home).values.volume == 10
    assert len(read_build((home / "workbench.json").read_text(encoding="utf-8")).stacks) == 1
    assert list(home.rglob("*.tmp")) == []


def test_the_warning_lies_under_a_dialog_and_hides_none_of_its_buttons(hand):
    hand.shell.notices.warning = "Not saved: " + "a/very/long/path/" * 20
    hand.router.show_settings()
    words = hand.app.director.paint().words
    assert words.index("Done") > max(at for at, line in enumerate(words) if "very/long" in line)


def test_in_trouble_a_replaced_bench_is_not_said_to_be_under_open(trouble, hand, home):
    with trouble():
        hand.router.workbench()
        hand.key("enter", "p")
        hand.click("Clear the table")
        assert "cannot be written yet" in hand.words()
        assert "under Files and Open" not in hand.words()
    pass_time(hand)
    assert len(list((home / "builds").glob("bench-*.json"))) == 1


def test_in_trouble_a_game_is_continued_from_memory(trouble, hand):
    with trouble():
        scene = begin(hand, "kells")
        hand.key("space", "tab", "enter")
        hand.router.to_menu()
        hand.click("continue")
        assert hand.scene is not scene
        assert hand.scene.state == scene.state


def test_in_trouble_quitting_asks_and_tries_again(trouble, hand, home):
    with trouble():
        scene = begin(hand, "kells")
        hand.key("space")
        hand.router.quit()
        hand.key("enter")
        assert (hand.router.running, hand.screen) == (True, scene)
        hand.router.quit()
        hand.click("Try again")
        assert hand.router.running
        assert "Quit without saving?" in hand.words()
    hand.click("Try again")
    assert not hand.router.running
    assert on_disk(home) == [scene.state]


def test_in_trouble_the_question_goes_once_all_is_saved(trouble, hand):
    with trouble():
        scene = begin(hand, "kells")
        hand.key("space")
        hand.router.quit()
        pass_time(hand)
        assert hand.screen is not scene
    pass_time(hand)
    assert (hand.router.running, hand.screen) == (True, scene)


def test_in_trouble_a_player_may_quit_anyway_and_is_told_what_is_lost(trouble, hand, capsys):
    with trouble():
        begin(hand, "kells")
        hand.key("space")
        hand.router.quit()
        hand.click("Quit and lose it")
        assert not hand.router.running
        hand.app.shut_down()
    assert "Not saved: a game of Kells" in capsys.readouterr().err


@pytest.mark.slow
def test_all_that_holds_on_a_really_full_and_a_really_read_only_disk(context):
    alone = ["unshare", "--user", "--map-root-user", "--mount"]
    probe = [*alone, "mount", "-t", "tmpfs", "tmpfs", Path(__file__).parent]
    if not shutil.which("unshare") or subprocess.run(probe, capture_output=True, check=False).returncode:
        pytest.skip("this system lets no process have mounts of its own")
    inside = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__, "-k", "in_trouble"]
    run = subprocess.run(
        [*alone, *inside], env=os.environ | {MAY_MOUNT: "1"}, capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stdout
    assert "12 passed" in run.stdout
