import errno
import json
import os
import random
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest

from knotdice.core.cube import showing
from knotdice.engine.match import Player
from knotdice.engine.moves import Place
from knotdice.engine.record import write_record
from knotdice.games.races.spec import fastest_knots
from knotdice.games.registry import GAMES
from knotdice.screens.scores import library
from knotdice.store.keeper import Keeper
from knotdice.store.saves import Saves, SaveSlot
from knotdice.store.settings import SettingsFile
from knotdice.store.summary import DamagedSave
from tests.people import KNOT, KeysPerson, begin
from tests.store.wins import wins

SAMPLES = Path(__file__).resolve().parent.parent / "samples"
DAMAGE = {
    "it is empty": lambda text: "",
    "cut short": lambda text: text[: len(text) // 2],
    "not text": lambda text: "\0" * 50,
    "newer Knot Dice": lambda text: re.sub(r'"version": \d+', '"version": 99', text),
    "nested too deeply": lambda text: "[" * 200_000,
}


def played(game_id, kinds, moves=2000, seed=1):
    match = GAMES[game_id].new_match(kinds, seed)
    GAMES[game_id].play_out(match, moves)
    return match


def saves_in(home):
    return Saves(home, GAMES, Keeper())


def saved(home, *stages, ranked=True):
    """The file of a match that was saved at each of these stages."""
    saves = saves_in(home)
    slot = SaveSlot(saves, ranked=ranked)
    for match in stages:
        slot.save(match)
    assert saves.keeper.flush() == []
    return slot.file


def test_a_game_is_continued_from_the_menu_with_the_same_rolls_to_come(launch, tmp_path):
    home = tmp_path / "дом 家"
    first = launch(folder=home)
    first.router.set_up("abbey")
    first.click("name 0")
    first.type("Éowyn <b> 李")
    first.click("Start")
    first.key("space", "tab", "enter")
    first.saves.keeper.flush()

    second = launch(folder=home)
    second.router.to_menu()
    second.key("enter")
    assert second.scene.state == first.scene.state
    assert "Éowyn <b> 李" in second.words()
    assert second.shell.settings.names[0] == "Éowyn <b> 李"
    for hand in (first, second):
        hand.key("space")
        hand.saves.keeper.flush()
    assert second.scene.state == first.scene.state


def test_two_copies_that_continue_one_game_keep_both_lines_of_play(home):
    path = saved(home, played("osbox", ["random"] * 2, 2)).path
    programs = [saves_in(home) for _ in range(2)]
    copies = [saves.open(path) for saves in programs]
    for turn in range(3):
        for choice, (match, slot) in enumerate(copies):
            match.play(turn % 2, match.game.moves(match.state, turn % 2)[choice])
            slot.save(match)
            programs[choice].keeper.flush()
    on_disk = [saves_in(home).open(each.path)[0].state for each in saves_in(home).newest_first()]
    assert sorted(map(hash, on_disk)) == sorted(hash(match.state) for match, _ in copies)
    assert len(set(on_disk)) == 2


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_save_is_named_and_kept_and_its_last_good_copy_opens(launch, home, cause):
    match = played("kells", ["easy"], 6)
    match.players = (Player("Player 1"),)
    path = saved(home, match.until(5), match).path
    damaged = DAMAGE[cause](path.read_text(encoding="utf-8"))
    path.write_text(damaged, encoding="utf-8")

    hand = launch()
    hand.router.to_menu()
    assert path.name in hand.words().replace(" ", "")
    assert cause in hand.words()
    hand.click("Saved games")
    hand.click(f"recover {path.name}")
    assert hand.scene.state == match.until(5).state
    assert path.read_text(encoding="utf-8") == damaged


@pytest.mark.parametrize("cause", DAMAGE)
@pytest.mark.parametrize("name", ["settings", "workbench"])
def test_other_damaged_files_are_named_and_kept(launch, home, name, cause):
    home.mkdir()
    sample = SAMPLES / {"settings": "settings/v1/settings.json", "workbench": "builds/v1/tower.json"}[name]
    damaged = DAMAGE[cause](sample.read_text(encoding="utf-8"))
    (home / f"{name}.json").write_text(damaged, encoding="utf-8")
    hand = launch()
    hand.router.workbench()
    assert f"{name}.json" in hand.words().replace(" ", "")
    hand.key("enter")
    hand.shell.change_settings(volume=10)
    hand.saves.keeper.flush()
    assert damaged in [path.read_text(encoding="utf-8") for path in home.glob(f"{name}*.json")]
    assert SettingsFile(home).values.volume == 10


def test_an_illegal_move_in_a_save_opens_nothing(hand, home):
    path = saved(home, played("kells", ["easy"], 6)).path
    path.write_text(path.read_text(encoding="utf-8").replace(" 0,0 ", " 5,5 "), encoding="utf-8")
    hand.router.to_menu()
    menu = hand.scene
    hand.click("continue")
    assert hand.scene is menu
    assert "move 2" in hand.words()


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_when_nothing_can_be_written_the_game_says_so_and_plays_on(hand, home, monkeypatch, code):
    scene = begin(hand, "kells")
    hand.key("space")
    hand.saves.keeper.flush()

    def fail(descriptor):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        hand.key("tab", "enter", "space")
        hand.saves.keeper.flush()
        hand.wait(0.2)
    assert os.strerror(code) in hand.words()
    assert len(scene.match.log) == 3
    assert [path.suffix for path in (home / "games").iterdir()] == [".json"]
    hand.key("tab", "enter")
    (save,) = hand.saves.newest_first()
    assert hand.saves.open(save.path)[0].state == scene.state


def test_a_game_is_renamed_and_deleted(hand, home):
    path = saved(home, played("yarn", ["random"] * 2, 3)).path
    hand.router.to_menu()
    hand.click("Saved games")
    hand.click(f"rename {path.name}")
    hand.type("Tuesday")
    hand.key("enter")
    assert "Continue Tuesday" in hand.words()
    hand.click(f"delete {path.name}")
    hand.key("enter")
    assert path.exists()
    hand.click(f"delete {path.name}")
    hand.click("Delete it")
    assert list((home / "games").iterdir()) == []
    assert "Continue" not in hand.words()


def test_a_result_counts_once_however_often_it_is_reached_and_a_hint_is_marked(hand):
    scene = begin(hand, "kells", source=lambda counter, limit: showing(KNOT[counter][1]))
    hand.key("q")
    for cell, glyph in KNOT[:16]:
        hand.key("space")
        KeysPerson(hand).make(Place(scene.state.hands[0][0].number, cell, glyph))
    hand.settle()
    hand.key("u", "y", "u", "y")
    assert wins(hand.saves.newest_first()) == [("Player 1", "kells", "standard", 1, 1, 1)]
    hand.router.to_menu()
    hand.click("Scores")
    hand.click("Best Kells")
    assert "12 Player 1 (Standard, with hints)" in hand.words()


def test_fastest_knots_are_peoples_and_ranked(home):
    race = played("fast", ["hard", "hard"], 200)
    saved(home, race)
    race.players = (Player("Player 1"), race.players[1])
    saved(home, race, ranked=False)
    assert fastest_knots(list(saves_in(home).newest_first())) == []
    saved(home, race)
    calls = {event.state.last_call for event in race.log} - {None}
    expected = sorted((0, len(call.board), call.took) for call in calls if call.seat == 0)
    assert expected
    assert [knot for knot, _ in fastest_knots(list(saves_in(home).newest_first()))] == expected


def test_a_plain_record_among_the_saves_is_listed_unranked(home):
    (home / "games").mkdir(parents=True)
    (home / "games" / "x.json").write_text(write_record(played("osbox", ["random"] * 2)), encoding="utf-8")
    (save,) = saves_in(home).newest_first()
    assert (save.finished, save.ranked) == (True, False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_samples_of_version_1_open_whole_after_any_editor(home, encoding):
    (home / "games").mkdir(parents=True)
    for sample, copy in (
        ("settings/v1/settings.json", "settings.json"),
        ("saves/v1/book.json", "games/book.json"),
    ):
        (home / copy).write_text(
            (SAMPLES / sample).read_text(encoding="utf-8"), encoding=encoding, newline="\r\n"
        )
    settings = SettingsFile(home)
    assert (settings.problem, settings.values.names, settings.values.text_size) == ("", ["Síle", ""], 125)
    (book,) = library(saves_in(home).newest_first())
    match, slot = saves_in(home).open(book.path)
    assert (book.title, book.pages, book.scores, slot.file.ranked) == ("The Green Book", 1, (11,), True)
    assert match.outcome.scores == book.scores


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"volume": 101}, "from 0 to 100"),
        ({"volum": 5}, "no setting 'volum'"),
        ({"muted": "no"}, "true or false"),
        ({"race_keys": ["a b"]}, "4 sets of 10 keys"),
    ],
)
def test_a_wrong_setting_is_never_misread_in_silence(home, change, cause):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"format": "knotdice-settings", "version": 1, **change}))
    assert cause in str(SettingsFile(home).problem)


