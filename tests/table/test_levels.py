"""What each level of help shows in the ten games of turns, and that each can be played at every level."""

import re

import pytest

from knotdice.core.cube import showing
from knotdice.engine.help import Help
from knotdice.engine.match import Match, Player
from knotdice.engine.moves import Place
from knotdice.engine.pushing import Push
from knotdice.games.coillte.rules import Step
from knotdice.games.distance.rules import Travel
from knotdice.games.duels.threats import gives_the_game_away
from knotdice.games.minarets.rules import AddToBuilding
from knotdice.games.registry import GAMES
from knotdice.stage.layout import CLEAR, Shape
from knotdice.table.furniture import QUIET
from knotdice.table.surface import FLAT
from knotdice.ui.dialogs import Question
from tests.golden.playthrough import recorded
from tests.people import KeysPerson, MousePerson, begin

LEARNER, STANDARD, BOX = Help
TURN_GAMES = [game_id for game_id, spec in GAMES.items() if not spec.info.timed]
AIMED = (Place, AddToBuilding, Push, Step, Travel)
ADVICE = re.compile(
    r"In reach|At most|chance|your rival (can|cannot|no|needing)|rival's best|Your rival|Near misses"
    r"|best journey|The journey would|numbered space",
)
BOOKKEEPING = re.compile(
    r"[Oo]pen (end|thread)|Longest side|lit space|it fits|sides? fits?|would leave|Your score (goes|stays)"
    r"|moves next|would take|reddened|Point at a strand|closes (a|the) knot"
)


def at(hand, whole, moves, levels):
    """The recorded game after so many moves, with people in its seats."""
    match = whole.with_new_dice(1, [Player.unnamed("human", seat) for seat in range(len(whole.players))])
    match = match.until(moves)
    for seat in range(len(match.players)):
        match.change_help(seat, levels[seat % len(levels)])
    hand.router.play(match)
    hand.close_dialogs()
    hand.app.director.refresh()
    hand.stage.cut(hand.scene.layout())
    hand.until(lambda: not hand.scene.awaits_stage)
    if hand.scene.presenter.is_typing:
        hand.key("enter")
    return hand.scene


