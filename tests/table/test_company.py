"""What the computer says at the table: a partner's remarks, and a rival's offer of a draw."""

import re

import pytest

from knotdice.bots.luck import played
from knotdice.bots.questions import Position, Strategy
from knotdice.engine.match import HUMAN
from knotdice.engine.moves import Draw, Place, Reroll
from knotdice.games.duels import draws
from knotdice.games.duels.rules import Concession
from knotdice.games.illumination.remarks import partner_remark
from knotdice.games.illumination.rules import Discard
from knotdice.games.registry import GAMES
from tests.bots.positions import turns
from tests.people import KeysPerson, begin

NAMES = ["Anna", "Brendan", "Ciara"]


def ends(state):
    return len(state.page.board.open_ends)


def placings(game, state, die):
    """The open ends that each way to place a die would leave."""
    board = state.page.board
    return [len(board.with_die(*way).open_ends) for way in game.rule.legal(board, game.glyphs(die))]


@pytest.mark.parametrize(
    "set_up", [("kells", 2), ("kells", 3, "advanced"), ("book", 2), ("abbey", 2)], ids=str
)
def test_whatever_a_partner_says_is_true(set_up):
    kinds = set()
    for game, made in (turns(set_up, "easy", seed, 40) for seed in range(3)):
        for state, seat, move in made:
            said, after = partner_remark(game, state, seat, move, NAMES), played(game, state, seat, move)
            assert bool(said) == isinstance(move, Place | Discard | Reroll)
            kinds.add(type(move))
            if found := re.match(r"(Down to|Still|Now) (\d+) open", said):
                assert int(found[2]) == ends(after)
                assert (
                    found[1]
                    == ("Still", "Now", "Down to")[(ends(after) > ends(state)) - (ends(after) < ends(state))]
                )
            if found := re.search(r"(\d+) \w+ still to play", said):
                assert int(found[1]) == after.unplayed
            if found := re.search(r"and (my|\w+'s) ([a-z -]+) can (close the last|join one)", said):
                hand = after.hands[seat if found[1] == "my" else NAMES.index(found[1][:-2])]
                left = [
                    n
                    for die in hand
                    if found[2] in ("die", die.face_name)
                    for n in placings(game, after, die)
                ]
                assert 0 in left if found[3] == "close the last" else left
            if isinstance(move, Discard | Reroll):
                left = placings(game, state, next(die for die in state.hands[seat] if die.number == move.die))
                assert ("fitted nowhere" in said) == (not left)
                if found := re.search(r"would have left (\d+)", said):
                    assert int(found[1]) == min(filter(None, left))
    assert {Place, Discard} <= kinds


@pytest.mark.parametrize(("kind", "speaks"), [("medium", True), ("random", False)])
def test_a_partners_remark_stays_until_the_next_die_is_played(hand, kind, speaks):
    table = begin(hand, "kells", [kind, "human"])
    hand.until(lambda: table.live and not table.awaits_stage)
    match = table.match
    names = [player.name for player in match.players]
    said = partner_remark(match.game, match.previous_state, 0, match.log[-1].move, names)
    assert said and (said in hand.words()) == speaks
    KeysPerson(hand).make(Draw())
    hand.settle()
    assert (said in hand.words()) == speaks
    KeysPerson(hand).make(table.moves()[0])
    hand.settle()
    assert said not in hand.words()


def quiet_duel(hand, monkeypatch, kinds, standing=0):
    monkeypatch.setattr(draws, "PATIENCE", 2)
    monkeypatch.setattr(Strategy, "standing", lambda *_: standing)
    return begin(hand, "coillte", kinds, seed=4)


def play_until_asked(hand, table, pushes):
    while draws.idle_pushes(table.match.game, table.match) < pushes or not table.live:
        if table.live:
            table.play(
                table.seat, GAMES["coillte"].strategy.choose("hard", Position.of(table.match, table.seat))
            )
            hand.app.director.refresh()
        hand.until(lambda: table.live and not table.awaits_stage)
        if "offers a draw" in hand.words():
            return draws.idle_pushes(table.match.game, table.match)
    return None


def test_a_rival_offers_a_draw_after_idle_pushes_and_then_waits_as_long_again(hand, monkeypatch):
    table = quiet_duel(hand, monkeypatch, [HUMAN, "hard"])
    assert play_until_asked(hand, table, 4) == 2
    hand.key("enter")
    assert not table.match.outcome
    assert play_until_asked(hand, table, 6) == 4
    hand.click("Agree a draw")
    assert table.match.outcome.reason is Concession.DRAW_AGREED


@pytest.mark.parametrize("standing", [1, -1])
def test_it_offers_none_while_either_side_stands_better(hand, monkeypatch, standing):
    assert play_until_asked(hand, quiet_duel(hand, monkeypatch, [HUMAN, "hard"], standing), 4) is None


def test_two_computers_agree_a_draw(hand, monkeypatch):
    table = quiet_duel(hand, monkeypatch, ["medium", "medium"])
    hand.until(lambda: table.result)
    assert table.result.reason is Concession.DRAW_AGREED


def test_every_push_in_osbox_is_progress():
    match = GAMES["osbox"].new_match(["random"] * 2, 1)
    GAMES["osbox"].play_out(match, 12)
    assert {draws.idle_pushes(match.game, match.until(moves)) for moves in range(13)} == {0}
