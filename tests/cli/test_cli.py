import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from knotdice import cli
from knotdice.games.registry import GAMES, read_match
from knotdice.store.builds import read_build

ROOT = Path(__file__).resolve().parents[2]
RING = "╭╮\n╰╯\n"


@pytest.fixture
def run(capsys):
    def run(*arguments):
        try:
            status = cli.main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return (status, *capsys.readouterr())

    return run


def process(*arguments, stdin=b"", stdout=subprocess.PIPE, **environment):
    command = [sys.executable, "-m", "knotdice", *map(str, arguments)]
    environment = os.environ | environment
    return subprocess.run(
        command, input=stdin, stdout=stdout, stderr=subprocess.PIPE, cwd=ROOT, env=environment
    )


def test_list(run):
    listing = {
        game["id"]: (game["players"], game["options"]) for game in json.loads(run("list", "--json")[1])
    }
    kells = ([1, 2, 3, 4], ["advanced", "sets=2"])
    assert listing == {
        **dict.fromkeys(("kells", "book", "abbey"), kells),
        "fast": (
            [2, 3, 4, 5, 6],
            ["keep-rolling", "level=SEAT", "shapes", "one-loop", "slow", "handicap=SEAT:KNOTS"],
        ),
        "fast-too": ([3, 4], ["slow", "handicap=SEAT:KNOTS"]),
        "yarn": ([2], ["advanced", "fair-start"]),
        "osbox": ([2], ["any-side", "crossings"]),
        "coillte": ([2], []),
        "snakes": ([2, 3, 4], []),
        "story": ([2, 3, 4], []),
        "distance": ([2, 4], ["pleasing", "sets=2"]),
        "minarets": ([3, 4], ["rounds", "sets=2"]),
    }
    assert "Tri na Coillte" in run("list")[1]


@pytest.mark.parametrize("game_id", GAMES)
def test_simulate_repeats_and_its_records_replay_to_its_summary(run, tmp_path, game_id):
    seats = GAMES[game_id].info.players[0]
    command = (
        "simulate",
        game_id,
        "--players",
        ",".join(["random"] * seats),
        "--games",
        2,
        "--seed",
        9,
        "--json",
    )
    first, second = (
        json.loads(run(*command, *more)[1]) for more in ((), ("--records", tmp_path / "records"))
    )
    for timing in ("seconds", "slowest_move_seconds"):
        assert first.pop(timing) > 0
        second.pop(timing)
    assert first == second
    replays = [json.loads(run("replay", path, "--json")[1]) for path in (tmp_path / "records").iterdir()]
    assert [(each["game"], each["finished"]) for each in replays] == [(game_id, True)] * 2
    assert first["wins"] == [sum(seat in each["winners"] for each in replays) for seat in range(seats)]
    assert first["mean_scores"] == [
        sum(each["scores"][seat] for each in replays) / 2 for seat in range(seats)
    ]


def test_one_seed_gives_one_race_whatever_the_hash_seed():
    command = ("simulate", "fast", "--players", "hard,medium", "--seed", 1, "--json")
    first, second = (json.loads(process(*command, PYTHONHASHSEED=seed).stdout) for seed in "12")
    assert (first["moves"], first["mean_scores"]) == (second["moves"], second["mean_scores"])


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("play chess", 2, "no game 'chess'"),
        ("play kells --players human,wizard", 2, "not 'wizard'"),
        ("play story --players human,easy", 2, "not 'easy'"),
        ("play osbox --players human", 2, "for 2 players, not 1"),
        ("play kells --option fog", 2, "no option 'fog'"),
        ("play fast --option level=1 --option level=2", 2, "at least one seat"),
        ("simulate kells --players human", 2, "not 'human'"),
        ("simulate kells --players easy --games 0", 2, "'0' is not a whole number"),
        ("simulate kells", 2, "--players"),
        ("picture x.txt -o y.png --size 9x9", 2, "WIDTHxHEIGHT"),
        ("frobnicate", 2, "frobnicate"),
        ("check no-such-file.txt", 1, "no-such-file.txt"),
        ("build no-such-file.txt", 1, "no-such-file.txt"),
        ("replay . --json", 1, "cannot read ."),
    ],
)
def test_an_error_is_a_line_or_two_that_names_the_cause(run, arguments, status, cause):
    got, output, errors = run(*arguments.split())
    assert (got, output) == (status, "")
    assert cause in errors
    assert len(errors.splitlines()) <= 2


def test_check_reads_standard_input_under_any_locale():
    plain = {"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = process("check", "-", "--json", stdin=RING.encode(), **plain)
    expected = {
        "dice": 4,
        "designs": 1,
        "complete": True,
        "open_ends": 0,
        "clashes": 0,
        "loops": [4, 4],
        "score": 2,
    }
    assert json.loads(done.stdout) == expected
    refused = process("check", "-", stdin="╭é".encode(), **plain)
    assert refused.returncode == 1
    assert b"line 1, column 2" in refused.stderr


@pytest.mark.parametrize("argument", ["list", "--help"])
def test_a_closed_pipe_is_no_error(argument):
    reader, writer = os.pipe()
    os.close(reader)
    done = process(argument, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_with_no_display_it_explains_itself_in_two_lines():
    done = process(DISPLAY="")
    assert done.returncode == 1
    assert b"no display" in done.stderr
    assert len(done.stderr.splitlines()) == 2


def test_picture_draws_the_design_with_no_display(context, tmp_path):
    output = tmp_path / "ring.png"
    assert (
        process("picture", "-", "-o", output, "--size", "300x200", stdin=RING.encode(), DISPLAY="").returncode
        == 0
    )
    with Image.open(output) as image:
        assert image.size == (300, 200)
        (red, green, _), (wood_red, wood_green, _) = image.getpixel((125, 75)), image.getpixel((5, 100))
    assert green > red
    assert wood_red > wood_green


def test_an_unexpected_error_leaves_a_log_and_no_traceback(run, home, monkeypatch):
    monkeypatch.setattr("knotdice.core.reports.loops", lambda board: 1 / 0)
    design = home.parent / "ring.txt"
    design.write_text(RING, encoding="utf-8")
    status, _, errors = run("check", design)
    (log,) = (home / "logs").iterdir()
    assert status == 1
    assert str(log) in errors
    assert "Traceback" not in errors
    assert "ZeroDivisionError" in log.read_text(encoding="utf-8")


def test_the_manuals_examples_are_readable():
    manual = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
    examples = {
        json.loads(each)["format"]: each for each in re.findall(r"```json\n(.*?)```", manual, re.DOTALL)
    }
    record, build = examples["knotdice-record"], examples["knotdice-build"]
    assert dict(read_match(record).state.page.board) == {(0, 0): "╭"}
    assert read_build(build).dice == 1


def test_a_doubtful_design_is_judged_as_written_with_a_warning_apart(run):
    status, output, errors = run("check", ROOT / "tests" / "inputs" / "spaced.txt", "--json")
    assert (status, json.loads(output)["designs"]) == (0, 3)
    assert re.fullmatch(
        r"knotdice: warning: .*spaced.txt: .*without the spaces it would be one knot\n", errors
    )
