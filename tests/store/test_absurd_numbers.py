"""Any number in any format may be absurd. The file is then used or refused in words, and nothing raises."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.core.errors import KnotDiceError
from knotdice.core.reports import SolidReport
from knotdice.core.solid import Solid
from knotdice.games.races.nouns import seconds
from knotdice.games.races.schemes import ControlMode
from knotdice.games.registry import GAMES, read_match
from knotdice.games.trial.bests import Rung, read_run
from knotdice.games.trial.rules import Challenge, time_of
from knotdice.puzzles.calendar_file import read_calendar, write_calendar
from knotdice.puzzles.files import read_puzzle
from knotdice.puzzles.progress_store import read_progress, write_progress
from knotdice.puzzles.registry import solve
from knotdice.store.builds import read_build
from knotdice.store.cups.format import read_cup, write_cup
from knotdice.store.roster import read_roster, write_roster
from knotdice.store.settings_format import read_settings, write_settings
from knotdice.store.summary import DamagedSave
from knotdice.store.weekly import read_score, write_score
from tests.export.drawn import build_svg, plan_svg
from tests.store.test_saves import SAMPLES, saved, saves_in

ABSURD = ["-1", "0", "24", "10000", "-10001", "4294967296", "9" * 20, "9" * 400, "-" + "9" * 400]
ABSURD += ["0.5", "1e308", "1e999", "NaN", "Infinity", "-Infinity"]
NUMBER = re.compile(r"-?\d+")  # Those inside a move, an option or a date too.


def use_build(text):
    build = read_build(text)
    return SolidReport.of(Solid.of(build)), build_svg(build, ""), plan_svg(build, "")


def use_puzzle(text):
    return solve(read_puzzle(text)).report()


USES = {
    "calendar": lambda text: write_calendar(read_calendar(text)),
    "builds": use_build,
    "week": lambda text: write_score(read_score(text)),
    "cups": lambda text: write_cup(read_cup(text, "", GAMES)),
    "players": lambda text: read_roster(write_roster(read_roster(text))),
    "progress": lambda text: write_progress(read_progress(text)),
    "puzzles": use_puzzle,
    "records": lambda text: seconds(read_match(text).time),
    "settings": lambda text: write_settings(read_settings(text)[0]),
    "trials": lambda text: seconds(time_of(read_run(text, Rung(Challenge(ControlMode.LEARNER, 4))))),
}
FILES = [
    path.relative_to(SAMPLES).as_posix()
    for kind in USES
    for path in sorted(SAMPLES.glob(f"{kind}/v*/*.json"))
]


@pytest.mark.parametrize("name", FILES)
@settings(derandomize=True, max_examples=25, deadline=None, database=None)
@given(data=st.data())
def test_a_file_with_an_absurd_number_is_used_or_refused_in_a_line(name, data):
    text = (SAMPLES / name).read_text(encoding="utf-8")
    start, end = data.draw(st.sampled_from([found.span() for found in NUMBER.finditer(text)]))
    try:
        assert USES[Path(name).parts[0]](text[:start] + data.draw(st.sampled_from(ABSURD)) + text[end:])
    except KnotDiceError as error:
        assert len(str(error).splitlines()) == 1
        assert len(str(error)) < 250


@pytest.fixture
def race(home):
    """The file of a finished race between people."""
    match = read_match((SAMPLES / "records" / "v1" / "whole" / "fast.json").read_text(encoding="utf-8"))
    match.players = tuple(player._replace(kind="human") for player in match.players)
    return saved(home, match).path


@pytest.mark.parametrize("number", [-(10**400), -(10**7), 10**12, 10**400, float("nan")], ids=range(5))
@pytest.mark.parametrize("name", ["milliseconds", "dice", "seat", "pages", "scores", "winners"])
def test_a_save_with_an_absurd_summary_is_listed_as_damaged(home, race, name, number):
    record = json.loads(race.read_text(encoding="utf-8"))
    holder = record["summary"] if name in record["summary"] else record["summary"]["knots"][0]
    holder[name] = [number, *holder[name][1:]] if isinstance(holder[name], list) else number
    race.write_text(json.dumps(record), encoding="utf-8")
    assert [type(each) for each in saves_in(home).newest_first()] == [DamagedSave]
