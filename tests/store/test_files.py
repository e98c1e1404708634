"""Reading and writing one file, and the names and dates that go with it."""

import errno
import os
import time
from datetime import datetime

import pytest

from knotdice.core.errors import KnotDiceError, UnreadableError
from knotdice.store import dates, files, paths


def test_a_file_may_be_just_as_large_as_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 2_000_000)
    (path := tmp_path / "large").write_bytes(b"a" * 2_000_000)
    assert files.load(path, len) == 2_000_000
    path.write_bytes(b"a" * 2_000_001)
    with pytest.raises(UnreadableError, match=r"limit of 2 MB$"):
        files.load(path, len)


@pytest.mark.parametrize(
    ("data", "cause"), [(b"ab\xff", "byte 3 is not valid"), (b"a\0b\0", "it is not text")]
)
def test_what_is_no_text_is_refused(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        files.decode(data)


def test_a_missing_file_is_named_once_with_the_cause(tmp_path):
    with pytest.raises(UnreadableError) as raised:
        files.load(tmp_path / "none", len)
    assert str(raised.value) == f"cannot read {tmp_path / 'none'}: {os.strerror(errno.ENOENT)}"


def test_a_write_that_fails_at_the_last_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def refuse(handle):
        raise OSError(28, "No room")

    files.save(path := tmp_path / "kept", b"old")
    monkeypatch.setattr(os, "fsync", refuse)
    with pytest.raises(KnotDiceError, match=r"kept: No room$"):
        files.save(path, "new")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")


def test_a_temporary_file_is_swept_once_no_write_could_still_be_using_it(tmp_path):
    for name, age in (("old", 70), ("fresh", 5)):
        (path := tmp_path / f".knotdice-{name}.tmp").touch()
        os.utime(path, (time.time() - age,) * 2)
    files.sweep(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == [".knotdice-fresh.tmp"]


def test_a_name_that_is_taken_gets_the_first_free_number(tmp_path):
    for _ in range(3):
        files.unused(tmp_path / "a.txt").touch()
    assert {path.name for path in tmp_path.iterdir()} == {"a.txt", "a-2.txt", "a-3.txt"}


@pytest.mark.parametrize(
    ("title", "name"), [("A tale: one/two?", "A tale one two"), ("..", "untitled"), ("Con", "_Con")]
)
def test_a_title_makes_a_name_that_any_system_takes(title, name):
    assert paths.safe_name(title) == name


@pytest.mark.parametrize(("month", "name"), [(1, "January"), (3, "March"), (12, "December")])
def test_a_date_has_its_own_month(month, name):
    when, short = datetime(2026, month, 7, 9, 5), name[:3]
    said = [str(each(when)) for each in (dates.date_in_full, dates.date_and_time, dates.day_and_time)]
    assert said == [f"7 {name} 2026", f"7 {short} 2026, 09:05", f"7 {short} 09:05"]
