"""What only Windows does to a save. scripts/test_windows.sh runs these."""

import sys
import time

import pytest

from knotdice.core.errors import KnotDiceError
from knotdice.store import files

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="only Windows does this")


def test_a_save_waits_for_a_scanner_that_has_the_file_open(tmp_path, monkeypatch):
    files.save(path := tmp_path / "game.json", "old")
    with path.open() as scanner:
        monkeypatch.setattr(time, "sleep", lambda seconds: scanner.close())
        files.save(path, "new")
        assert scanner.closed
    assert (path.read_text(), len(list(tmp_path.iterdir()))) == ("new", 1)


def test_a_file_that_stays_open_is_reported_and_left_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    files.save(path := tmp_path / "game.json", "old")
    with path.open(), pytest.raises(KnotDiceError, match=r"game\.json"):
        files.save(path, "new")
    assert (path.read_text(), len(list(tmp_path.iterdir()))) == ("old", 1)


@pytest.mark.parametrize("name", ["aux.txt", "NUL.png", "con.json", "com1.tar.gz"])
def test_a_devices_name_is_refused_and_swallows_nothing(tmp_path, name):
    with pytest.raises(KnotDiceError, match="device"):
        files.save(tmp_path / name, "a story")
