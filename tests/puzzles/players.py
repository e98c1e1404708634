"""Solving a puzzle through the app's own input, as someone who knows the answer would."""

from knotdice.core.board import STEPS, beside
from knotdice.core.cube import shown
from knotdice.core.faces import FACE_OF, Face
from knotdice.core.solid import OuterFace
from knotdice.puzzles.kinds.mend.rules import TipDie
from knotdice.puzzles.kinds.shift.rules import lane_of
from knotdice.puzzles.registry import solve
from knotdice.solver.flat import kind_of
from knotdice.table.surface import FLAT


def sit_down(hand, puzzle):
    hand.router.open_puzzle(puzzle)
    hand.wait(0.1)
    hand.settle()
    return hand.scene.host.attempt


def top_of(at):
    return FLAT.at(*at.column, 0.5)


def net_pixel(hand, face):
    return [each * hand.display.scale for each in hand.scene.presenter.tool.net.place(face).centre]


def is_right(attempt, at, answer):
    die = attempt.state.dice.get(at)
    return die is not None and attempt.puzzle.is_like(at, die.orientation, answer[at])


def until_right(attempt, at, answer, steps):
    for step in steps:
        if is_right(attempt, at, answer):
            return
        step()
    assert is_right(attempt, at, answer)


def _push(hand, push, by_keys):
    lane, glyph = lane_of(push), push.glyph
    extent, tool = hand.scene.host.attempt.puzzle.extent, hand.scene.presenter.tool
    cell = beside(lane.cells(extent.width, extent.height)[0], lane.side)
    for _ in range(4):
        if tool.spare.top != glyph:
            hand.key("r") if by_keys else hand.click_at(FLAT.at(*cell, 0.5), "right")
    if by_keys:
        steer(hand, cell)
        hand.key("enter")
    else:
        hand.click_at(FLAT.at(*cell, 0.5))


def steer(hand, goal):
    """Finds a way there by the arrow keys, and then presses them."""
    tool = hand.scene.presenter.tool
    start = tool.cursor
    ways, keys = {start: []}, {action.keys[0]: action.run for action in tool.actions()}
    for place in (places := [start]):
        for key in ("left", "right", "up", "down"):
            tool.cursor = place
            keys[key]()
            if tool.cursor not in ways:
                ways[tool.cursor] = [*ways[place], key]
                places.append(tool.cursor)
    tool.cursor = start
    hand.key(*ways[goal])


def arrow_of(at, side):
    return FLAT.at(at.x + 0.37 * STEPS[side][0], at.z + 0.37 * STEPS[side][1], 0.5)


def _mend(hand, move, by_keys):
    is_a_tip = isinstance(move, TipDie)
    if by_keys:
        steer(hand, move.at)
        hand.key("wdsa"[move.side] if is_a_tip else "r" if move.quarters > 0 else "e")
    elif is_a_tip:
        hand.click_at(arrow_of(move.at, move.side))
    else:
        hand.click_at(top_of(move.at), "left" if move.quarters > 0 else "right")


def _make_any_counted_moves(hand, by_keys):
    attempt = hand.scene.host.attempt
    solution = solve(attempt.puzzle)
    for push in getattr(solution, "pushes", ()):
        _push(hand, push, by_keys)
    for move in getattr(solution, "moves", ()):
        _mend(hand, move, by_keys)
    return attempt, attempt.puzzle, solution.dice


def solve_by_mouse(hand):
    attempt, puzzle, answer = _make_any_counted_moves(hand, by_keys=False)
    for at in (at for at in puzzle.places if not is_right(attempt, at, answer)):
        if puzzle.kind == "wrap":
            x, y = net_pixel(hand, OuterFace(at, puzzle.views[at][0]))
            until_right(attempt, at, answer, [lambda x=x, y=y: hand.app.pointer.scroll(x, y, 0, -1)] * 24)
            continue
        if puzzle.kind == "fill":
            tray = [die for die in hand.stage.final.dice if attempt.state.place_of(die.number) is None]
            die = next(die for die in tray if kind_of(shown(die.orientation)) == kind_of(shown(answer[at])))
            hand.click_at(die.at)
        until_right(attempt, at, answer, [lambda at=at: hand.click_at(top_of(at))] * 4)


def solve_by_keys(hand):
    attempt, puzzle, answer = _make_any_counted_moves(hand, by_keys=True)
    for at in (at for at in puzzle.places if not is_right(attempt, at, answer)):
        view = puzzle.views[at][0]
        steer(hand, OuterFace(at, view) if puzzle.kind == "wrap" else at)
        if puzzle.kind != "turn":
            hand.key(str(list(Face).index(FACE_OF[shown(answer[at], view)]) + 1))
        until_right(attempt, at, answer, [lambda: hand.key("r")] * 3)
