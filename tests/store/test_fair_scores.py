"""The scores count each seat for what it did, whatever the clock says."""

import json
import os
import shutil
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest

from knotdice.bots.evaluator import Evaluator
from knotdice.bots.questions import Strategy
from knotdice.engine.game import places_of
from knotdice.engine.match import Match, Player
from knotdice.engine.record import write_record
from knotdice.games.duels.rules import Resign
from knotdice.games.races.rivals import Rival
from knotdice.games.registry import GAMES, read_match
from knotdice.store import dates
from knotdice.store.files import load
from knotdice.store.saves import SaveSlot
from tests.people import begin
from tests.store.wins import wins

TESTS = Path(__file__).parents[1]
TIE = TESTS / "inputs" / "minarets-tie.json"
A_YEAR = timedelta(days=365)


def finish(hand):
    hand.app.director.refresh()
    hand.until(lambda: hand.scene.ceremony and not hand.scene.ceremony.count)


@pytest.mark.parametrize(
    ("points", "winners", "tiebreaks", "places"),
    [
        ((3, 2, 2, 4), (3,), (4, 3, 5, 5), (2, 4, 3, 1)),
        ((2, 2, 2, 4), (3,), (5, 3, 5, 5), (2, 4, 2, 1)),
        ((5, 5, 1), (1,), (), (2, 1, 3)),
        ((4, 4), (), (), (1, 1)),
    ],
)
def test_a_tiebreak_decides_every_place(points, winners, tiebreaks, places):
    assert places_of(points, winners, tiebreaks) == places


def test_the_second_building_parts_the_losers_of_a_released_save(hand, home):
    (home / "games").mkdir(parents=True)
    record = json.loads(TIE.read_text(encoding="utf-8"))
    record["summary"]["saved"] = dates.now().isoformat()
    (home / "games" / "tie.json").write_text(json.dumps(record), encoding="utf-8")
    assert [save.places for save in hand.saves.newest_first()] == [(2, 4, 3, 1)]
    hand.router.play(*hand.saves.open(home / "games" / "tie.json"))
    finish(hand)
    assert "2, then 5 Player 3 2, then 3 Player 2" in hand.words()


def test_a_new_save_keeps_its_places(hand):
    SaveSlot(hand.saves).save(load(TIE, read_match))
    (save,) = hand.saves.newest_first()
    assert save.places == (2, 4, 3, 1)
    assert '"tiebreaks": [4, 3, 5, 5]' in save.path.read_text(encoding="utf-8")


def test_a_released_records_hint_marks_its_people_and_no_computer():
    match = load(TIE, read_match)
    assert match.hinted == read_match(write_record(match)).hinted == {0, 1, 2}


def test_the_sample_of_version_3_opens_whole():
    match = load(TESTS / "samples" / "records" / "v3" / "played-on.json", read_match)
    assert (match.hinted, match.first_seed, match.seed, len(match.log)) == ({1}, 3, 77, 4)


@pytest.mark.parametrize("loser", [0, 1])
def test_a_hint_marks_only_the_seat_that_took_it(hand, loser):
    scene = begin(hand, "osbox")
    hand.key("q")
    hand.until(lambda: scene.suggested)
    if loser:
        hand.key("enter")
        hand.settle()
    scene.play(loser, Resign())
    finish(hand)
    (save,) = hand.saves.newest_first()
    assert str(save.who) == "Player 1 (Standard, with hints) and Player 2 (Standard)"
    assert [each[-1] for each in wins([save])] == [loser, 0]


def test_a_record_is_marked_only_if_its_holder_had_a_hint(hand):
    for name, hinted, run in (("Bran", set(), 0), ("Bran", {0}, 2), ("Bran", {1}, 3)):
        match = Match(GAMES["yarn"].rules(2), [Player("Aoife"), Player(name)], 1)
        match.hinted = frozenset(hinted)
        hand.router.play(match)
        hand.scene.play(0, Resign())
        finish(hand)
        records = list(map(str, hand.scene.ceremony.records))
        assert records == [
            f"A new record!\n{run} wins in a row (Standard{', with hints' * (1 in hinted)})"
        ] * bool(run)


class BrokenEvaluator(Evaluator):
    def options(self, state, mover):
        raise ZeroDivisionError


def test_a_game_in_which_the_computer_failed_stays_unranked_and_sets_no_record(launch, monkeypatch):
    hand = launch()
    with monkeypatch.context() as patch:
        patch.setattr(
            "knotdice.games.osbox.spec.SPEC", replace(GAMES["osbox"], strategy=Strategy(BrokenEvaluator))
        )
        scene = begin(hand, "osbox", ["human", "hard"])
        hand.key("left", "enter")
        hand.until(lambda: len(scene.match.log) == 2)
    hand.close()
    hand = launch()
    hand.router.to_menu()
    hand.click("continue")
    hand.key("left", "enter")
    hand.scene.play(1, Resign())
    finish(hand)
    (save,) = hand.saves.newest_first()
    assert (save.winners, save.ranked, hand.scene.ceremony.records) == ((0,), False, [])


def test_a_race_in_which_a_rival_failed_is_unranked(hand, monkeypatch):
    monkeypatch.setattr(Rival, "act", lambda *_: 1 / 0)
    begin(hand, "fast", ["human", "hard"])
    hand.key("4")
    hand.until(lambda: "unranked" in hand.words())
    assert [save.ranked for save in hand.saves.newest_first()] == [False]


def test_a_file_with_a_date_to_come_is_not_for_ever_the_game_to_continue(hand, home):
    (home / "games").mkdir(parents=True)
    ahead = shutil.copy(TESTS / "samples" / "records" / "v1" / "minarets.json", home / "games")
    os.utime(ahead, (0, (dates.now() + A_YEAR).timestamp()))
    begin(hand, "osbox")
    hand.key("left", "enter")
    assert [save.game for save in hand.saves.newest_first()] == ["osbox", "minarets"]
