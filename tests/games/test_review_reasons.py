"""The reason that a review gives for a better move in the Book, the Abbey and Minarets explains its cost."""

from knotdice.bots.review import contrast
from knotdice.core.cube import Die
from knotdice.engine.moves import read_move
from knotdice.games.registry import GAMES
from tests.helpers import ScriptedMatch, board, dice, page, wall


def reason(match, better, played):
    facts, game = GAMES[match.game.info.id].strategy.scale.facts, match.game
    moves = [read_move(each, game.move_kinds) for each in (better, played)]
    assert set(moves) <= set(match.moves())
    found = contrast(*(facts(game, match.state, match.state.turn, move) for move in moves))
    return found and (str(found.better), str(found.played))


def book(design, hand, **changes):
    changes = {"has_rolled": True} | changes
    return ScriptedMatch("book", 1).arrange(page=page(board(design)), hands=(dice(hand),), **changes)


def test_more_open_ends_are_no_reason_when_no_fact_is_for_the_better_move():
    match = ScriptedMatch("abbey", 2).arrange(
        page=page(board(".╷... .╵.┌┤ .┐╶┼┤ └┴─┴╯", -3, -3)),
        hands=((Die(11, 5), Die(9, 7)), (Die(4, 18), Die(2, 5), Die(0, 20))),
        pool=(),
        turn=1,
        has_rolled=True,
    )
    better, played = "place 4 0,-3 ╶", "place 2 1,-3 ┐"
    assert reason(match, better, played) is None
    assert reason(match, played, better) == ("leaves 3 open ends", "leaves 4 open ends")


def test_two_dice_of_one_face_are_counted():
    match = book("..╷.. ..├┬. ┌┬┼.. │╰┴─╯", "┼┼╶")
    assert reason(match, "discard 101", "discard 102") == (
        "keeps the crossing and the end-cap in hand",
        "keeps two crossings in hand",
    )


def test_a_discard_keeps_the_longest_side_and_does_not_make_it():
    match = book("..╷. ..├┬ ┌┬┼. .╰┴─", "│┼╮")
    assert reason(match, "discard 101", "place 102 4,3 ╯") == (
        "keeps the longest side at 4",
        "makes the longest side 5",
    )


def test_what_a_reroll_may_bring_is_a_reason_only_for_the_reroll():
    match = book("╶┬╴", "┼┼", pool=(), has_rolled=False)
    assert reason(match, "reroll 100", "place 100 1,1 ┼")[1] == "leaves no sure way to close every end"
    match = ScriptedMatch("book", 3).arrange(
        page=page(board("╶┬╴")), hands=(dice("┼┼"), dice("││", 110), dice("││", 120)), pool=()
    )
    assert reason(match, "reroll 100", "place 100 1,1 ┼") == (
        "can get below 3 open ends on 5 rolls in 6",
        "leaves 3 open ends",
    )
    assert reason(match, "place 100 1,1 ┼", "reroll 100") is None


def test_a_bare_gamble_is_a_reason_only_against_a_reroll():
    match = ScriptedMatch("book", 3).arrange(
        page=page(board("╶┬╴")), hands=(dice("╵┼"), dice("││", 110), dice("││", 120)), pool=()
    )
    assert reason(match, "reroll 100", "discard 101") is None
    assert reason(match, "discard 101", "reroll 100") == ("leaves 1 open end", "takes a chance on a new face")


def test_minarets_shows_where_a_lead_comes_from():
    match = ScriptedMatch("minarets", 3).arrange(
        pools=((), dice("│╷"), ()), buildings=(page(wall("│")), page(wall("│")), page(wall("│ │")))
    )
    assert reason(match, "build 101 0 0,-1 ╷", "build 101 2 0,-2 ╷") == (
        "leaves a lead of 5 (7 to the others' average of 2)",
        "leaves a lead of 0 (2 to the others' average of 2)",
    )
