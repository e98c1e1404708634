"""What happened, as someone who is handed the laptop is told it."""

import re
from itertools import product

import pytest

from knotdice.core import nouns
from knotdice.core.faces import FACE_OF
from knotdice.core.notation import from_rows
from knotdice.core.strands import strands
from knotdice.engine.help import Help
from knotdice.engine.moves import Pass
from knotdice.engine.pushing import Push
from knotdice.games.races.rules import Call, Slide, Start, Turn
from knotdice.games.registry import GAMES
from knotdice.games.showcase import half_played
from knotdice.games.yarn.faults import mark_faults
from knotdice.games.yarn.rules import shortcomings
from knotdice.stage.layout import Layout, Shape
from knotdice.stage.space import shifted
from knotdice.table.history.marks import latest_marked
from knotdice.table.surface import FLAT
from knotdice.ui import theme
from knotdice.ui.painter import QUAD
from tests.golden.playthrough import recorded

OF_TURNS = [game_id for game_id, spec in GAMES.items() if not spec.info.timed]


def narrator_of(match):
    return GAMES[match.game.info.id].parts().presenter.narrator(match)


def first(match, wanted):
    """The match just before the first move that is wanted, and that move's event."""
    index = next(at for at in range(len(match.log)) if wanted(match.until(at).state, match.log[at]))
    return match.until(index), match.log[index]


def seated(hand, match):
    match.players = tuple(player._replace(kind="human") for player in match.players)
    hand.router.play(match)
    hand.shell.dialogs.clear()
    hand.app.director.refresh()
    hand.settle()
    return hand.scene


