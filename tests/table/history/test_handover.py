"""What the next person at the laptop sees: nothing too soon, what was just done, and a way on."""

import pytest

from knotdice.core.notation import from_rows
from knotdice.core.strands import strands
from knotdice.engine.moves import Place
from knotdice.engine.pushing import Push
from knotdice.games.distance.rules import Travel
from knotdice.games.snakes.nouns import rows
from knotdice.games.snakes.rules import Bite
from knotdice.games.yarn.faults import mark_faults
from knotdice.games.yarn.rules import shortcomings
from knotdice.stage.layout import TOKEN_HEIGHT, Layout, Shape
from tests.golden.playthrough import recorded
from tests.table.history.test_history import first, narrator_of, seated


@pytest.mark.parametrize("kind", [Place, Bite])
def test_a_snakes_rows_change_in_the_panel_only_once_they_have_on_the_table(hand, kind):
    def moves_it(before, event):
        was, now = (state.snakes[event.seat].distance for state in (before, event.state))
        return isinstance(event.move, kind) and was != now

    match, event = first(recorded("snakes"), moves_it)
    scene = seated(hand, match)
    was, now = (
        f"{rows(state.snakes[event.seat].distance)} {scene.name(event.seat)}"
        for state in (match.state, event.state)
    )
    scene.play(event.seat, event.move)
    hand.app.director.refresh()
    assert was in hand.words() and now not in hand.words()
    hand.settle()
    assert now in hand.words()


def test_a_token_that_is_pushed_off_the_forest_is_spoken_of():
    match, seen = recorded("coillte"), set()
    for index, event in enumerate(match.log):
        if isinstance(event.move, Push):
            pairs = zip(match.players, match.until(index).state.tokens, event.state.tokens, strict=True)
            for player, (x0, y0), (x1, y1) in pairs:
                leapt = abs(x1 - x0) + abs(y1 - y0) > 1
                sentence = str(narrator_of(match).sentence(index, len(match.log)))
                assert (f"{player.name}'s token came round" in sentence) == leapt
                seen.add(leapt)
    assert seen == {True, False}


def test_the_rings_of_a_journey_in_distance_lie_level_with_the_children(hand):
    match, event = first(recorded("distance"), lambda before, event: isinstance(event.move, Travel))
    scene, start = seated(hand, match), match.state.children[event.seat][event.move.child]

    def heights():
        return [mark.at[1] for mark in scene.layout().marks if mark.at[::2] == start]

    scene.show_move(event.move)
    assert heights() == [pytest.approx(TOKEN_HEIGHT, abs=0.05)] * 2  # The ring, and its edge.


@pytest.mark.parametrize("game_id", ["yarn", "osbox", "coillte"])
def test_the_push_that_ended_a_duel_keeps_its_arrow(hand, game_id):
    scene = seated(hand, recorded(game_id))
    pusher = [event.seat for event in scene.match.log if isinstance(event.move, Push)][-1]
    arrows = [mark.fill for mark in scene.layout().marks if mark.shape is Shape.ARROW]
    assert scene.result and arrows == [scene.look(pusher).paint]


def test_two_ends_of_a_strand_at_one_edge_share_a_label():
    for strand in filter(shortcomings, strands(from_rows(["╷╷╷", "╶─╴", "╶──"]))):
        mark_faults(layout := Layout(), strand)
        assert len({tag.at for tag in layout.tags}) == len(layout.tags) > 0


def test_the_next_teller_can_read_the_part_that_was_just_typed(hand):
    match, event = first(recorded("story"), lambda before, event: isinstance(event.move, Place))
    seated(hand, match).attempt(event.move)
    hand.settle()
    hand.type("The whale woke")
    hand.key("enter")
    hand.settle()
    assert not hand.scene.presenter.is_typing and "The whale woke" in hand.words()


@pytest.mark.parametrize("game_id", ["yarn", "story", "book", "fast"])
def test_a_replay_leads_back_to_the_result_or_else_to_the_menu(hand, game_id):
    scene = seated(hand, recorded(game_id))
    hand.until(lambda: scene.ceremony)
    hand.click("Watch the replay")
    assert hand.scene is not scene
    hand.click("Back to the result")
    hand.settle()
    assert hand.scene is scene and "Play again" in hand.words()
    hand.router.watch(scene.match)
    hand.click("Main menu")
    assert "Puzzle book" in hand.words()


def test_a_newcomers_colour_outlasts_the_lesson(hand):
    hand.router.set_up("yarn")
    hand.click("name 0")
    hand.type("Aoife")
    hand.click("colour 0")
    chosen = hand.scene.players[0]
    hand.click("Teach me")
    hand.router.set_up("yarn")
    assert hand.scene.players[0] == chosen and chosen.colour != "yellow"


@pytest.mark.parametrize("game_id", ["kells", "osbox", "minarets"])
def test_the_turn_is_seen_to_pass_only_when_the_die_has_landed(hand, game_id):
    whole = recorded(game_id)

    def passes_the_turn(before, event):
        return event.seat not in whole.game.active(event.state)

    match, event = first(whole, passes_the_turn)
    scene = seated(hand, match)
    before = scene.presenter.prompt()
    scene.play(event.seat, event.move)
    hand.app.director.refresh()
    assert scene.presenter.prompt() == before and scene.presenter.is_moving(event.seat)
    hand.settle()
    assert scene.presenter.prompt().seat == scene.seat != event.seat
    assert not scene.presenter.is_moving(event.seat)
