import os
import re
import subprocess
import sys
import time

import pytest

from knotdice.games.registry import GAMES
from knotdice.screens.scores import library
from knotdice.store.builds import read_build, write_build
from knotdice.store.settings import SettingsFile
from knotdice.workbench.opening import listed_as
from tests.people import add_notes, begin, notes_of
from tests.store.test_saves import played, saved, saves_in
from tests.store.wins import wins


def bench_on_disk(hand, home):
    hand.saves.keeper.wait()
    return (home / "workbench.json").read_text(encoding="utf-8")


def shelved(hand, home):
    hand.saves.keeper.wait()
    return [path.read_text(encoding="utf-8") for path in sorted((home / "builds").glob("bench-*.json"))]


def build_a_row(hand, dice):
    hand.router.workbench()
    hand.key(*["enter", "right"] * dice)
    return write_build(hand.scene.editor.build)


def only_save(hand):
    (save,) = hand.saves.newest_first()
    return hand.saves.open(save.path)[0]


def test_each_die_on_the_bench_is_written_with_no_time_passing(hand, home):
    built = build_a_row(hand, 15)
    assert len(read_build(built).stacks) == 15
    assert bench_on_disk(hand, home) == built


def test_a_bench_that_is_replaced_is_found_under_open(hand, home):
    built = build_a_row(hand, 3)
    hand.router.workbench(read_build("╭╮\n╰╯"))
    assert (bench_on_disk(hand, home), shelved(hand, home)) == (built, [])
    hand.key("3", "3")
    assert shelved(hand, home) == [built]
    assert len(read_build(bench_on_disk(hand, home)).stacks) == 4
    (path,) = (home / "builds").iterdir()
    assert str(listed_as(path)) in hand.words()
    hand.key("ctrl+o")
    hand.click(f"file {path.name}")
    assert write_build(hand.scene.editor.build) == built


def test_opening_something_over_the_bench_says_at_once_what_open_calls_it(hand, home):
    built = build_a_row(hand, 3)
    hand.key("shift+g")
    hand.click("Little heart")
    assert shelved(hand, home) == [built]
    (name,) = re.findall("“(.*)”", hand.words())
    hand.wait(10)
    hand.key("r")
    assert "What was on the bench" not in hand.words()
    hand.key("ctrl+o")
    hand.click(name)
    assert write_build(hand.scene.editor.build) == built


def test_a_bench_that_is_cleared_is_shelved_once(hand, home):
    built = build_a_row(hand, 3)
    for _ in range(2):
        hand.key("p")
        hand.click("Clear the table")
        assert not hand.scene.editor.build.stacks
        hand.key("ctrl+z")
    assert shelved(hand, home) == [built]


def test_two_copies_of_the_program_keep_both_benches(launch, home):
    first, second = launch(), launch()
    second.router.workbench()
    built = build_a_row(first, 3)
    first.saves.keeper.wait()
    second.key("enter")
    assert shelved(second, home) == [built]


def test_a_damaged_bench_comes_back_from_its_last_good_copy_and_is_mended(launch, home):
    first = launch()
    good = build_a_row(first, 2)
    first.saves.keeper.wait()
    first.key("enter")
    first.saves.keeper.wait()
    (home / "workbench.json").write_text("{oops", encoding="utf-8")
    for is_told in (True, False):
        hand = launch()
        hand.router.workbench()
        assert write_build(hand.scene.editor.build) == good
        assert ("last good copy" in hand.words()) == is_told
        hand.saves.keeper.wait()
    assert [path.read_text(encoding="utf-8") for path in home.glob("workbench-unreadable-*")] == ["{oops"]


def test_a_storys_title_and_premise_are_kept_while_their_dialog_is_open(hand):
    begin(hand, "story")
    hand.click("title")
    hand.type("The Hare")
    assert notes_of(only_save(hand))["title"] == "The Hare"


def test_a_name_is_kept_if_the_program_ends_while_it_is_typed(launch, home):
    path = saved(home, played("yarn", ["random"] * 2, 3)).path
    hand = launch()
    hand.router.to_menu()
    hand.click("Saved games")
    hand.click(f"rename {path.name}")
    hand.type("Tuesday")
    hand.app.shut_down()
    assert notes_of(saves_in(home).open(path)[0])["title"] == "Tuesday"


def test_players_names_are_kept_before_the_game_starts(hand, home):
    hand.router.set_up("kells")
    hand.click("name 0")
    hand.type("Maeve")
    hand.saves.keeper.wait()
    assert SettingsFile(home).values.names[0] == "Maeve"


@pytest.mark.parametrize("game_id", [name for name, spec in GAMES.items() if not spec.info.timed])
def test_a_finished_game_is_an_exhibit_and_undo_plays_on_in_a_copy(hand, home, game_id):
    match = played(game_id, ["random"] * GAMES[game_id].info.players[0])
    match.players = tuple(player._replace(kind="human") for player in match.players)
    add_notes(match, {"title": "Clonmacnoise"})
    path = saved(home, match).path
    written, results = path.read_bytes(), list(hand.saves.newest_first())

    hand.router.play(*hand.saves.open(path))
    hand.settle()
    hand.key("ctrl+z")
    copy, exhibit = hand.saves.newest_first()
    assert (copy.finished, copy.ranked) == (False, False)
    assert (exhibit.path.read_bytes(), [exhibit]) == (written, results)
    assert "This is a copy" in hand.words()
    assert library([copy, exhibit]) == library(results)
    assert wins([copy, exhibit]) == wins(results)

    hand.key("ctrl+y")
    assert list(hand.saves.newest_first()) == results


def test_words_changed_in_a_copy_leave_the_exhibit_as_it_was(hand, home):
    match = played("kells", ["random"])
    match.players = (match.players[0]._replace(kind="human"),)
    path = saved(home, match).path
    written = path.read_bytes()
    hand.router.play(*hand.saves.open(path))
    hand.settle()
    hand.key("ctrl+z")
    add_notes(hand.scene.match, {"title": "Another"})
    hand.key("ctrl+y")
    assert [save.ranked for save in hand.saves.newest_first()] == [False, True]
    assert path.read_bytes() == written


def test_no_notice_takes_the_place_of_another(hand):
    hand.router.to_menu()
    notices, seen = [f"Notice number {number}." for number in range(5)], set()
    for notice in notices:
        hand.shell.notify(notice)
    assert all(notice in hand.words() for notice in notices[:3])
    while hand.shell.notices.on_show:
        hand.wait(1)
        seen |= {notice for notice in notices if notice in hand.words()}
    assert seen == set(notices)


def test_temporary_files_that_a_kill_left_are_swept_and_live_ones_are_not(launch, home):
    (home / "games").mkdir(parents=True)
    old, live = (home / "games" / f".knotdice-{os.getpid()}-{thread}.tmp" for thread in (1, 2))
    players = home / "notes.tmp"
    for path in (old, live, players):
        path.touch()
    for path in (old, players):
        os.utime(path, (time.time() - 3600,) * 2)
    if sys.platform != "win32":
        with subprocess.Popen([sys.executable, "-c", ""]) as ended:
            (home / f".knotdice-{ended.pid}-1.tmp").touch()
    launch().saves.keeper.wait()
    assert set(home.rglob("*.tmp")) == {live, players}
