"""Nothing that a player has made is lost or miscounted, with the stores used directly."""

import os
import shutil
from dataclasses import replace

import pytest

from knotdice.core.build import Build, Position, Token
from knotdice.core.errors import KnotDiceError, UnreadableError
from knotdice.engine.match import Player
from knotdice.games.duels.rules import Resign
from knotdice.games.registry import GAMES
from knotdice.store import files
from knotdice.store.bench import Bench
from knotdice.store.builds import read_build, write_build
from knotdice.store.keeper import RETRY_SECONDS, Keeper
from knotdice.store.kept_file import KeptFile
from knotdice.store.roster import Roster
from knotdice.store.saves import Saves, SaveSlot
from knotdice.store.settings import SettingsFile


@pytest.fixture
def keeper():
    return Keeper()


def row(orientation):
    return Build.of((Position(x, 0), orientation) for x in range(2))


def test_a_build_keeps_its_locks_and_each_token_its_colour_and_place():
    tokens = {2: Token((5, -3)), 3: Token((1, 2), face_up=False), 6: Token((0, 0))}
    build = replace(row(7), tokens=tokens, locked=frozenset({1}))
    assert read_build(write_build(build)) == build


def test_each_different_build_gets_one_place_on_the_shelf(home, keeper):
    bench, builds = Bench(home, keeper), [row(1), row(2), Build(tokens={0: Token((0, 0))})]
    assert bench.shelve() is None
    for build in [*builds, builds[0]]:
        bench.keep(build)
        assert bench.is_written(path := bench.shelve())
        assert files.load(path, read_build) == build
    assert len(list(bench.folder.iterdir())) == 3
    later = Bench(home, keeper)
    assert (later.load(), later.build) == ("", builds[0])


def test_a_damaged_file_gives_way_to_its_last_copy_and_is_set_aside_once(home, keeper):
    def parse(text):
        if not text.isdigit():
            raise UnreadableError("no number")
        return int(text)

    def add_one(file):
        file.change(keeper, "it", lambda found: (found or 0) + 1)
        assert not keeper.flush()

    path = home / "count.json"
    first = KeptFile(path, parse, str)
    assert (first.read(), first.problem) == (None, "")
    add_one(first)
    add_one(first)
    path.write_text("torn")
    second = KeptFile(path, parse, str)
    assert second.read() == 1 and "last good copy" in str(second.problem)
    assert first.read() == 2  # It remembers a newer one than the copy.
    add_one(second)
    add_one(second)
    assert (path.read_text(), second.is_damaged) == ("3", False)
    assert [each.read_text() for each in home.glob("*-unreadable-*")] == ["torn"]


def test_a_write_that_failed_is_tried_again_in_time_unless_it_is_forgotten(keeper):
    tries = []

    def write():
        tries.append(1)
        raise KnotDiceError("full")

    keeper.keep("key", "it", write)
    for seconds, count in [(0, 1), (0.6, 1), (0.6, 2), (0.6, 2)]:
        keeper.advance(seconds * RETRY_SECONDS)
        keeper.wait()
        assert len(tries) == count
    assert keeper.next_wake == pytest.approx(0.4 * RETRY_SECONDS)
    keeper.forget("key")
    assert (keeper.flush(), keeper.next_wake, len(tries)) == ([], None, 2)


def test_two_copies_each_write_only_the_settings_that_they_changed(home, keeper):
    first = SettingsFile(home)
    first.values = replace(first.values, names=["Aoife", "Bran"], lessons_done=["kells", "yarn"])
    first.save(keeper)
    keeper.flush()
    second = SettingsFile(home)
    first.values = replace(
        first.values, volume=5, names=["Cara", "Bran", "Eoin"], lessons_done=["kells", "book"]
    )
    second.values.muted, second.values.names[1] = True, "Dara"
    second.values.lessons_done.append("abbey")
    for each in (first, second):
        each.save(keeper)
        keeper.flush()
    merged = SettingsFile(home).values
    assert (merged.volume, merged.muted, merged.names) == (5, True, ["Cara", "Dara", "Eoin"])
    assert {"kells", "book", "abbey"} <= set(merged.lessons_done)


def test_the_roster_starts_from_remembered_names(home, keeper):
    roster = Roster(home, keeper, ["Aoife", " ", "aoife", "Bran"])
    assert roster.people == [Player("Aoife", colour="yellow"), Player("Bran", colour="blue")]
    assert roster.find("BRAN") == roster.people[1]
    roster.arrive("bran")
    keeper.flush()
    later = Roster(home, keeper, ["Cara"])
    assert (later.people, later.here) == (roster.people, roster.people[1:])


def given_up():
    match = GAMES["yarn"].new_match(["easy"] * 2, 1)
    match.play(0, Resign())
    return match