@pytest.mark.parametrize("game_id", OF_TURNS)
def test_every_move_has_a_sentence_of_its_own_and_the_last_is_marked(hand, game_id):
    whole = recorded(game_id)
    narrator = narrator_of(whole)
    for index, event in enumerate(whole.log):
        sentence = str(narrator.sentence(index, len(whole.log)))
        assert re.fullmatch(rf"{whole.players[event.seat].name} [a-z][^“]+\.", sentence)
        assert not re.search(r"\ba [aeiou]|\b1 (steps|points|rows|dice|bounces|open ends)", sentence)
    placed = [at for at in range(len(whole.log) // 2) if narrator.description(at).die is not None]
    match = whole.until(placed[-1] + 1)
    scene = seated(hand, match)
    assert next(latest_marked(narrator, len(match.log))) == placed[-1]
    die, paint = (
        hand.stage.final.die(narrator.description(placed[-1]).die),
        theme.SEATS[match.log[-1].seat].paint,
    )
    corners = [mark for mark in scene.layout().marks if (mark.fill, mark.shape) == (paint, Shape.CORNER)]
    assert any(max(abs(a - b) for a, b in zip(mark.at, die.at, strict=True)) < 0.6 for mark in corners)


def test_the_words_are_true_to_the_moves():
    match = GAMES["osbox"].new_match(["human"] * 2, 0)
    for text in ("W 0 ╴", "S 3 │", "W 0 ╭", "S 3 ┼", "W 1 ╵"):
        match.play(
            match.state.turn,
            next(m for m in match.game.moves(match.state, match.state.turn) if str(m) == f"push {text}"),
        )
    assert [str(narrator_of(match).sentence(index, 5)) for index in (1, 4)] == [
        "Player 2 pushed a chain up column 4.",
        "Player 1 pushed an end-cap right along row 2, for 3 points.",
    ]


def test_pointing_at_a_move_shows_the_table_as_it_was_and_changes_nothing(hand):
    match = half_played(GAMES["kells"], 2, 1)
    scene, moves = seated(hand, match), len(match.log)
    now = hand.stage.final.dice
    hand.click("all moves")
    index = moves - 6
    hand.app.pointer.move(*hand.control(f"move {index}").rect.centre)
    then = match.until(index + 1)
    assert hand.stage.final.dice == type(scene.presenter.picture)(then).layout(then.state).dice != now
    assert not hand.stage.busy and "Earlier" in hand.words()
    hand.app.pointer.move(400, 300)
    assert hand.stage.final.dice == now and not hand.stage.busy
    hand.key("z", "z", "shift+z")
    assert scene.presenter.moves.pointed == moves - 1
    hand.key("c")
    assert scene.presenter.moves.pointed is None and len(match.log) == moves


def test_a_replay_says_each_move_in_the_same_words(hand):
    whole = recorded("coillte")
    hand.router.watch(whole)
    hand.key(*["right"] * 4)
    hand.settle()
    assert f"Replay {narrator_of(whole).sentence(3, 4)}" in hand.words()
    assert "Move 4 of" not in hand.words()


@pytest.mark.parametrize("game_id", sorted({*GAMES} - {*OF_TURNS}))
def test_the_replay_of_a_race_lists_its_moves_and_looks_back_at_them(hand, game_id):
    whole = recorded(game_id)
    narrator = narrator_of(whole)
    sentences = [str(narrator.sentence(index, len(whole.log))) for index in range(len(whole.log))]
    assert not any("“" in sentence for sentence in sentences)
    assert sentences[0].endswith("began a round.") and " closed a knot of " in sentences[-1]
    hand.router.watch(whole)
    hand.key(*["right"] * 6)
    hand.settle()
    assert sentences[5] in hand.words()
    now = hand.stage.final.dice
    hand.key("shift+m")
    hand.app.pointer.move(*hand.control("move 0").rect.centre)
    assert f"Earlier {sentences[0]}" in hand.words() and hand.stage.final.dice != now
    assert hand.scene.presenter.state == whole.log[0].state
    hand.app.pointer.move(400, 300)
    assert hand.stage.final.dice == now and hand.scene.presenter.state == whole.log[5].state


def test_scrolling_the_list_points_at_the_move_that_comes_under_the_pointer(hand):
    scene = seated(hand, recorded("kells").until(30))
    hand.click("all moves")
    hand.app.pointer.move(*(at := hand.control("move 27").rect.centre))
    hand.app.pointer.scroll(*at, 0, -3)
    pointed = scene.presenter.moves.pointed
    assert pointed < 27 and hand.control(f"move {pointed}").rect.holds(*at)


def test_the_child_that_travelled_is_the_one_that_is_ringed():
    whole = recorded("distance")
    match, event = first(whole, lambda before, event: before.must_travel)
    assert narrator_of(whole).description(len(match.log)).path[0] == event.move.cell


def test_a_strand_that_was_pointed_at_is_let_go_when_the_pointer_leaves_the_table(hand):
    scene = seated(hand, recorded("osbox").until(8))
    tracing = scene.presenter.tracing
    for cell in scene.state.grid.board:
        if not tracing.traced:
            hand.app.pointer.move(*hand.camera.project([FLAT.at(*cell, 0.5)])[0])
    assert tracing.traced
    hand.app.pointer.move(1200, 40)
    assert tracing.traced is None
    hand.key("s")
    hand.app.pointer.move(1200, 44)
    assert tracing.traced


def test_a_racers_moves_are_told_by_the_faces_that_they_had():
    match = GAMES["fast"].new_match(["human"] * 2, 0)
    match.play(0, Start())

    one, other = match.state.mats[0].spots[:2]
    for move in (Slide(one.die.number, other.cell), Turn(one.die.number), Call()):
        match.play(0, move, 5000)
    first_face, second_face = (nouns.a_face(FACE_OF[each.die.top]) for each in (one, other))
    assert [str(narrator_of(match).sentence(index, 4)) for index in (1, 2, 3)] == [
        f"Player 1 swapped {first_face} with {second_face}.",
        f"Player 1 turned {first_face}.",
        "Player 1 called, but a path ran into a closed side.",
    ]


def test_a_secret_choice_is_listed_only_once_all_have_chosen():
    whole = recorded("snakes")
    narrator, log = narrator_of(whole), whole.log
    index = next(
        at for at in range(len(log)) if all(whole.game.is_secret(each.move) for each in log[at : at + 2])
    )
    assert str(narrator.sentence(index, index + 1)).endswith("chose in secret.")
    known = "passed." if log[index].move == Pass() else "chose to roll again."
    assert str(narrator.sentence(index, len(log))).endswith(known)


def test_osbox_announces_no_point_before_the_knot_is_seen_to_close(hand):
    match, event = first(recorded("osbox"), lambda before, event: event.state.scores != before.scores)
    assert isinstance(event.move, Push)
    scene = seated(hand, match)

    def score():
        return next(tag.text for tag in hand.stage.layout.tags if tag.id == f"score {event.seat}")

    scene.attempt(event.move)
    hand.app.director.refresh()
    points = max(event.state.scores)
    assert "chime" not in hand.sounds and score() == "0"
    assert f"{points} points" not in hand.words()
    hand.until(lambda: "chime" in hand.sounds, step=0.02)
    assert f"{points} points" in hand.words() and hand.stage.layout.lights
    hand.settle()
    assert score() == str(points)


def test_a_change_of_turn_is_heard_and_framed_once_the_move_has_landed(hand):
    scene = seated(hand, GAMES["osbox"].new_match(["human"] * 2, 0))

    def is_framed():
        quads = QUAD.iter_unpack(hand.app.director.paint().painting.panels)
        return any(quad[8:] == pytest.approx(theme.SEATS[1].glow) for quad in quads)

    hand.key("left", "enter")
    assert scene.seat == 1 and "turn" not in hand.sounds and not is_framed()
    hand.settle()
    assert hand.sounds.count("turn") == 1 and is_framed()
    hand.wait(1.5)
    assert not is_framed()


def test_distance_shows_the_journeys_and_their_scores_before_a_die_is_placed(hand):
    match, event = first(
        recorded("distance"), lambda before, event: event.state.must_travel and len(before.page.board) > 7
    )
    scene = seated(hand, match)
    scene.change_help({event.seat: Help.LEARNER})
    scene.show_move(event.move)
    layout, after = scene.layout(), event.state
    scores = {}
    for travel in match.game.travels(after):
        scores[travel.cell] = max(scores.get(travel.cell, 0), after.distance_after(travel))
    digits = {
        (mark.at[0], mark.at[2]): mark.digit
        for mark in layout.marks
        if mark.shape is Shape.DIGIT and mark.width > 0.4
    }
    assert digits == scores
    own = scene.look(event.seat).glow
    assert {light.colour for light in layout.lights} == {own}
    hand.key("s")
    assert scene.presenter.tracing.traced and own not in {light.colour for light in scene.layout().lights}


def test_each_fault_of_a_strand_in_yarn_is_named_where_it_is():
    seen = set()
    for rows in (["╭─╮", "│┼│", "╵│╵"], ["┼┬─", "├╯│", "╰─┤"], ["╭╮│", "╰╯│", "──╯"], ["╷╷╷", "╰┴╮", "╭─╯"]):
        for strand in filter(shortcomings, strands(from_rows(rows))):
            mark_faults(layout := Layout(), strand)
            why = " ".join(map(str, shortcomings(strand))).lower()
            words = " ".join(str(tag.text).lower() for tag in layout.tags)
            for fault, tag in (
                ("underneath",) * 2,
                ("same side",) * 2,
                ("too short", "only"),
                ("loop",) * 2,
                ("inside",) * 2,
            ):
                assert fault not in why or tag in words
                seen |= {fault} if fault in why else set()
            for end, tag in zip(strand.ends, layout.tags, strict=False):
                assert (FLAT.cross((end.cell, end.side)) in layout.marks) == (str(tag.text) != "On top")
                assert str(tag.text) != "On top" or end.over
    assert len(seen) == 5


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 3])
def test_the_names_of_the_faults_leave_the_arrows_in_sight(hand, seed):
    seated(hand, half_played(GAMES["yarn"], 2, seed))
    labels = 0
    for _ in range(4):
        hand.key("s")
        hand.settle()
        arrows = [
            shifted(mark.at, x=across * mark.width, z=down * mark.width)
            for mark in hand.stage.layout.marks
            if mark.shape is Shape.ARROW
            for across, down in product((-0.4, 0, 0.4), repeat=2)
        ]
        for tag in hand.app.director.paint().tags:
            labels += 1
            assert arrows and not any(tag.holds(x, y) for x, y in hand.camera.project(arrows))
    assert labels >= 8


@pytest.mark.slow
def test_a_token_in_the_forest_is_clear_of_the_middle_and_the_sides_of_its_face(hand):
    match = half_played(GAMES["coillte"], 2, 2)
    seated(hand, match)
    for seat, (x, y) in enumerate(match.state.tokens):
        (token,) = (each for each in hand.stage.final.tokens if each.id == f"seat {seat}")
        for across, down in ((0, 0), (0.5, 0), (-0.5, 0), (0, 0.5), (0, -0.5)):
            assert abs(complex(token.at[0] - x - across, token.at[2] - y - down)) > 0.37 * token.size + 0.1
