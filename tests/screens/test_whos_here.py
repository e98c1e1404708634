"""The people who are here are asked for once, and every game seats them."""

from pathlib import Path

from knotdice.engine.help import Help
from knotdice.engine.notes import Scheme, SeatSetup
from knotdice.store.keeper import Keeper
from knotdice.store.roster import Roster

NAMES = ["Aoife", "Bran", "Cara"]


def arrive(hand, names=NAMES):
    hand.router.to_menu()
    hand.click("here")
    hand.click("newcomer")
    for name in names:
        hand.type(name)
        hand.key("enter")


def start(hand, game_id, *clicks):
    hand.router.to_menu()
    for name in (game_id, *clicks, "start"):
        hand.click(name)
    hand.scene.host.save()
    return [player.name for player in hand.scene.match.players]


def test_every_game_seats_those_who_are_here_and_a_computer_only_where_it_must(launch):
    first = launch()
    arrive(first)
    for name in ("help 2 previous", "colour 2", "done"):
        first.click(name)
    first.close()
    hand = launch()
    assert start(hand, "osbox") == ["Aoife", "Bran"]
    assert start(hand, "yarn") == ["Aoife", "Cara"]
    assert start(hand, "coillte") == ["Bran", "Cara"]
    assert start(hand, "snakes") == NAMES
    match = hand.scene.match
    assert (match.players[2].colour, match.setups[2].help) == ("black", Help.LEARNER)
    assert start(hand, "distance")[:3] == NAMES
    assert [player.kind for player in hand.scene.match.players] == ["human"] * 3 + ["pilgrim"]


def test_a_racer_keeps_their_controls_in_whichever_seat(hand):
    arrive(hand)
    start(hand, "fast", "controls", "scheme 2", "device 2", "device 2")
    hand.router.to_menu()
    for name in ("here", "leave 0", "done"):
        hand.click(name)
    assert start(hand, "fast") == ["Bran", "Cara"]
    assert [each[:2] for each in hand.scene.match.setups] == [("keys1", "simple"), ("mouse", "expert")]


def test_two_who_are_used_to_one_device_or_to_an_absent_gamepad_get_free_keys(hand):
    arrive(hand)
    for name, device in zip(NAMES, ("pad1", "keys0", "keys0"), strict=True):
        hand.router.roster.keep_controls(name, SeatSetup(device))
    start(hand, "fast")
    assert [each.device for each in hand.scene.match.setups] == ["keys1", "keys0", "keys2"]


def test_a_name_counts_once_and_one_left_in_the_field_is_not_lost(hand):
    arrive(hand, ["Aoife", " ", "AOIFE"])
    hand.type("Bran")
    hand.click("done")
    assert start(hand, "kells", "Bran") == ["Aoife"]
    assert start(hand, "kells") == ["Aoife", "Bran"]


def test_a_name_can_be_typed_at_once_whoever_is_here_and_whatever_was_clicked(hand):
    arrive(hand)
    for name in ("done", "here"):
        hand.click(name)
    assert hand.screen.controls.focus == "newcomer"
    for name, control in (("Dara", "Remove Bran"), ("Eoin", "Change the colour of Cara"), ("Fia", "Bran")):
        hand.click(control)
        hand.type(name)
        hand.key("enter")
    assert [each.name for each in hand.router.roster.here] == ["Aoife", "Cara", "Dara", "Eoin", "Bran", "Fia"]
    assert hand.screen.controls.focus == "cup" and "Name Level of help" in hand.words()


def test_a_seventh_is_told_that_the_table_is_full(hand):
    arrive(hand, "ABCDEF")
    hand.click("leave 0")
    hand.click("newcomer")
    hand.type("G")
    hand.click("add")
    hand.click("regular 0")
    assert "The table is full" in hand.words()
    assert len({each.colour for each in hand.router.roster.here}) == 6


def test_no_computer_is_put_in_a_game_that_has_none(hand):
    arrive(hand, ["Aoife"])
    assert start(hand, "story") == ["Aoife", "Player 2"]


def test_the_sample_says_who_is_here_and_with_what():
    roster = Roster(Path(__file__).parents[1] / "samples" / "players" / "v2", Keeper())
    assert [each.name for each in roster.here] == ["Bran", "Síle"]
    assert roster.controls_of("síle") == SeatSetup("mouse", Scheme.EXPERT)
