"""A message is made anywhere, and worded in the language of the moment at which it is shown."""

import pickle

import messages
import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from knotdice.core.messages import (
    DOMAIN,
    all_of,
    msg,
    msg_in,
    msg_n,
    msg_of,
    one_of,
    sentences,
    use_catalogue,
)

ENDS = ("{count} end", "{count} ends")


@pytest.fixture
def in_french(tmp_path):
    catalogue = Catalog("fr", fuzzy=False)
    catalogue.add(ENDS, ("{count} bout", *["{count} bouts"] * (catalogue.num_plurals - 1)))
    catalogue.add("It leaves {ends}.", "Il reste {ends}.")
    catalogue.add("Turn", "Tourner", context="a die")
    catalogue.add("{name} wins", "{name} gagne")
    catalogue.add("{most} and {last}", "{most} et {last}")
    (folder := tmp_path / "fr" / "LC_MESSAGES").mkdir(parents=True)
    with (folder / f"{DOMAIN}.mo").open("wb") as file:
        write_mo(file, catalogue)
    yield lambda: use_catalogue(tmp_path, "fr")
    use_catalogue(tmp_path, "en")


@pytest.mark.parametrize(
    ("message", "english", "french"),
    [
        (msg("It leaves {ends}.", ends=msg_n(*ENDS, 0)), "It leaves 0 ends.", "Il reste 0 bout."),
        (msg_n(*ENDS, -1), "-1 end", "-1 bout"),
        (msg_n(*ENDS, 1.5), "1.5 ends", "1.5 bout"),
        (msg_in("a die", "Turn"), "Turn", "Tourner"),
        (msg("Turn"), "Turn", "Turn"),
        (msg_of("Bran", "{name} wins", "{name} win"), "Bran wins", "Bran gagne"),
        (msg_of("You", "{name} wins", "{name} win"), "You win", "You gagne"),
        (msg_of("We", "{name}'s go", "{whose} go"), "our go", "our go"),
        (all_of(["{a}", "b", 3]), "{a}, b and 3", "{a}, b et 3"),
        (one_of([2]), "2", "2"),
        (sentences("", msg("One."), None, "Two."), "One. Two.", "One. Two."),
    ],
)
def test_one_message_is_worded_in_each_language_in_turn(in_french, message, english, french):
    assert str(message) == english
    in_french()
    assert str(pickle.loads(pickle.dumps(message))) == french


def test_a_long_list_is_worded_whole():
    assert str(all_of(range(3000))) == ", ".join(map(str, range(2999))) + " and 2999"


def test_every_message_in_the_source_is_whole_and_has_its_values():
    assert list(messages.every_fault()) == []


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ('msg(f"{x} wins")', "written out"),
        ('msg("{name} wins", nam=x)', "no value"),
        ('msg("Roll", name=x)', "not used"),
        ('msg("{count} {part}s", count=2, part=x)', "plural"),
        ('msg(" and so on")', "whole"),
    ],
)
def test_a_faulty_message_is_named(source, fault):
    assert any(fault in said for _, said in messages.faults(source))
