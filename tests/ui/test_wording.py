"""Slips of English that come from putting text together."""

import ast
import re
from pathlib import Path

import pytest

import knotdice
from knotdice.engine.match import Match, Player
from knotdice.games.duels.rules import Resign
from knotdice.games.registry import GAMES
from knotdice.store.resources import RULES
from knotdice.table.endings.ending import Ending
from knotdice.ui import theme
from knotdice.ui.text import lettering

SOURCES = {path: path.read_text(encoding="utf-8") for path in Path(knotdice.__file__).parent.rglob("*.py")}
SPLIT_WORD = re.compile(r"[a-z]-\s+[a-z]")


def test_no_hyphenated_word_is_split_by_a_space():
    texts = [path.read_text(encoding="utf-8") for path in RULES.glob("*.md")]
    for source in SOURCES.values():
        nodes = ast.walk(ast.parse(source)) if re.search(r'[a-z]-(\s|")', source) else ()
        texts += [str(node.value) for node in nodes if isinstance(node, ast.Constant)]
    assert [text for text in texts if SPLIT_WORD.search(text)] == []


def test_lines_that_are_run_together_gain_no_space():
    text = "← An end-cap"
    room = lettering.width("end-", theme.BODY, 1.0) + 2
    assert lettering.lines(text, theme.BODY, 1.0, room)[-2:] == ("end-", "cap")
    assert lettering.lines(text, theme.BODY, 1.0, room, 2)[-1].endswith("end-cap")


@pytest.mark.parametrize(("name", "said"), [("You", "You win"), ("Yourcenar", "Yourcenar wins")])
def test_a_verb_agrees_with_a_name(name, said):
    match = Match(GAMES["osbox"].rules(2), [Player("Rival"), Player(name)], 1)
    match.play(0, Resign())
    assert str(Ending(match).headline()) == said
