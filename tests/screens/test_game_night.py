"""Remembered players and their colours."""

import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.engine.match import COLOURS, Player, colours_of
from knotdice.engine.record import write_record
from knotdice.games.registry import read_match
from knotdice.screens.seating import Seating
from knotdice.store.keeper import Keeper
from knotdice.store.roster import Roster
from knotdice.ui import theme

SAMPLES = Path(__file__).parents[1] / "samples"
NAMES = ("Aoife", "Bran", "Cara")


def introduce(hand):
    hand.router.set_up("snakes", people=3)
    for seat, name in enumerate(NAMES):
        hand.click(f"name {seat}")
        hand.type(name)
    for _ in range(2):
        hand.click("colour 0")
    hand.click("Start")


def seated(hand):
    return [(player.name, player.colour) for player in hand.scene.players]


def test_a_player_is_seated_by_one_click_and_keeps_their_colour_after_a_restart(launch):
    first = launch()
    introduce(first)
    first.close()
    hand = launch()
    hand.router.set_up("osbox")
    assert seated(hand) == [("Aoife", "red"), ("Bran", "blue")]
    hand.click("Cara")
    hand.click("Aoife")
    hand.click("Start")
    assert seated(hand) == [("Cara", "white"), ("Aoife", "red")]
    assert hand.app.director.paint().looks[1] == theme.LOOKS["red"]
    hand.router.set_up("minarets")
    assert seated(hand) == [("Aoife", "red"), ("Bran", "blue"), ("Cara", "white")]
    hand.router.set_up("snakes")
    hand.click("Bran")
    assert seated(hand) == [("Aoife", "red"), ("Cara", "white")]


def test_a_forgotten_player_does_not_come_back(launch):
    first = launch()
    introduce(first)
    first.router.set_up("osbox")
    for button in ("forget", "forget 0", "yes", "back"):
        first.click(button)
    assert "Aoife" not in first.words()
    first.close()
    hand = launch()
    hand.router.set_up("osbox")
    assert "Aoife" not in hand.words()
    assert hand.control("regular 0").label == "Bran"


def test_the_names_in_settings_1_are_the_first_to_be_remembered(launch, home):
    home.mkdir()
    shutil.copy(SAMPLES / "settings" / "v1" / "settings.json", home)
    hand = launch()
    hand.router.set_up("kells")
    assert (hand.control("regular 0").label, hand.shell.notices.on_show) == ("Síle", ())


def test_the_samples_open_whole():
    roster = Roster(SAMPLES / "players" / "v1", Keeper())
    assert roster.people == [Player("Síle", colour="teal"), Player("Bran", colour="yellow")]
    assert roster.problem == ""
    match = read_match((SAMPLES / "records" / "v2" / "colours.json").read_text(encoding="utf-8"))
    assert (list(match.players), match.outcome.winners) == (roster.people, (1,))
    assert read_match(write_record(match)).players == match.players


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("teal", "tael", "\"colour\" must be yellow, blue, white, black, red or teal, not 'tael'"),
        ("Bran", "SÍLE", "two players are called"),
        ("Bran", " ", "blank"),
        ('"version": 1', '"version": 3', "newer Knot Dice"),
    ],
)
def test_a_faulty_list_is_named_and_is_kept_when_it_is_replaced(tmp_path, old, new, cause):
    text = (SAMPLES / "players" / "v1" / "players.json").read_text(encoding="utf-8").replace(old, new)
    (tmp_path / "players.json").write_text(text, encoding="utf-8")
    roster = Roster(tmp_path, keeper := Keeper())
    assert cause in str(roster.problem)
    roster.remember(Player("Cara", colour="red"))
    assert not keeper.flush()
    assert [each.read_text(encoding="utf-8") for each in tmp_path.glob("*-unreadable-*")] == [text]


@pytest.mark.parametrize("name", ["Síle\\tBán\\u0000", "Síle of the very long name indeed"])
def test_a_name_that_no_field_could_hold_is_still_one_player_with_one_colour(tmp_path, name):
    text = (SAMPLES / "players" / "v1" / "players.json").read_text(encoding="utf-8")
    (tmp_path / "players.json").write_text(text.replace("Síle", name), encoding="utf-8")
    roster = Roster(tmp_path, NoDisk())
    seating = Seating(roster, (2,), 0, [], lambda names: None)
    seating.toggle(roster.people[0].name)
    seating.remember()
    assert (seating.players()[0].colour, len(roster.people)) == ("teal", 2)


def test_two_copies_of_the_program_keep_each_others_players(tmp_path):
    keeper = Keeper()
    for roster, name in zip([Roster(tmp_path, keeper) for _ in NAMES], NAMES, strict=True):
        roster.remember(Player(name, colour="red"))
    keeper.flush()
    assert tuple(each.name for each in Roster(tmp_path, keeper).people) == NAMES


class NoDisk(Keeper):
    def keep(self, key, what, write):
        pass


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.sampled_from([(2,), (1, 2, 3, 4), (3, 4, 5, 6), (2, 4)]), st.lists(st.integers(0, 13), max_size=25))
def test_no_clicks_seat_anyone_twice_or_give_two_one_colour(counts, clicks):
    names = [f"Guest {at}" for at in range(8)]
    seating = Seating(Roster(SAMPLES / "nowhere", NoDisk(), names), counts, 0, [], lambda names: None)
    for click in clicks:
        if click < len(names):
            was_out = seating.seat_of(names[click]) is None
            seating.toggle(names[click])
            assert (seating.seat_of(names[click]) is not None) == was_out
        else:
            seat = click % seating.count
            before = colours_of(seating.players())[seat]
            seating.next_colour(seat)
            assert seating.players()[seat].colour in set(COLOURS) - {before}
        players = seating.players()
        chosen = [each.colour for each in players if each.colour]
        assert len({each.name for each in players}) == seating.count in counts
        assert len(set(chosen)) == len(chosen)
