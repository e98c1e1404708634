"""A game that the program has never heard of gets all that the twelve have."""

import json
from pathlib import Path

import pytest

from knotdice import cli
from knotdice.games.registry import CARDS
from knotdice.jobs.runner import JobRunner
from knotdice.screens import rules_text, setup
from tests.people import KeysPerson, MousePerson
from tests.thirteenth import crowns


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(CARDS, "crowns", crowns.CARD)
    monkeypatch.setattr(rules_text, "RULES", Path(crowns.__file__).parent)
    monkeypatch.setattr(setup, "new_seed", lambda: 5)


def test_it_is_played_against_a_bot_undone_saved_continued_and_replayed(launch):
    hand = launch(jobs=JobRunner())
    hand.router.to_menu()
    for control in ("crowns", "kind 1", "start"):
        hand.click(control)
    match = hand.scene.match
    hand.key("space")
    hand.settle()
    rolled = match.state
    hand.key("d", "u")
    assert match.state == rolled
    MousePerson(hand).make(hand.scene.moves()[0])
    hand.until(lambda: len(match.log) == 4, seconds=1e6)
    assert [event.seat for event in match.log] == [0, 0, 1, 1]
    hand.saves.keeper.flush()

    later = launch()
    later.router.to_menu()
    later.click("continue")
    assert later.scene.state == match.state
    later.key("q")
    assert "Hint: Roll. It is the only move." in later.words()
    while not later.scene.match.outcome:
        KeysPerson(later).make(later.scene.moves()[0])
        later.until(lambda: later.scene.live or later.scene.result)
    finished = later.scene.match
    assert finished.ending in later.words()

    later.key("v")
    assert later.scene.match.log == []
    later.until(lambda: later.scene.result)
    assert later.scene.state == finished.state
    later.router.to_menu()
    later.click("players")
    later.wait(0.5)
    assert "Wins Crowns Standard" in later.words()


def test_it_has_its_rules_and_its_lesson(hand):
    hand.shell.change_settings(lessons_done=["basics"])
    hand.router.set_up("crowns")
    hand.click("rules")
    assert "Each join that you make is a point." in hand.words()
    hand.key("escape")
    hand.click("teach")
    hand.key("space", "enter")
    hand.until(lambda: not hand.scene.awaits_stage)
    assert "That is all." in hand.words()


def test_the_command_line_lists_simulates_and_checks_it(capsys, tmp_path):
    def printed(*arguments):
        assert cli.main([*map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    assert printed("list")[-1]["name"] == "Crowns"
    summary = printed("simulate", "crowns", "--players", "hard,random", "--seed", 1, "--records", tmp_path)
    assert printed("replay", tmp_path / "crowns-0001.json")["scores"] == summary["mean_scores"]
