"""A person's rating comes of their games against the rivals, and decides whom they are offered."""

from dataclasses import replace
from pathlib import Path

import pytest
from every_screen import finish_bout

from knotdice.engine.kinds import RIVALS
from knotdice.engine.match import Match, Player
from knotdice.engine.record import write_record
from knotdice.games.duels.rules import Resign
from knotdice.games.registry import GAMES, read_match
from knotdice.store.history.index import in_brief
from knotdice.store.history.ladder import ladders
from knotdice.store.history.ratings import Ratings
from knotdice.store.saves import SaveSlot
from knotdice.table.ladder.emblems import EMBLEMS
from tests.screens.test_players import beat, page_of, rename
from tests.screens.test_whos_here import arrive, start
from tests.store.test_records import AOIFE, BRAN, HARD, saved

OSBOX = ladders()["osbox"]
PILGRIM, SPINNER = (Player.unnamed(kind, 1) for kind in RIVALS[:2])


def rating_after(*games, game_id="osbox"):
    return Ratings([in_brief(game) for game in reversed(games)]).of("aoife", game_id)


def test_a_win_raises_a_rating_a_loss_lowers_it_and_a_draw_leaves_it():
    won, lost, level = (rating_after(saved(each, (AOIFE, PILGRIM))) for each in ((0,), (1,), (0, 1)))
    assert lost.points < level.points == OSBOX.newcomer.points < won.points
    assert (won.beaten, lost.beaten, level.games) == ({"pilgrim"}, set(), 1)
    assert rating_after(saved((0,), (AOIFE, SPINNER))).points > won.points
    assert rating_after(saved((0,), (AOIFE, PILGRIM)), game_id="yarn").games == 0


@pytest.mark.parametrize(
    "game",
    [
        saved(players=(AOIFE, PILGRIM), hinted=[0]),
        replace(saved(players=(AOIFE, PILGRIM)), has_undo=True),
        saved(players=(AOIFE, PILGRIM), game="yarn", options=["advanced"]),
        saved(players=(AOIFE, PILGRIM, SPINNER), game="snakes"),
        saved(players=(AOIFE, HARD)),
        saved(players=(AOIFE, BRAN)),
    ],
    ids=["a hint", "an undo", "an option", "more seats", "no rival", "two people"],
)
def test_what_is_unrated(game):
    assert rating_after(game, game_id=game.game).games == 0


def test_each_rival_has_a_complete_knot_of_its_own():
    assert all(EMBLEMS[kind].knot.is_complete for kind in RIVALS)
    assert len({each.rows for each in EMBLEMS.values()}) == len(RIVALS)


def test_the_sample_keeps_its_undo():
    text = (Path(__file__).parents[1] / "samples" / "records" / "v3" / "undone.json").read_text("utf-8")
    match = read_match(text)
    assert match.has_undo and match.players[1].kind == "weaver" and '"undone": true' in write_record(match)


def test_computer_players_of_earlier_saves_are_shown_by_todays_names(hand):
    players = [Player("Medium 1"), Player("Medium 2", "medium"), Player("Medium 3", "medium")]
    SaveSlot(hand.saves).save(Match(GAMES["snakes"].new_match(["easy"] * 3, 1).game, players, 1))
    hand.saves.keeper.flush()
    (save,) = hand.saves.newest_first()
    for shown in (save, hand.saves.open(save.path)[0]):
        assert [each.name for each in shown.players] == ["Medium 1", "Medium computer", "Medium computer II"]


def resign(hand, seat):
    """The rival's turn is reached by a move, since only the mover may resign."""
    table = hand.scene
    hand.until(lambda: table.live)
    if seat:
        table.play(0, table.moves()[0])
    table.play(seat, Resign())
    hand.until(lambda: table.ceremony and not table.ceremony.count)
    hand.wait(0.2)


