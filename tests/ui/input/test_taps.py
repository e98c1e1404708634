"""Everything by single taps, as on a touch screen, with each move on show before it is made."""

import re

import pytest

from knotdice.core.board import beside
from knotdice.core.cube import shown
from knotdice.core.solid import OuterFace
from knotdice.engine.help import Help
from knotdice.games.races.race import RacePhase
from knotdice.games.registry import GAMES, find_lesson
from knotdice.puzzles import book
from knotdice.puzzles.kinds.mend.rules import TipDie
from knotdice.puzzles.kinds.shift.rules import lane_of
from knotdice.puzzles.registry import KINDS, solve
from knotdice.screens import setup
from knotdice.solver.flat import kind_of
from knotdice.table.lesson import BASICS, STRANDS
from knotdice.table.surface import FLAT
from tests.people import Finger, TapPerson, TapRacer, begin
from tests.puzzles.players import arrow_of, is_right, sit_down, top_of, until_right

TURNS = [game_id for game_id, spec in GAMES.items() if not spec.info.timed]


@pytest.mark.parametrize(
    "game_id", [pytest.param(each, marks=[pytest.mark.slow] * (each != "yarn")) for each in TURNS]
)
def test_a_game_of_turns_is_tapped_from_the_menu_to_its_result(launch, monkeypatch, game_id):
    monkeypatch.setattr(setup, "new_seed", lambda: 5)
    hand = launch((960, 600))
    hand.shell.change_settings(reduced_motion=True)
    person = TapPerson(hand)
    hand.router.to_menu()
    for name in (game_id, "Start", *["Begin"] * (game_id == "story")):
        person.choose(name)
    assert person.play_out("random" if game_id in ("osbox", "snakes", "distance", "minarets") else "easy")
    assert "Play again" in hand.words()


def race(hand, game_id, level, scheme):
    kinds = ["human", *["gentle"] * (GAMES[game_id].info.players[0] - 1)]
    hand.shell.change_settings(reduced_motion=True)
    notes = {"controls 0": "mouse", "scheme 0": scheme}
    return begin(hand, game_id, kinds, ["level=1"] * (game_id == "fast"), notes=notes, level=level)


@pytest.mark.slow
@pytest.mark.parametrize(("game_id", "level"), [("fast", Help.STANDARD), ("fast-too", Help.LEARNER)])
def test_a_race_is_won_by_taps(hand, game_id, level):
    scene = race(hand, game_id, level, "simple")
    TapRacer(hand).race_until(lambda: scene.result)
    assert scene.result.places[0] == 1


@pytest.mark.slow
def test_an_expert_s_round_is_won_by_taps(hand):
    scene = race(hand, "fast", Help.STANDARD, "expert")
    TapRacer(hand).race_until(lambda: scene.state.last_call)
    assert (scene.state.last_call.seat, scene.state.last_call.correct) == (0, True)
    assert {"reroll", "turn", "slide"} <= {event.move.verb for event in scene.match.log if event.seat == 0}


@pytest.mark.parametrize("level", [Help.STANDARD, Help.LEARNER])
def test_a_racer_s_die_stays_down_if_its_place_is_tapped_twice_though_once_would_do(hand, level):
    race(hand, "fast", level, "simple")
    tapper = TapRacer(hand)
    tapper.race_until(lambda: tapper.race.phase is RacePhase.RACING)
    hand.wait(2, 0.5)
    racer = tapper.race.racers[0]
    tapper.hand.click_at(tapper.mat_place.slot(racer.mat.tray[0].slot))
    cell = racer.held[1] if level is Help.STANDARD else racer.aim(tapper.race.now)[1].cell
    for _ in range(2):
        tapper.tap_cell(cell)
        hand.wait(0.5, 0.5)
    assert [spot.cell for spot in racer.mat.spots] == [cell]


def test_the_first_lesson_asks_a_finger_for_no_right_click(hand):
    hand.router.to_menu()
    hand.click("First lesson")
    hand.key("space")
    hand.settle()
    assert "right-click" in hand.words()
    Finger(hand)
    assert "Tap the starred die" in hand.words() and "right-click" not in hand.words()


def test_the_setting_is_reached_by_taps_and_then_a_pointer_that_jumps_to_each_tap_only_aims(hand):
    finger = Finger(hand)
    hand.shell.change_settings(two_taps=False)
    scene = begin(hand, "osbox")
    for name in ("action pause", "settings", "two_taps", "done"):
        finger.click(name)
    at = FLAT.at(*next(iter(scene.presenter.pushing.entries.choices)), 0.5)
    hand.click_at(at)
    assert scene.aimed and hand.stage.final.ghosts and not scene.match.log
    aimed, (x, y) = scene.aimed, hand.pixel_of(at)
    hand.app.pointer.move(x + 300, y)
    hand.app.pointer.press(x, y)
    hand.app.pointer.move(x + 9, y - 6)  # A finger rolls a little.
    hand.app.pointer.release(x + 9, y - 6)
    assert [event.move for event in scene.match.log] == [aimed]


def test_a_tap_on_a_move_in_the_panel_looks_back_at_it(hand):
    scene, person = begin(hand, "osbox"), TapPerson(hand)
    for _ in range(2):
        person.make(scene.moves()[0])
        hand.until(lambda: not scene.awaits_stage)
    person.hand.click(next(each.id for each in hand.controls() if each.id.endswith(" 0")))
    assert scene.presenter.moves.pointed == 0


