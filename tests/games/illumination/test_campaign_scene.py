"""The Book and the Abbey at the table: which spaces are lit, and finishing after a page is begun."""

import pytest

from knotdice.engine.help import Help
from knotdice.engine.moves import Draw, NextRound, Place
from knotdice.engine.record import write_record
from knotdice.games.illumination.campaign import Close
from knotdice.games.illumination.rules import Discard
from knotdice.games.registry import GAMES, read_match
from knotdice.table.surface import FLAT
from tests.helpers import ScriptedMatch
from tests.people import MousePerson, begin


def sit_down(hand, match):
    hand.router.play(match)
    hand.settle()
    return hand.scene


@pytest.mark.parametrize(("level", "lit"), [(Help.STANDARD, (1, 3)), (Help.BOX, (0, 0))])
def test_a_space_that_joins_is_square_and_one_that_starts_another_knot_is_round(hand, level, lit):
    match = ScriptedMatch("book", 1, rolls="╵╵╵╵").do(Draw())
    match.do(Place(match.state.hands[0][0].number, (0, 0), "╶"), Draw())
    match.change_help(0, level)
    scene = sit_down(hand, match)
    MousePerson(hand).mark(scene.state.hands[0][0].number)
    marks, spaces = hand.stage.final.marks, match.state.page.board.border
    assert [cell for cell in spaces if FLAT.opening(cell) in marks] == [(1, 0)] * lit[0]
    assert sum(FLAT.fresh_start(cell) in marks for cell in spaces) == lit[1]
    hand.point_at(FLAT.at(-1, 0, 0.5))
    assert ("It starts another knot" in hand.words()) == level.keeps_books


@pytest.mark.slow
def test_a_chosen_side_lights_only_its_spaces_until_the_die_is_picked_again(hand):
    scene = begin(hand, "abbey", seed=2)
    while len(scene.state.page.placed) < 4 or scene.state.must_draw:
        scene.play(0, scene.moves()[0])
    hand.app.director.refresh()
    hand.until(lambda: not scene.awaits_stage)
    hand.settle()
    placing, narrowed = scene.presenter.hand.placing, 0
    surface = scene.presenter.picture.surface
    for number, die in enumerate(scene.state.hands[0], 1):
        places = [move for move in scene.moves() if isinstance(move, Place) and move.die == die.number]
        for glyph in scene.match.game.glyphs(die):
            hand.click(f"die {die.number} {glyph}")
            fits, others = (
                {move.cell for move in places if move.glyph == glyph},
                {move.cell for move in places},
            )
            lit = {mark.at for mark in hand.stage.final.marks}
            assert {cell for cell in others if surface.opening(cell).at in lit} == fits
            for cell in others - fits:
                narrowed += 1
                hand.click_at(surface.at(*cell, 0.5))
                assert scene.refusal and placing.glyph == glyph
        hand.key(str(number))
        assert {spot.cell for spot in placing.spots} == {move.cell for move in places}
    assert narrowed


def after_a_page(game_id):
    """Two end-caps make a knot, and all the other dice are discarded."""
    match = ScriptedMatch(game_id, 2, seed=1)
    kept = iter((((0, 0), "╶"), ((1, 0), "╴")))
    dice, page = list(match.game.dice(match.state)), match.state.page
    for cell, glyph in kept:
        page = page.with_die(cell, dice.pop().showing(glyph), glyph)
    return match.arrange(pool=(), hands=((), ()), box=tuple(dice), page=page)


@pytest.mark.parametrize("game_id", ["book", "abbey"])
def test_finishing_on_a_blank_page_is_the_same_as_finishing_before_it(game_id):
    late = after_a_page(game_id).do(NextRound())
    late.do(late.moves(Discard)[0])
    assert not late.moves(Close)
    early = after_a_page(game_id).do(Close())
    assert late.do(Close()).outcome == early.outcome
    assert (late.state.page, late.state.box) == (early.state.page, early.state.box)
    begun = after_a_page(game_id).do(NextRound())
    begun.do(begun.moves(Place)[0]).refuses(Close(), "first")


@pytest.mark.slow
@pytest.mark.parametrize("first", ["human", "easy"])
def test_an_abbey_is_finished_after_next_wall_whoever_is_to_begin_it(hand, first):
    whole = GAMES["abbey"].new_match(["medium"] * 2, 1)
    GAMES["abbey"].play_out(whole, 45)
    match = whole.until(next(at for at, event in enumerate(whole.log) if event.move == NextRound()))
    kinds = [first if seat == match.state.turn else "human" for seat in range(2)]
    match.players = tuple(each._replace(kind=kind) for each, kind in zip(match.players, kinds, strict=True))
    score, scene = match.state.page.board.score, sit_down(hand, match)
    hand.key("space", "e")
    hand.click("yes")
    hand.until(lambda: scene.result)
    assert scene.result.scores == (score, score)
    assert read_match(write_record(match)).outcome == scene.result


def test_a_lone_die_that_fits_nowhere_is_led_to_the_box_by_the_bar(hand):
    match = ScriptedMatch("book", 1, rolls="╵╵┼").do(Draw())
    first, second, crossing = match.state.hands[0]
    match.do(Place(first.number, (0, 0), "╶"))
    match.arrange(hands=((second, crossing),), pool=(), has_rolled=True)
    match.do(Place(second.number, (1, 0), "╴"))
    sit_down(hand, match)
    hand.click("Pick a die")
    assert "That crossing fits nowhere. Discard it." in hand.words()
    assert "Next die" not in hand.words()
