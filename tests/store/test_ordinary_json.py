"""Builds, records and settings after a person or another program has been at them."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knotdice.core.build import Token
from knotdice.core.document import read_document
from knotdice.core.errors import UnreadableError
from knotdice.engine.record import write_record
from knotdice.games.registry import read_match
from knotdice.store.builds import read_build, write_build
from knotdice.store.settings_format import read_settings
from tests.helpers import repeatable

TESTS = Path(__file__).parents[1]


def text_of(name):
    return (TESTS / name).read_text(encoding="utf-8")


BUILD = text_of("samples/builds/v1/tower.json")
FORMATS = {
    "build": (BUILD, lambda text: write_build(read_build(text))),
    "record": (text_of("samples/records/v1/kells.json"), lambda text: write_record(read_match(text))),
    "settings": (text_of("samples/settings/v1/settings.json"), read_settings),
}
EDITS = {
    "fence": lambda text: f"```json\n{text}```\n",
    "comments": lambda text: '// Mine, "all" mine\n# Yes\n' + text.replace("{", "{ /* a\nb */", 1),
    "last comma": lambda text: text.rstrip().removesuffix("}") + ", // More?\n}",
    "last comma, then comments": lambda text: text.rstrip().removesuffix("}") + ", /* , */ # ,\n\u00a0}",
    "pasted from a page": lambda text: text.replace("\n  ", "\n\u00a0\u00a0"),
    "floats": lambda text: re.sub(r'(": -?\d+)', r"\1.0", text),
    "all as text": lambda text: re.sub(r'": (-?\d+|true|false)', r'": "\1"', text),
    "capitals": lambda text: re.sub(
        r'"(format|game|kind|colour|quality)": "(.*?)"', lambda it: f'"{it[1]}": " {it[2].upper()} "', text
    ),
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("kind", FORMATS)
def test_an_edit_that_leaves_the_meaning_plain_changes_nothing(kind, edit):
    text, read = FORMATS[kind]
    assert EDITS[edit](text) != text
    assert read(EDITS[edit](text)) == read(text)


def test_a_colour_with_a_capital_opens():
    assert read_build(text_of("inputs/capital-colour.json")).tokens == {0: Token((0, 0), True)}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("blue", "bleu", r"yellow, blue, white or black, not 'bleu' \(did you mean 'blue'\?\)"),
        ('"colour"', '"color"', r"is missing \(is 'color' meant for it\?\)"),
        ('"supply": 36', '"supply": 36.5', "whole number, not 36.5"),
        ('"supply": 36', '"supply": 1e300', "whole number, not 1e"),
        ('"supply": 36', '"supply": "1,000"', "whole number, not '1,000'"),
        ('"supply"', "“supply”", "line 4, column 3: use straight double quotes"),
        ('"supply"', '"supply', r"line 4, column \d+: Invalid control character\)"),
    ],
)
def test_a_slip_is_named(old, new, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_build(BUILD.replace(old, new))


@repeatable
@given(
    st.lists(st.sampled_from(["//", "#", "/*", "*/", ",]", ",}", '"', "\\", "```", "\u00a0"])).map("".join)
)
def test_nothing_inside_a_text_is_taken_for_a_comment(words):
    text = f'{{"format": "knotdice-x", "version": 1, "a": {json.dumps(words, ensure_ascii=False)},}} // So.'
    assert read_document(text, "x", 1)["a"] == words


@pytest.mark.parametrize("items", [1, 333, 334, 499, 500, 501, 2000])
def test_a_last_comma_is_found_however_long_the_list(items):
    text = '{"format": "knotdice-x", "version": 1, "a": [' + '"#", ' * items + "]}"
    assert read_document(text, "x", 1)["a"] == ["#"] * items


def test_a_slip_after_comments_is_placed_as_it_was_written():
    with pytest.raises(UnreadableError, match="line 3, column 13: Expecting value"):
        read_document('/* One,\ntwo */ {\n/* x */"a": ?}', "x", 1)


def test_a_build_is_written_in_the_newest_version_whichever_it_was_read_in():
    assert json.loads(BUILD)["version"] == 1
    assert json.loads(write_build(read_build(BUILD)))["version"] == 3
