"""The steps of a release. Those that need an app are in tests/app/test_packaged_app.py."""

import json
import re
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from release import publish, start

ROOT = Path(__file__).parents[1]
ARCHIVES = ("dist/knotdice-1.2.0-linux-x86_64.tar.gz", "dist/knotdice-1.2.0-macos-arm64.zip")


def test_every_script_that_the_workflow_names_is_there():
    workflow = (ROOT / ".github" / "workflows" / "build.yml").read_text(encoding="utf-8")
    named = set(re.findall(r"(?:scripts|\.ci|docs)/[\w/]+(?:\.\w+)?", workflow))
    assert {"scripts/test.py", "scripts/release/publish.py"} <= named
    assert [each for each in named if not (ROOT / each).is_file()] == []


@pytest.mark.parametrize(("status_of_view", "order"), [(1, "create"), (0, "upload")])
def test_the_archives_go_to_a_new_release_or_to_one_that_is_there(monkeypatch, status_of_view, order):
    calls = []

    def gh(command, **_):
        calls.append(command)
        return SimpleNamespace(returncode=status_of_view)

    monkeypatch.setattr(subprocess, "run", gh)
    publish.publish("v1.2.0", *ARCHIVES)
    assert (calls[-1][:4], calls[-1][-2:]) == (["gh", "release", order, "v1.2.0"], [*ARCHIVES])


@pytest.mark.parametrize("tag", ["v1.2", "v1.3.0"])
def test_a_tag_of_another_version_publishes_nothing(monkeypatch, tag):
    monkeypatch.setattr(subprocess, "run", None)
    with pytest.raises(SystemExit, match="The tag must agree"):
        publish.publish(tag, *ARCHIVES)


@pytest.mark.parametrize(
    ("faults", "may_lack_opengl", "passes"),
    [
        ({"renderer": "NoOpenGLError"}, True, True),
        ({"renderer": "NoOpenGLError"}, False, False),
        ({"renderer": "AttributeError"}, True, False),
        ({"renderer": "NoOpenGLError", "gamepads": "OSError"}, True, False),
    ],
)
def test_only_the_lack_of_a_driver_is_excused_and_only_if_asked(monkeypatch, faults, may_lack_opengl, passes):
    report = {"faults": {part: {"kind": kind} for part, kind in faults.items()}}
    monkeypatch.setattr(start, "run", lambda *_: json.dumps(report))
    if passes:
        assert not start.can_draw(Path("knotdice"), may_lack_opengl)
    else:
        with pytest.raises(SystemExit, match="found a fault"):
            start.can_draw(Path("knotdice"), may_lack_opengl)