def moments(whole):
    """The middle one of each kind of move that is aimed or secret."""
    kinds = {}
    for index, event in enumerate(whole.log):
        if isinstance(event.move, AIMED) or whole.game.is_secret(event.move):
            kinds.setdefault(type(event.move), []).append(index)
    return [indexes[len(indexes) // 2] for indexes in kinds.values()]


def signs(hand, move):
    """The advice and the bookkeeping on show, with nothing aimed and then with this move aimed."""
    scene, advice, books = hand.scene, set(), set()
    presenter, merit = scene.presenter, scene.presenter.merit
    presenter.merit = lambda move: advice.add("best turn") or merit(move)
    for aim in (lambda: None, lambda: scene.show_move(move), lambda: hand.key("left", "tab", "right", "s")):
        if scene.match.game.info.id == "story" or not scene.match.game.is_secret(move):
            aim()
        if presenter.is_typing:
            hand.key("enter")
        hand.app.director.refresh()
        words, layout = hand.words(), scene.layout()
        advice |= {each[0] for each in ADVICE.finditer(words)}
        books |= {each[0] for each in BOOKKEEPING.finditer(words)}
        numbers = {
            round(mark.at[2], 1) for mark in layout.marks if mark.shape is Shape.DIGIT and mark.width > 0.4
        }
        if scene.match.game.info.id == "distance" and len(numbers) > 1:
            advice.add("every journey's score")
        boards = presenter.picture.boards(scene.state).values()
        openings = sum(mark.fill == FLAT.opening((0, 0)).fill for mark in layout.marks)
        held = getattr(getattr(presenter, "hand", presenter), "placing", None)
        found = {
            "lit spaces": openings > sum(not board for _, board in boards),
            "lit dice": any(mark.thickness == 0.045 for mark in layout.marks if mark.fill[3] in (0.16, 0.2)),
            "beads": any(mark.width == mark.height == 0.19 for mark in layout.marks),
            "crosses": any(mark.shape is Shape.CROSS for mark in layout.marks),
            "strand": any(not light.length for light in layout.lights),
            "preview": len(layout.ghosts) > 1 or any(not die.opacity for die in layout.dice),
            "dimmed dice": held and any(layout.die(die.number).tint == QUIET for die in held.holdable()),
            "dice at risk": scene.match.game.info.id == "snakes"
            and any(die.tint[0] == 1 for die in layout.dice if die.tint != CLEAR),
        }
        books |= {name for name, is_shown in found.items() if is_shown}
    return advice, books


@pytest.mark.parametrize("game_id", TURN_GAMES)
def test_advice_is_for_a_learner_and_the_box_keeps_no_books(hand, game_id):
    whole, advice, books = recorded(game_id), {}, {}
    for level in Help:
        found = []
        for index in moments(whole):
            at(hand, whole, index, [level])
            found.append(signs(hand, whole.log[index].move))
        advice[level], books[level] = (set().union(*each) for each in zip(*found, strict=True))
    assert (advice[STANDARD], advice[BOX], books[BOX]) == (set(), set(), set())
    assert books[STANDARD] and books[LEARNER]
    assert advice[LEARNER] or game_id == "story"  # No die is better than another in a story.


def test_the_table_follows_the_mover_and_a_computers_turn_shows_what_all_may_see(hand):
    scene = begin(hand, "kells", ["human", "human", "medium"], level=LEARNER)
    scene.change_help({1: STANDARD})
    shown = {}
    for _ in range(4):
        hand.app.director.refresh()
        hand.until(lambda: not scene.awaits_stage)
        shown[scene.seat] = "In reach" in hand.words()
        scene.play(scene.seat, scene.moves()[0])
    assert scene.seat == 2 and shown == {0: True, 1: False}
    assert "In reach" not in hand.words()


def test_as_the_box_a_die_is_aimed_and_turned_freely_and_the_rules_say_why_not(hand):
    scene = begin(hand, "kells", source=lambda counter, limit: showing("│"), level=BOX)
    hand.key("space", "1", "enter", "space", "1")
    hand.settle()
    placing, ((_, first),) = scene.presenter.hand.placing, scene.state.page.board.items()
    beside = FLAT.at(0, 1, 0.5) if first == "│" else FLAT.at(1, 0, 0.5)
    hand.point_at(beside)
    if placing.glyph == first:
        hand.key("r")
    assert (len(placing.spots), len(scene.layout().ghosts)) == (4, 1)
    hand.key("enter")
    hand.point_at(beside)
    assert "Its closed side would cut off" in hand.words()
    hand.key("r", "enter")
    assert len(scene.state.page.board) == 2


def test_a_learners_push_comes_in_the_turn_that_wins_until_they_turn_it(hand):
    whole = recorded("yarn")
    win = whole.log[-1].move
    scene = at(hand, whole, len(whole.log) - 1, [LEARNER])
    pushing = scene.presenter.pushing
    pushing.glyph = next(
        move.glyph for move in scene.moves() if isinstance(move, Push) and move.glyph != win.glyph
    )
    hand.settle()
    hand.point_at(edge := FLAT.at(*pushing.outside(win.side, win.line), 0.5))
    assert "Wins: a strand of 4 dice" in hand.words()
    hand.key("r")
    chosen = pushing.glyph
    hand.key("left")
    hand.point_at(edge)
    assert pushing.glyph == chosen


def first_warned(hand, game_id, is_risky):
    """A game at random, as far as a move of which a Learner is warned."""
    for seed in range(40):
        match = GAMES[game_id].new_match(["random"] * 2, seed)
        GAMES[game_id].play_out(match, 60)
        for index, event in enumerate(match.log):
            if is_risky(match.until(index), event):
                scene = at(hand, match, index, [LEARNER])
                if scene.presenter.query(event.move):
                    return match, index
    raise AssertionError("no move was warned of")


def hands_over_a_win(before: Match, event):
    return gives_the_game_away(before.game, before.state, event.move)


def is_late(before: Match, event):
    return isinstance(event.move, Place) and 1 < event.state.unplayed < 8


@pytest.mark.parametrize(
    ("game_id", "is_risky", "title"),
    [
        ("yarn", hands_over_a_win, "That move is dangerous"),
        ("coillte", hands_over_a_win, "That move is dangerous"),
        ("kells", is_late, "That move dooms the knot"),
        pytest.param("book", is_late, "That move dooms the knot", marks=pytest.mark.slow),
    ],
)
def test_only_a_learner_is_warned(hand, game_id, is_risky, title):
    match, index = first_warned(hand, game_id, is_risky)
    hand.scene.attempt(match.log[index].move)
    assert isinstance(hand.screen, Question) and title in hand.words()
    scene = at(hand, match, index, [STANDARD])
    scene.attempt(match.log[index].move)
    assert len(scene.match.log) == index + 1


@pytest.mark.slow
@pytest.mark.parametrize("person", [MousePerson, KeysPerson])
@pytest.mark.parametrize("game_id", TURN_GAMES)
def test_a_whole_game_is_played_with_one_seat_as_the_box_and_the_next_a_learner(launch, game_id, person):
    whole, hand = recorded(game_id), launch()
    seats = len(whole.players)
    scene = begin(hand, game_id, ["human"] * seats, seed=whole.seed, level=BOX)
    hand.close_dialogs()
    scene.change_help({int(person is KeysPerson): LEARNER})
    for event in whole.log:
        hand.settle()
        person(hand).repeat_event(event)
    assert scene.match.outcome == whole.outcome
