import stat
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.cli import main
from knotdice.core.errors import KnotDiceError
from knotdice.store import files, paths
from knotdice.store.builds import read_build

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has other paths and permissions")


@posix_only
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ('"/a b/x.json"', "/a b/x.json"),
        ("  '/a b/x.json'\n", "/a b/x.json"),
        ("“/a b/x.json”", "/a b/x.json"),
        ("/a\\ b/x\\ \\(2\\).json", "/a b/x (2).json"),
        ("file:///a%20b/caf%C3%A9.json", "/a b/café.json"),
        ("file://localhost/a/%231.json", "/a/#1.json"),
        ("file:///a/#1.json", "/a/#1.json"),
        ("/a b/", "/a b/build.json"),
        ("/", "/build.json"),
        ("", "/shelf/build.json"),
        (".json", "/shelf/build.json"),
        ("B.JSON", "/shelf/B.JSON"),
        ("tower v1.2", "/shelf/tower v1.2.json"),
        ("tower.", "/shelf/tower.json"),
        ("Bran's", "/shelf/Bran's.json"),
        ("~/x", Path.home() / "x.json"),
        ("$HOME/x", Path.home() / "x.json"),
    ],
)
def test_a_path_is_taken_as_people_paste_it(typed, meant):
    assert paths.to_save(Path("/shelf"), typed, "build", ".json") == Path(meant)


@posix_only
@pytest.mark.parametrize("typed", ["https://example.com/x.json", "file://elsewhere/x.json"])
def test_an_address_is_refused(typed):
    with pytest.raises(KnotDiceError, match="machine"):
        paths.to_save(Path("/shelf"), typed, "build", ".json")


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.sampled_from([*"\"'~$%/\\.:[]#\0 aé", "file:", "//", ".json", "%ff"])).map("".join))
def test_whatever_is_typed_names_a_file_of_the_kind_or_is_refused_in_words(typed):
    try:
        path = paths.to_save(Path("/shelf"), typed, "build", ".json")
    except KnotDiceError:
        return
    assert path.name.lower().endswith(".json")
    assert path.name.lower() != ".json"


@settings(derandomize=True)
@given(st.text() | st.sampled_from(["CON", "nul.txt", "..", "é" * 300]))
def test_any_title_makes_one_plain_name(title):
    name = paths.safe_name(title)
    assert Path(name).name == name
    assert not name.startswith(".")
    assert not paths.is_reserved(name)
    assert 0 < len(name.encode()) < 200


def test_a_pasted_folder_or_link_is_saved_to_and_opened_from(hand, tmp_path):
    folder = tmp_path / "a b"
    folder.mkdir()
    hand.router.workbench(read_build("╭╮\n╰╯"))
    for typed in (f'"{folder}"', (folder / "B.JSON").as_uri()):
        hand.key("ctrl+s", "ctrl+a")
        hand.type(typed)
        hand.key("enter")
    assert sorted(path.name for path in folder.iterdir()) == ["B.JSON", "build.json"]
    hand.router.workbench()
    hand.key("ctrl+o")
    hand.click("path")
    hand.type(folder.as_uri())
    hand.key("enter")
    hand.click("file B.JSON")
    assert len(hand.scene.editor.build.stacks) == 4


def test_a_failed_save_keeps_what_was_typed_and_makes_no_folder_unasked(hand, tmp_path):
    (tmp_path / "file").touch()
    hand.router.workbench(read_build("╭╮\n╰╯"))
    hand.key("ctrl+s", "ctrl+a")
    hand.type(str(tmp_path / "file" / "x"))
    hand.key("enter")
    assert "Cannot write" in hand.words()
    assert hand.screen.text_buffer.text == str(tmp_path / "file" / "x")
    hand.key("ctrl+a")
    hand.type(str(tmp_path / "mistyped" / "x"))
    hand.key("enter")
    assert "Make the folder?" in hand.words()
    assert not (tmp_path / "mistyped").exists()
    hand.click("Make it")
    assert (tmp_path / "mistyped" / "x.json").exists()


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_a_replaced_file_keeps_its_permissions(tmp_path, mode):
    path = tmp_path / "x.json"
    path.touch()
    path.chmod(mode)
    files.save(path, "new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", mode)


@pytest.mark.parametrize("output", ["d.txt", "./d.txt", "other.json"])
def test_a_picture_replaces_nothing_but_a_picture(tmp_path, monkeypatch, capsys, output):
    monkeypatch.chdir(tmp_path)
    for name in ("d.txt", "other.json"):
        Path(name).write_text("╭╮\n╰╯\n", encoding="utf-8")
    assert main(["picture", "d.txt", "-o", output]) == 1
    assert "is not a picture" in capsys.readouterr().err
    assert Path(output).read_text(encoding="utf-8") == "╭╮\n╰╯\n"


def test_a_command_takes_a_file_link(tmp_path, capsys):
    path = tmp_path / "a b.txt"
    path.write_text("╭╮\n╰╯\n", encoding="utf-8")
    assert main(["check", path.as_uri()]) == 0
    assert "complete: yes" in capsys.readouterr().out
