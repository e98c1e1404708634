"""What the computer says at the table: a partner's remarks, and a rival's offer of a draw."""

import re

import pytest

from knotdice.bots.luck import played
from knotdice.bots.questions import SeatView, Strategy
from knotdice.core.board import Extent, beside
from knotdice.core.faces import FACE_OF
from knotdice.core.nouns import face_name
from knotdice.engine.help import Help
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


def face_of(glyph):
    return str(face_name(FACE_OF[glyph]))


def ends(state):
    return len(state.page.board.open_ends)


def placings(game, state, die):
    """The open ends that each way to place a die would leave."""
    board = state.page.board
    return [len(board.with_die(*way).open_ends) for way in game.rule.legal(board, game.glyphs(die))]


def can_be_closed(game, state):
    """By trying every order, with no reroll."""
    if game.outcome(state) or not ends(state):
        return not ends(state) and (not game.outcome(state) or game.outcome(state).winners)
    if len({beside(*end) for end in state.page.board.open_ends}) > state.unplayed:
        return False
    moves = (move for move in game.moves(state, state.turn) if isinstance(move, Place | Discard))
    return any(can_be_closed(game, played(game, state, state.turn, move)) for move in moves)


def is_true(said, game, state, seat, move):
    after, board = played(game, state, seat, move), state.page.board
    ways = [each for each in game.moves(state, seat) if isinstance(each, Place)]
    others = [played(game, state, seat, way) for way in ways]
    left = placings(game, state, next(die for die in state.hands[seat] if die.number == move.die))
    held = [face_of(die.top) for die in after.hands[seat]]

    def side(cell, state):
        return next(Extent.of(each).longest for each in state.page.board.designs if cell in each)

    def joins(state, owner, name):
        spaces = {beside(*end) for end in state.page.board.open_ends}
        hand = [die for die in state.hands[NAMES.index(owner)] if name in ("die", face_of(die.top))]
        return any(
            at in spaces for die in hand for at, _ in game.rule.legal(state.page.board, game.glyphs(die))
        )

    checks = {
        r"fitted nowhere": lambda: not left,
        r"(?:would have left|could not leave fewer than) (\d+)": lambda n: n == min(left),
        r"closed the knot or left (\d+)": lambda n: sorted(set(left))[:2] == [0, n],
        r"could close the knot|would have closed": lambda: 0 in left and ("could" in said or not any(left)),
        r"closes the knot too soon": lambda: not ends(after) and not game.outcome(after).winners,
        r"closes it, for (\d+)": lambda n: after.page.board.score - board.score == n,
        r"can close every end|on course": lambda: can_be_closed(game, after),
        r"my only way": lambda: ways == [move],
        r"No other die": lambda: {way.die for way in ways} == {move.die},
        r"open ends down to (\d+)": lambda n: n == ends(after) == min(filter(None, map(ends, others))),
        r"opened more ends": lambda: ends(after) > ends(state),
        r"ties (\d+) ends": lambda n: sum(beside(*end) == move.cell for end in board.open_ends) == n,
        r"longest side down to (\d+)": lambda n: (
            n
            == side(move.cell, after)
            == min(side(way.cell, each) for way, each in zip(ways, others, strict=True))
        ),
        r"makes a place for (\w+)'s ([a-z -]+)": lambda *die: joins(after, *die),
        r"keeping that end-cap": lambda: "end-cap" in held,
        r"I had another ([a-z -]+),": lambda name: name in held and name == face_of(move.glyph),
        r"A ([a-z]+) is hard to fit late": lambda name: name == face_of(move.glyph),
        r"leaves (\d+) open ends?, with (\d+)": lambda *n: n == (ends(after), after.unplayed),
    }
    for pattern, check in checks.items():
        if found := re.search(pattern, said):
            return check(*(int(each) if each.isdigit() else each for each in found.groups()))
    return False


@pytest.mark.parametrize(
    "set_up", [("kells", 2), ("kells", 3, "advanced"), ("book", 2), ("abbey", 2)], ids=str
)
def test_whatever_a_partner_says_is_true_and_it_has_many_things_to_say(set_up):
    heard = set()
    for game, made in (turns(set_up, "easy", seed, 40) for seed in range(3)):
        for state, seat, move in made:
            said = str(partner_remark(game, state, seat, move, NAMES))
            assert bool(said) == isinstance(move, Place | Discard | Reroll)
            assert not said or is_true(said, game, state, seat, move), said
            heard.add(re.sub(r"\d+", "", said)[:14])
    assert len(heard) >= 9


@pytest.mark.parametrize(
    ("kind", "level", "speaks"),
    [("medium", Help.LEARNER, True), ("random", Help.LEARNER, False), ("medium", Help.STANDARD, False)],
)
def test_a_partners_remark_stays_until_the_next_die_is_played(hand, kind, level, speaks):
    table = begin(hand, "kells", [kind, "human"], level=level)
    hand.until(lambda: table.live and not table.awaits_stage)
    match = table.match
    said = str(partner_remark(match.game, match.previous_state, 0, match.log[-1].move, ["", None]))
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
                table.seat, GAMES["coillte"].strategy.choose("hard", SeatView.of(table.match, table.seat))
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
@pytest.mark.slow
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


def test_a_game_that_is_taken_up_again_brings_no_offer_before_a_move(hand, monkeypatch):
    table = quiet_duel(hand, monkeypatch, [HUMAN, "hard"])
    assert play_until_asked(hand, table, 4) == 2
    hand.router.play(table.match)
    hand.until(lambda: hand.scene.live and not hand.scene.awaits_stage)
    assert "offers a draw" not in hand.words()
