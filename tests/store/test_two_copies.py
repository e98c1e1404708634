"""Two running copies of the program share one folder, and neither loses what the other did."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from knotdice.engine.match import Player
from knotdice.games.races.schemes import ControlMode
from knotdice.games.trial.bests import Bests, Rung
from knotdice.games.trial.rules import Challenge, time_of
from knotdice.puzzles.files import from_fields
from knotdice.puzzles.progress import PuzzleProgress, Star
from knotdice.puzzles.progress_store import ProgressStore
from knotdice.store import locks
from knotdice.store.bench import Bench
from knotdice.store.builds import read_build
from knotdice.store.keeper import Keeper
from knotdice.store.roster import Roster
from knotdice.store.settings import SettingsFile
from knotdice.store.settings_format import DEFAULT_KEYS

SHIFT = from_fields({"kind": "shift", "board": ["╮╷", "╰╯"], "spare": "╯"})


def change(hand, **changes):
    hand.shell.change_settings(**changes)
    assert hand.shell.all_is_saved


def keys(*swaps):
    sets = "|".join(f" {each} " for each in DEFAULT_KEYS)
    for old, new in swaps:
        sets = sets.replace(f" {old} ", f" {new} ")
    return [each.strip() for each in sets.split("|")]


@contextmanager
def held_up(folder, keeper, monkeypatch):
    """What is kept in this block is not written until the keeper is next flushed."""
    with monkeypatch.context() as patch, locks.locked(folder):
        patch.setattr(locks, "_PATIENCE", 0)
        yield
        assert "cannot write in" in str(keeper.flush()[0].problem)


def test_each_copy_writes_only_the_settings_that_it_changed(launch, home):
    one, other = launch(), launch()
    change(one, volume=10, lessons_done=["kells"], names=["Una", ""], race_keys=keys(("w", "1")))
    change(other, muted=True, lessons_done=["yarn"], names=["", "Bran"], race_keys=keys(("i", "3")))
    change(other, text_size=150, window_width=1280)
    change(one, lessons_done=["kells", "osbox"])
    now = SettingsFile(home).values
    assert (now.volume, now.muted, now.text_size) == (10, True, 150)
    assert (now.lessons_done, now.names) == (["kells", "yarn", "osbox"], ["Una", "Bran"])
    assert now.race_keys == keys(("w", "1"), ("i", "3"))


def test_of_two_changes_to_one_setting_the_later_stands(launch, home):
    one, other = launch(), launch()
    change(one, volume=10, race_keys=keys(("w", "1")))
    change(other, volume=20, race_keys=keys(("i", "1")))
    now = SettingsFile(home)
    assert (now.values.volume, now.values.race_keys, now.problem) == (20, keys(("i", "1")), "")


@pytest.mark.parametrize(("edit", "set_aside"), [({"volume": 5}, 0), ({"volume": 5, "text_size": 900}, 1)])
def test_a_file_that_is_edited_by_hand_meanwhile_keeps_the_edit(hand, home, edit, set_aside):
    change(hand, muted=True)
    path = home / "settings.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | edit))
    change(hand, quality="best")
    change(hand, high_contrast=True)
    now = SettingsFile(home).values
    assert (now.volume, now.muted, now.quality, now.text_size) == (5, True, "best", 100)
    assert len(list(home.glob("settings-unreadable-*"))) == set_aside


BUSY_COPY = """
import sys
from pathlib import Path
from knotdice.store.keeper import Keeper
from knotdice.store.settings import SettingsFile
settings, keeper = SettingsFile(Path(sys.argv[1])), Keeper()
print(flush=True)
input()
for number in range(40):
    settings.values.lessons_done.append(f"{sys.argv[2]}{number}")
    settings.save(keeper)
    keeper.wait()
sys.exit(len(keeper.flush()))
"""


def test_copies_that_write_at_the_same_moment_take_turns(home):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": Path(__file__).parents[2]}
    copies = [subprocess.Popen([sys.executable, "-c", BUSY_COPY, home, name], **pipes) for name in "ab"]
    for copy in copies:
        copy.stdout.readline()
    for copy in copies:
        copy.stdin.write(b"\n")
        copy.stdin.flush()
    for copy in copies:
        copy.communicate()
    assert [copy.returncode for copy in copies] == [0, 0]
    assert len(SettingsFile(home).values.lessons_done) == 80


def test_seating_someone_does_not_undo_the_colour_that_another_copy_gave_them(home):
    Roster(home, keeper := Keeper()).remember(Player("Una", colour="red"), Player("Bran", colour="blue"))
    keeper.flush()
    one, other = Roster(home, keeper), Roster(home, keeper)
    one.remember(Player("Una", colour="teal"))
    one.forget("Bran")
    one.arrive("Una")
    other.remember(other.find("Una"), Player("Cara", colour="white"))
    keeper.flush()
    now = Roster(home, keeper)
    assert now.people == other.people == [Player("Una", colour="teal"), Player("Cara", colour="white")]
    assert now.here == now.people[:1]


def test_players_that_are_written_late_join_those_of_another_copy(home, monkeypatch):
    late, prompt = Keeper(), Keeper()
    with held_up(home, late, monkeypatch):
        Roster(home, late).remember(Player("Una", colour="red"))
    Roster(home, prompt).remember(Player("Bran", colour="blue"))
    assert not prompt.flush() and not late.flush()
    assert [each.name for each in Roster(home, prompt).people] == ["Bran", "Una"]


def test_a_time_that_is_written_late_leaves_a_better_one_and_the_ladder_shows_that(home, monkeypatch):
    four = Challenge(ControlMode.LEARNER, 4)
    quick, slow = (four.rivals_run(kind, 1) for kind in ("hard", "gentle"))
    late, prompt, rung = Keeper(), Keeper(), Rung(four)
    onlooker = Bests(home, Keeper(), pytest.fail)
    assert onlooker.best(rung) is None
    with held_up(home / "trials", late, monkeypatch):
        (bests := Bests(home, late, pytest.fail)).offer(rung, slow)
    Bests(home, prompt, pytest.fail).offer(rung, quick)
    assert not prompt.flush() and not late.flush()
    assert time_of(onlooker.best(rung)) == time_of(bests.best(rung)) == time_of(quick)


def test_stars_that_were_met_while_writing_are_not_dropped_by_the_next_move(home, monkeypatch):
    late, prompt = Keeper(), Keeper()
    with held_up(home / "progress", late, monkeypatch):
        (store := ProgressStore(home, late)).keep(PuzzleProgress(SHIFT, stars=frozenset([Star.SOLVED])))
    ProgressStore(home, prompt).keep(PuzzleProgress(SHIFT, stars=frozenset([Star.PAR])))
    assert not prompt.flush() and not late.flush()
    store.keep(PuzzleProgress(SHIFT, seconds=1))
    late.flush()
    assert ProgressStore(home, late).of(SHIFT).stars == store.of(SHIFT).stars == {Star.SOLVED, Star.PAR}


def test_a_bench_that_is_written_late_shelves_the_other_copys(home, monkeypatch):
    late, prompt = Keeper(), Keeper()
    with held_up(home, late, monkeypatch):
        Bench(home, late).keep(read_build("╶╴"))
    Bench(home, prompt).keep(read_build("╶─╴"))
    assert not prompt.flush() and not late.flush()
    kept = [home / "workbench.json", *(home / "builds").iterdir()]
    assert [read_build(path.read_text(encoding="utf-8")).dice for path in kept] == [2, 3]