def test_playing_on_from_a_finished_game_makes_an_unranked_copy_until_it_is_redone(home, keeper):
    saves, match = Saves(home, GAMES, keeper), given_up()
    slot = SaveSlot(saves)
    assert not slot.save(match)
    finished = slot.file.path
    match.undo()
    assert slot.save(match)
    assert not slot.save(match)
    assert {(each.path == finished, each.ranked) for each in saves.newest_first()} == {
        (True, True),
        (False, False),
    }
    assert saves.open(finished)[0].outcome
    match.redo()
    assert not slot.save(match)
    slot.unrank()
    slot.save(match)
    assert [(each.path, each.ranked) for each in saves.newest_first()] == [(finished, True)]


@pytest.mark.parametrize("is_ranked", [True, False])
def test_a_recovered_game_is_ranked_as_it_was_and_the_damaged_file_stays(home, keeper, is_ranked):
    saves, match = Saves(home, GAMES, keeper), GAMES["yarn"].new_match(["easy"] * 2, 1)
    slot = SaveSlot(saves)
    slot.save(match)
    keeper.flush()
    if not is_ranked:
        slot.unrank()
    for _ in range(2):
        slot.save(match)
        keeper.flush()
    slot.file.path.write_text("torn")
    _, recovered = saves.recover(slot.file.path)
    assert set(saves.folder.iterdir()) == {slot.file.path, recovered.file.path}
    assert saves.open(recovered.file.path)[1].file.ranked is is_ranked


def test_a_match_that_is_unranked_before_its_first_save_stays_so(home, keeper):
    saves = Saves(home, GAMES, keeper)
    (slot := SaveSlot(saves)).unrank()
    slot.save(given_up())
    assert [each.ranked for each in saves.newest_first()] == [False]


def test_a_game_that_cannot_be_written_is_listed_opened_and_deleted_from_memory(home, keeper):
    saves, match = Saves(home, GAMES, keeper), given_up()
    home.mkdir()
    saves.folder.touch()
    SaveSlot(saves).save(match)
    (listed,) = saves.newest_first()
    opened, slot = saves.open(listed.path)
    assert (opened.log, slot.file.path) == (match.log, listed.path)
    saves.delete(listed.path)
    saves.folder.unlink()
    assert (keeper.flush(), list(saves.newest_first())) == ([], [])


def test_changes_that_wait_for_the_disk_are_all_made_in_order(home, keeper):
    file = KeptFile(home / "letters.json", str, str)
    home.touch()
    for letter in "abc":
        file.change(keeper, "it", lambda found, letter=letter: (found or "") + letter)
    assert keeper.flush() and file.is_ahead
    home.unlink()
    assert not keeper.flush() and file.path.read_text() == "abc"
    assert not file.is_ahead and not file.is_behind


def test_a_damaged_file_is_not_replaced_until_a_copy_of_it_is_kept(home, keeper, monkeypatch):
    def refuse(*paths):
        raise OSError(28, "No room")

    home.mkdir()
    (path := home / "workbench.json").write_text("{torn")
    (bench := Bench(home, keeper)).load()
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfile", refuse)
        bench.keep(row(1))
        assert "cannot keep a copy" in str(keeper.flush()[0].problem) and path.read_text() == "{torn"
    assert not keeper.flush() and files.load(path, read_build) == row(1)
    assert [each.read_text() for each in home.glob("*-unreadable-*")] == ["{torn"]


def test_tokens_that_another_copy_left_on_the_bench_are_shelved(home, keeper):
    ours, theirs, tokens = Bench(home, keeper), Bench(home, keeper), Build(tokens={0: Token((0, 0))})
    for bench, build in ((theirs, tokens), (ours, row(1))):
        bench.keep(build)
        keeper.flush()
    assert [files.load(path, read_build) for path in ours.folder.iterdir()] == [tokens]


def test_a_third_token_of_one_colour_is_refused():
    text = write_build(Build(tokens={number: Token((number, 0)) for number in range(3)}))
    with pytest.raises(UnreadableError, match="no spare"):
        read_build(text.replace("blue", "yellow"))


def test_games_are_listed_from_the_newest_and_as_they_now_are(home, keeper):
    saves, paths = Saves(home, GAMES, keeper), []
    for age in range(3):
        (slot := SaveSlot(saves)).save(given_up())
        keeper.flush()
        paths.append(slot.file.path)
        os.utime(slot.file.path, (10**9 - age,) * 2)
    assert [each.path for each in saves.newest_first()] == paths
    saves.rename(paths[2], "Ours")
    assert [each.title for each in saves.newest_first()] == ["Ours", "", ""]


def test_a_file_in_the_place_of_a_folder_is_named_as_the_cause(tmp_path):
    (tmp_path / "afile").touch()
    with pytest.raises(KnotDiceError, match="afile is a file, and not a folder"):
        files.save(tmp_path / "afile" / "x.txt", "")