SAVES_FOR_EVER = """
import sys
from knotdice.engine.match import Match, Player
from knotdice.games.osbox.rules import Osbox
from knotdice.games.registry import GAMES
from knotdice.store.files import home
from knotdice.store.keeper import Keeper
from knotdice.store.saves import Saves, SaveSlot

saves = Saves(home(), GAMES, Keeper())
latest = next(saves.newest_first(), None)
match, slot = saves.open(latest.path) if latest else (None, None)
while True:
    if match is None or match.outcome:
        match, slot = Match(Osbox(2), [Player("a"), Player("b")], 0), SaveSlot(saves)
    match.play(match.state.turn, match.game.moves(match.state, match.state.turn)[0])
    slot.save(match)
    print(len(match.log), flush=True)
"""


@pytest.mark.parametrize("kills", [6, pytest.param(200, marks=pytest.mark.slow)])
def test_a_kill_loses_at_most_the_move_in_flight_and_counts_no_result_twice(home, kills):
    luck, on_disk = random.Random(1), 0
    for _ in range(kills):
        with subprocess.Popen(
            [sys.executable, "-c", SAVES_FOR_EVER], stdout=subprocess.PIPE, cwd=SAMPLES.parents[1]
        ) as game:
            first = game.stdout.readline()
            assert first, "it saved nothing"
            time.sleep(luck.uniform(0, 0.012))
            game.kill()
            made = on_disk + len((first + game.stdout.read()).split())
        saves = list(saves_in(home).newest_first())
        assert not any(isinstance(save, DamagedSave) for save in saves)
        on_disk = sum(len(json.loads(save.path.read_bytes())["moves"]) for save in saves)
        assert made - 1 <= on_disk <= made + 1
        # Every one of these games lasts sixteen moves.
        assert sum(played for *_, played, _ in wins(saves)) == 2 * (on_disk // 16)
