"""The time trial."""

import json
import shutil
from datetime import date
from itertools import product
from pathlib import Path

import pytest

from knotdice.games.races import controls
from knotdice.games.races.race import RacePhase
from knotdice.games.races.rivals import Rival
from knotdice.games.races.schemes import ControlMode
from knotdice.games.trial import medals
from knotdice.games.trial.bests import Bests, Rung, write_run
from knotdice.games.trial.medals import Medal
from knotdice.games.trial.rules import RUNGS, VARIANTS, Challenge, time_of
from knotdice.store.keeper import Keeper

SAMPLE = Path(__file__).parents[2] / "samples" / "trials" / "v1" / "simple-4.json"
SIMPLE = Challenge(ControlMode.LEARNER, 4)
FOUR = Rung(SIMPLE)


def start(hand, *names):
    hand.router.to_menu()
    for name in ("Time trial", *names):
        hand.click(name)
    return running(hand)


def running(hand):
    hand.until(lambda: hand.scene.presenter.race.phase is RacePhase.RACING)
    return hand.scene


def tie(hand, dawdle=0):
    scene, mind = running(hand), Rival("hard", 1, 0)
    race, keys = scene.presenter.race, controls.bindings("keys0", hand.shell.settings)
    hand.wait(dawdle, 10)
    while race.phase is RacePhase.RACING:
        presses = mind.next_presses(race.racers[0].mat, race.racers[0].cursor, race.now)
        hand.key(*(keys[press] for press in presses)) if presses else hand.wait(0.5, 0.5)
    hand.until(lambda: scene.ceremony, step=0.5)
    return time_of(scene.match)


def ghost_dice(hand):
    return [die.at for die in hand.stage.final.dice if die.number >= 100]


def test_a_best_run_is_kept_and_comes_back_as_a_ghost(hand, launch, home):
    start(hand, "rung 4")
    assert "Easy rival" in hand.words()
    slow = tie(hand, 100)
    assert "No medal this time" in hand.words() and "record" not in hand.words()
    hand.key("enter")
    quick = tie(hand, 10)
    assert f"The best was {slow / 1000:.2f} s" in hand.words()
    hand.key("enter")
    tie(hand, 100)
    assert "record" not in hand.words()
    hand.saves.keeper.flush()
    assert not (home / "games").exists()

    later = launch()
    start(later, "rung 4")
    assert f"{quick / 1000:.2f} s Your best" in later.words()
    later.wait(9, 1)
    waiting = ghost_dice(later)
    later.wait(quick / 1000, 0.5)
    assert len(waiting) == 4 and set(ghost_dice(later)).isdisjoint(waiting)


def test_times_are_kept_for_each_scheme_and_the_ladder_goes_on_up(hand, home):
    start(hand, "scheme 0", "rung 4")
    tie(hand)
    hand.key("space")
    assert running(hand).state.mats[0].count == len(hand.scene.state.mats[0].spots) == 5
    hand.saves.keeper.flush()
    assert [path.name for path in (home / "trials").iterdir()] == ["expert-4.json"]


def test_a_run_with_hints_is_not_kept(hand, home):
    start(hand, "rung 4")
    hand.key("tab")
    tie(hand)
    hand.saves.keeper.flush()
    assert "With hints" in hand.words() and not (home / "trials").exists()


def test_the_dice_of_the_day_fall_the_same_each_time(hand):
    first = start(hand, "seed", "rung 18").state.mats[0]
    hand.key("f5")
    assert running(hand).state.mats[0] == first
    seeds = {Rung(Challenge(ControlMode.LEARNER, 9), date(2026, 1, day)).seed() for day in (1, 1, 2)}
    assert len(seeds) == 2 and FOUR.seed() != FOUR.seed()


def test_the_ladder_names_the_day_of_the_dice(hand):
    hand.router.to_menu()
    for name in ("Time trial", "seed"):
        hand.click(name)
    today = date.today()
    assert f"the same rolls on {today.day} {today:%B %Y}, and" in hand.words()


def test_medals_are_for_the_rivals_times():
    bronze, silver, gold = medals.targets(SIMPLE).values()
    assert [medals.medal_for(SIMPLE, time) for time in (bronze + 1, bronze, silver, gold)] == [
        None,
        *Medal,
    ]
    for mode, dice, variants in product(ControlMode, RUNGS, [(), *zip(VARIANTS), VARIANTS]):
        bronze, silver, gold = medals.targets(Challenge(mode, dice, frozenset(variants))).values()
        assert bronze > silver > gold