def test_a_win_leads_on_to_the_next_rival_and_shows_on_the_menu_and_at_set_up(hand):
    arrive(hand, ["Aoife"])
    assert start(hand, "osbox") == ["Aoife", "The Pilgrim"]
    assert "A rated game against The Pilgrim." in hand.words()
    resign(hand, 1)
    points = round(OSBOX.after(OSBOX.newcomer, [("pilgrim", 1)]).points)
    following = Player.unnamed(OSBOX.nearest(points)[0], 1)
    assert following != PILGRIM and f"Rating {points} (+{points - 1000})" in hand.words()
    hand.key("l")  # The camera's.
    assert hand.scene.match.outcome
    hand.key("shift+n")
    assert hand.scene.match.players[1] == following
    hand.router.to_menu()
    hand.wait(0.2)
    assert f"Next: {following.name} {points}" in hand.words()
    hand.click("osbox")
    assert f"Your rating: {points}" in hand.words() and hand.scene.players[1] == following
    hand.click("rival high-king")
    assert hand.scene.players[1].name == "The High King"


def test_a_hint_unrates_the_game(hand):
    arrive(hand, ["Aoife"])
    start(hand, "osbox")
    hand.until(lambda: hand.scene.live)
    hand.key("q")
    hand.wait(0.3)
    resign(hand, 1)
    assert "Unrated: a hint was taken." in hand.words() and "Rating" not in hand.words()


def test_an_undo_unrates_the_game_even_after_a_restart(launch):
    first = launch()
    arrive(first, ["Aoife"])
    start(first, "osbox")
    first.until(lambda: first.scene.live)
    first.scene.play(0, first.scene.moves()[0])
    first.key("u")
    first.close()
    hand = launch()
    hand.router.to_menu()
    hand.click("continue")
    resign(hand, 1)
    assert "Unrated: a move was undone." in hand.words()
    assert "to be rated in it" in page_of(hand, "Aoife")


def test_a_loss_cannot_be_undone_out_of_a_rating(hand):
    arrive(hand, ["Aoife"])
    start(hand, "osbox")
    resign(hand, 0)
    points = round(OSBOX.after(OSBOX.newcomer, [("pilgrim", -1)]).points)
    hand.key("u", "y")
    assert hand.scene.match.outcome and f"Osbox {points} 1 game" in page_of(hand, "Aoife")


def test_a_rating_follows_a_merge(hand):
    for name in ("Aoife", "Eefa"):
        beat(hand.saves, name, "Pilgrim pilgrim")
    rename(hand, "Eefa", "Aoife")
    hand.click("keep 1")
    twice = OSBOX.after(OSBOX.after(OSBOX.newcomer, [("pilgrim", 1)]), [("pilgrim", 1)])
    assert f"Osbox {round(twice.points)} 2 games" in page_of(hand, "Aoife")


def test_set_up_says_why_a_game_would_be_unrated(hand):
    hand.router.set_up("yarn", 1)
    assert "A rated game" in hand.words()
    for name in ("options", "advanced"):
        hand.click(name)
    assert "Unrated: the ladder is played with no options." in hand.words()
    hand.key("escape")
    assert "Options: Advanced game, Fair start." in hand.words() and "Unrated" in hand.words()


def test_someone_who_has_said_nothing_is_offered_the_ladder(hand):
    hand.router.set_up("minarets")
    hand.click("alone")
    assert [each.name for each in hand.scene.players[1:]] == ["The Pilgrim", "The Spinner"]
    hand.router.set_up("yarn")
    hand.click("name 1")
    hand.type("Cara")
    assert "Alone?" not in hand.words()


def test_two_seats_get_two_rivals(hand):
    hand.router.set_up("minarets", 1)
    assert [each.name for each in hand.scene.players[1:]] == ["The Pilgrim", "The Spinner"]


@pytest.mark.slow
def test_a_race_is_rated_too(hand):
    hand.router.set_up("fast", 1)
    finish_bout(hand, "start")
    hand.wait(0.2)
    assert "Rating" in hand.words()
