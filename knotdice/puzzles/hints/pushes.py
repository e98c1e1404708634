"""Hints for a shift."""

from knotdice.core.build import Position
from knotdice.core.faces import Side
from knotdice.core.words import counted, dice, listed
from knotdice.puzzles.hints.hint import Hint, Pointing
from knotdice.puzzles.moves import Push
from knotdice.puzzles.rules import PuzzleState
from knotdice.solver.shift import Lane, shortest_route


def _line(lane: Lane) -> str:
    return "column" if lane.side in (Side.N, Side.S) else "row"


def next_push(state: PuzzleState, par: int | None) -> Hint | None:
    puzzle = state.puzzle
    if not (route := shortest_route(state.board, state.loose[0].top, puzzle.loops)):
        return None
    pushes = [Push(*each) for each in route.pushes]
    states = [state]
    for push in pushes:
        states.append(states[-1].after(push))
    lane, after, end = pushes[0].lane, states[1], states[-1]
    places = tuple(Position(*cell) for cell in lane.cells(puzzle.extent.width, puzzle.extent.height))
    look = f"It takes {counted(len(pushes), 'push', 'pushes')} from here. Look at this {_line(lane)}."
    if par is not None and state.moves + len(pushes) > par:
        look += " To make par, you would have to undo."
    homecoming = [after.dice[at].number for at in places if after.dice[at] == end.dice[at]]
    home = tuple(at for at in places if state.dice[at].number in homecoming)
    fallen = after.loose[0].face_name
    gains = [f"moves {dice(len(home))} home"] if home else []
    if state.loose[0].number in homecoming:
        gains.append("puts the spare where it belongs")
    if len(pushes) == 1:
        gains.append(f"drops out the {fallen}, which is not needed")
    else:
        gains.append(f"frees the {fallen}, to go into a {_line(pushes[1].lane)} next")
    return Hint(
        (
            Pointing(look, places),
            Pointing(f"A push from this end {listed(gains)}.", places[-1:], home, lane=lane),
            Pointing(f"The spare went in like this, and the {fallen} came out.", places[:1]),
        ),
        (pushes[0],),
    )