def test_a_medal_that_was_won_with_a_release_is_still_won():
    assert list(medals.targets(SIMPLE).values()) == [12700, 8000, 4900]
    assert list(medals.targets(Challenge(ControlMode.EXPERT, 18)).values()) == [89700, 44800, 23800]


@pytest.mark.slow
def test_the_table_of_medals_is_up_to_date():
    four = Challenge(ControlMode.STANDARD, 4)
    assert medals.targets(four)[Medal.SILVER] == medals.median_time(Medal.SILVER, four), (
        "run scripts/make_medals.py"
    )


def test_each_level_and_variant_has_a_best_of_its_own_which_says_its_level(hand, home):
    for clicks in ((), ("shapes",), ("one-loop",), ("help 0 previous",), ("shapes", "one-loop")):
        start(hand, *clicks, "rung 4")
        tie(hand)
    hand.saves.keeper.flush()
    assert sorted(path.stem for path in (home / "trials").iterdir()) == [
        "simple-4",
        "simple-4-one-loop-shapes",
        "standard-4",
        "standard-4-one-loop-shapes",
        "standard-4-shapes",
    ]
    hand.act("ladder")
    hand.click("help 0 previous")
    assert "s Standard" in hand.words() and "As the box" in hand.words()


class TestTheFiles:
    def opened(self, home):
        problems, keeper = [], Keeper()
        return Bests(home, keeper, problems.append), keeper, problems

    def test_version_1_opens(self, home):
        shutil.copytree(SAMPLE.parent, home / "trials")
        assert time_of(self.opened(home)[0].best(FOUR)) == 10743

    def test_version_2_opens(self, home):
        shutil.copytree(SAMPLE.parents[1] / "v2", home / "trials")
        rung = Rung(Challenge(ControlMode.STANDARD, 4, frozenset(VARIANTS[:1])))
        assert time_of(self.opened(home)[0].best(rung)) == 12845

    @pytest.mark.parametrize(
        ("change", "cause"),
        [
            ({"moves": []}, "not finished"),
            ({"options": []}, "takes one number of dice"),
            ({"version": 9}, "newer Knot Dice"),
            (
                json.loads(write_run(Challenge(ControlMode.EXPERT, 4).rivals_run("hard", 1))),
                "belongs in expert-4.json",
            ),
        ],
    )
    def test_a_bad_file_is_reported_and_set_aside(self, home, change, cause):
        (home / "trials").mkdir(parents=True)
        text = json.dumps(json.loads(SAMPLE.read_text(encoding="utf-8")) | change)
        (home / "trials" / SAMPLE.name).write_text(text, encoding="utf-8")
        bests, keeper, problems = self.opened(home)
        assert bests.best(FOUR) is None and cause in str(problems[0])
        bests.offer(FOUR, SIMPLE.rivals_run("easy", 1))
        keeper.flush()
        assert [path.read_text(encoding="utf-8") for path in (home / "trials").glob("*unreadable*")] == [text]

    def test_a_better_run_from_another_copy_of_the_program_stays(self, home):
        quick, slow = (SIMPLE.rivals_run(kind, 1) for kind in ("hard", "gentle"))
        one, other = self.opened(home), self.opened(home)
        assert other[0].best(FOUR) is None
        for (bests, keeper, _), run in ((one, quick), (other, slow)):
            bests.offer(FOUR, run)
            keeper.flush()
        assert time_of(self.opened(home)[0].best(FOUR)) == time_of(quick)

    def test_an_absurd_time_is_reported_on_the_ladder_and_kept(self, hand, home):
        huge = SAMPLE.parents[3] / "inputs" / "trial-huge-time.json"
        (home / "trials").mkdir(parents=True)
        shutil.copyfile(huge, home / "trials" / SAMPLE.name)
        hand.router.to_menu()
        hand.click("Time trial")
        hand.click("help 0 previous")
        assert '"time" is more than a year' in hand.words()
        hand.click("rung 4")
        tie(hand)
        assert hand.shell.all_is_saved
        assert [path.read_bytes() for path in home.rglob("*unreadable*")] == [huge.read_bytes()]

    def test_a_run_with_other_dice_is_not_the_best_of_a_day(self, home):
        bests, keeper, _ = self.opened(home)
        today, tomorrow = (FOUR._replace(day=date(2026, 12, day)) for day in (25, 26))
        bests.offer(today, SIMPLE.rivals_run("hard", today.seed()))
        keeper.flush()
        shutil.copyfile(*(home / "trials" / f"{each.day}-simple-4.json" for each in (today, tomorrow)))
        bests, _, problems = self.opened(home)
        assert bests.best(today) and not bests.best(tomorrow)
        assert "not a run with the dice of 2026-12-26" in str(problems[0])