@pytest.mark.parametrize(
    "kind", [pytest.param(each, marks=[pytest.mark.slow] * (each != "mend")) for each in KINDS]
)
def test_a_puzzle_is_solved_by_taps(hand, kind):
    attempt, finger = sit_down(hand, book.row(kind, 1)[0]), Finger(hand)
    puzzle, tool, solution = attempt.puzzle, hand.scene.presenter.tool, solve(attempt.puzzle)

    def aim(tap):
        before = attempt.state
        tap()
        assert attempt.state is before

    for push in getattr(solution, "pushes", ()):
        lane = lane_of(push)
        at = FLAT.at(*beside(lane.cells(puzzle.extent.width, puzzle.extent.height)[0], lane.side), 0.5)
        while tool.spare.top != push.glyph:
            finger.click("action turn")
        if tool.cursor != (round(at[0]), round(at[2])):
            aim(lambda at=at: finger.click_at(at))
        finger.click_at(at)
    for move in getattr(solution, "moves", ()):
        if isinstance(move, TipDie):
            aim(lambda move=move: finger.click_at(arrow_of(move.at, move.side)))
            finger.click_at(arrow_of(move.at, move.side))
        else:
            if tool.cursor != move.at:
                aim(lambda move=move: finger.click_at(top_of(move.at)))
            finger.click("action turn" if move.quarters > 0 else "action turn back")
    for at in (at for at in puzzle.places if not is_right(attempt, at, solution.dice)):
        if kind == "wrap":
            aim(lambda at=at: finger.tap(*tool.net.place(OuterFace(at, puzzle.views[at][0])).centre))
            turn, next_face = (
                lambda name=name: finger.click(name) for name in ("action turn", "action next face")
            )
            until_right(attempt, at, solution.dice, [turn, turn, turn, next_face] * 6)
            continue
        if kind == "fill":
            tray = (die for die in hand.stage.final.dice if attempt.state.place_of(die.number) is None)
            wanted = kind_of(shown(solution.dice[at]))
            finger.click_at(next(die.at for die in tray if kind_of(shown(die.orientation)) == wanted))
        aim(lambda at=at: finger.click_at(top_of(at)))
        until_right(attempt, at, solution.dice, [lambda at=at: finger.click_at(top_of(at))] * 4)
    assert attempt.state.is_solved


def test_a_die_is_pinned_and_a_side_is_marked_closed_by_taps(hand):
    attempt, finger = sit_down(hand, book.row("turn", 1)[0]), Finger(hand)
    one, other = [at for at in attempt.puzzle.places if at not in attempt.puzzle.fixed][:2]
    finger.click_at(top_of(one))
    finger.click("action pin")
    finger.click("pencil")
    finger.click_at(arrow_of(other, 1))
    finger.click("action mark closed")
    assert set(attempt.state.pins) == {one}
    assert attempt.state.mark_at(hand.scene.presenter.pencil.cursor) is False


@pytest.fixture
def bench(hand):
    hand.shell.change_settings(reduced_motion=True)
    hand.router.workbench()
    hand.settle()
    return hand.scene.editor, Finger(hand)


def tap_cells(finger, *cells, height=0.0):
    for x, z in cells:
        finger.click_at((x, height, z))


def test_at_the_bench_a_die_is_added_turned_and_moved_by_taps(hand, bench):
    editor, finger = bench
    tap_cells(finger, (1, 0))
    assert hand.stage.final.ghosts and not editor.build.dice
    tap_cells(finger, (1, 0))
    tap_cells(finger, (1, 0), height=1)
    before = editor.die
    finger.click("action turn")
    assert editor.die != before and editor.build.dice == 1
    finger.click("action move")
    tap_cells(finger, (-1, 1))
    assert hand.stage.final.ghosts and set(editor.build.columns) == {(1, 0)}
    tap_cells(finger, (-1, 1))
    assert set(editor.build.columns) == {(-1, 1)}


def test_at_the_bench_a_loop_is_drawn_from_tap_to_tap(hand, bench):
    editor, finger = bench
    finger.click("tool draw")
    tap_cells(finger, (-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))
    assert not editor.build.dice and len(hand.stage.final.dice) == 8
    tap_cells(finger, (-1, -1))
    assert editor.build.dice == 8 and editor.layer().board.is_complete


def test_at_the_bench_a_block_is_laid_out_or_given_up_by_taps(bench):
    editor, finger = bench
    finger.click("tool block")
    tap_cells(finger, (0, 0), (1, 1))
    finger.click("cancel")
    assert not editor.build.dice
    tap_cells(finger, (-1, -1), (1, 0))
    finger.click("higher")
    tap_cells(finger, (1, 0))
    assert editor.build.dice == 12


def instructions():
    lessons = [find_lesson(each).lesson for each in (*GAMES, BASICS, STRANDS)]
    texts = [step.text for lesson in lessons for step in lesson.steps]
    texts += [each.task for lesson in lessons for each in lesson.exercises]
    return texts + [text for kind in KINDS.values() for text in (kind.words.how, *kind.words.notes.values())]


def test_no_lesson_or_puzzle_asks_a_finger_to_point_drag_or_right_click(hand):
    def for_a_mouse():
        return [each for each in instructions() if re.search(r"(?i)-click|point at|drag|scroll", str(each))]

    assert for_a_mouse()
    hand.shell.change_settings(two_taps=True)
    assert not for_a_mouse()


def test_no_lesson_or_puzzle_tells_a_gamepad_s_player_only_of_a_pointer(hand):
    hand.router.to_menu()
    hand.app.keyboard.pad(0, "down", True)
    texts = map(str, instructions())
    of_a_pointer = [each for each in texts if re.search(r"(?i)click|point at|drag|scroll|\btap", each)]
    assert of_a_pointer == ["Every die has these six faces. Press Y, or click the bag, to roll one."]
