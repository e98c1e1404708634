"""What a review says of a move is read back, and checked by playing the position out."""

import re
from dataclasses import replace

import pytest

from knotdice.bots.luck import played
from knotdice.core.board import Extent, beside
from knotdice.core.cube import Die
from knotdice.engine.moves import Draw, Pass, Place
from knotdice.games.illumination.rules import Discard
from knotdice.games.minarets.rules import score_buildings
from knotdice.games.registry import GAMES
from knotdice.games.snakes.rules import Status
from tests.games.test_hints import (
    FACES,
    all_lose,
    as_percent,
    best_score,
    bite_chance,
    bitten_off,
    cases,
    endings,
    ends,
    facing,
    is_exposed,
    name_of,
    snake,
    winning_rolls,
    wins,
)
from tests.table.test_company import can_be_closed


def own_and_best_rival(scores, seat):
    return scores[seat], max(score for each, score in enumerate(scores) if each != seat)


def fits(case, die, end):
    page = case.after.page.board
    return any(not case.game.rule.refusal(page, beside(*end), glyph) for glyph in case.game.glyphs(die))


def threat(case, state):
    """The rival's winning faces after the safest end to the turn, or 7 if it needs no roll."""
    return min(
        7 if wins(case.game, end) else 0 if end.ended else winning_rolls(case.game, end)
        for end in endings(case.game, state, case.seat)
    )


def wins_now(case):
    return any(end.ended for end in endings(case.game, case.after, case.seat))


def rolls(case):
    return [case.play(case.state, case.move, face) for face in FACES]


def ends_within_reach(case, state):
    return [ends(case.play(state, move)) for move in case.legal(Place, state)]


def closes_after(case, state):
    return any(can_be_closed(case.game, case.play(state, move)) for move in case.legal(state=state))


def fitting(case, dice):
    return sum(any(fits(case, die, end) for end in case.after.page.board.open_ends) for die in dice)


def travelled(case):
    turn = (
        [case.play(case.after, each) for each in case.legal(state=case.after)]
        if case.after.must_travel
        else []
    )
    return max(turn or [case.after], key=lambda state: state.scores[case.seat])


def mean_distance(game, state):
    def farthest(state, seat):
        if state.turn != seat or not (state.held or state.must_travel):
            return state.scores[seat]
        return max(farthest(played(game, state, seat, move), seat) for move in game.moves(state, seat))

    return sum(farthest(played(game, state, state.turn, Draw(), face), state.turn) for face in FACES) / 6


def building_change(case):
    was, now = (
        score_buildings(city.buildings)[case.move.building].points for city in (case.state, case.after)
    )
    return now - was


def standing(case):
    scores = list(case.game.round_outcome(case.after).scores)
    own, average = scores.pop(case.seat), sum(scores) / len(scores)
    return pytest.approx((own - average, own, average), abs=0.05)


def is_lost(case):
    outcome = case.game.outcome(case.after)
    return bool(outcome and not outcome.winners)


def gain(case):
    return case.after.page.board.score - case.state.page.board.score


def steps_between_gaps(case):
    gaps = {beside(*end) for end in case.after.page.board.open_ends}
    return [abs(x - a) + abs(y - b) for x, y in gaps for a, b in gaps]


def longest_side(state):
    return max((Extent.of(each).longest for each in state.page.board.designs), default=0)


def faces_kept(case):
    return [name_of(die) for die in case.after.hands[case.seat]]


def held(case):
    return [die for hand in case.after.hands for die in hand]


# In a pattern, # is a number, or "nothing" or "no" for 0.
CHECKS = {
    "loses at once": is_lost,
    "keeps the game going": lambda c: not is_lost(c),
    r"closes a knot for # points?|closes # knot": lambda c, n: gain(c) == n,
    "lets the dice in hand close every end": lambda c: can_be_closed(c.game, c.after),
    "leaves no sure way to close every end": lambda c: not can_be_closed(c.game, c.after),
    r"can close every end after # rolls? in 6": lambda c, n: (
        sum(closes_after(c, each) for each in rolls(c)) == n
    ),
    "places a die": lambda c: isinstance(c.move, Place),
    "wastes a die": lambda c: isinstance(c.move, Discard),
    r"leaves # open ends?": lambda c, n: ends(c.after) == n,
    r"leaves a good place for # of the # \w+ in hand": lambda c, n, of: (
        n <= fitting(c, held(c)) <= of == len(held(c))
    ),
    r"leaves a good place for # rolls? in 6": lambda c, n: n <= fitting(c, [Die(0, face) for face in FACES]),
    r"leaves # spaces? to fill": lambda c, n: (
        len({beside(*end) for end in c.after.page.board.open_ends}) == n
    ),
    r"leaves # (?:pairs? of )?gaps side by side": lambda c, n: steps_between_gaps(c).count(1) == 2 * n,
    r"leaves the open ends up to # steps? apart": lambda c, n: max(steps_between_gaps(c)) == n,
    "makes the longest side #": lambda c, n: longest_side(c.state) < longest_side(c.after) == n,
    "keeps the longest side at #": lambda c, n: longest_side(c.state) == longest_side(c.after) == n,
    r"keeps two (.*?)e?s in hand": lambda c, name: faces_kept(c) == [name, name],
    r"keeps (the .*) in hand": lambda c, names: (
        re.split(r", | and ", names) == [f"the {name}" for name in sorted(set(faces_kept(c)))]
    ),
    r"gets a die that fits on # rolls? in 6": lambda c, n: (
        sum(bool(c.legal(Place, each)) for each in rolls(c)) == n
    ),
    r"can get below # open ends? on # rolls? in 6": lambda c, least, n: (
        sum(min(ends_within_reach(c, each), default=least) < least for each in rolls(c)) == n
    ),
    "takes a chance on a new face": lambda c: len(set(rolls(c))) == 6,
    r"wins on # faces? in 6": lambda c, n: winning_rolls(c.game, c.state) == n,
    "wins this turn": wins_now,
    "does not win": lambda c: not (winning_rolls(c.game, c.state) if c.move.verb == "roll" else wins_now(c)),
    r"can stop every threat on # faces? in 6": lambda c, n: (
        sum(not threat(c, each) for each in rolls(c)) == n
    ),
    "risks a catch on the first turn": lambda c: is_exposed(c, c.move),
    "is safe on the first turn": lambda c: not is_exposed(c, c.move),
    "lets the rival win with no roll": lambda c: all_lose(c, c.after),
    r"lets the rival win on # faces? in 6|leaves the rival # win next turn": lambda c, n: (
        threat(c, c.after) == n
    ),
    "ends the game at # to #": lambda c, *n: own_and_best_rival(c.after.ended.scores, c.seat) == n,
    "scores #": lambda c, n: c.after.scores[c.seat] - c.state.scores[c.seat] == n,
    "lets the rival score # in reply": lambda c, n: best_score(c.game, c.after) == n,
    "threatens (?:to score )?#": lambda c, n: best_score(c.game, replace(c.after, turn=c.seat)) == n,
    r"caps the snake at # rows?": lambda c, n: (snake(c).distance, snake(c).status) == (n, Status.CAPPED),
    r"reaches # rows?, facing (\w+)": lambda c, *n: n == (snake(c).distance, facing(snake(c))),
    r"keeps # \w+ in hand": lambda c, n: len(snake(c).hand) == n,
    r"loses # \w+ to a bite": lambda c, n: bitten_off(c, c.state) == n,
    r"stops, with # rows? safe": lambda c, n: c.move == Pass() and snake(c).distance == n,
    "rolls on, when the risk of a bite is (.*)": lambda c, risk: as_percent(bite_chance(c)) == risk,
    r"gets the children # \w+ apart": lambda c, n: travelled(c).scores[c.seat] == n,
    "leaves a rival's children # apart": lambda c, n: own_and_best_rival(travelled(c).scores, c.seat)[1] == n,
    "lets the next player get about # apart": lambda c, n: (
        abs(mean_distance(c.game, travelled(c)) - n) <= 0.25
    ),
    "has room to get about # apart next turn": lambda c, n: (
        abs(mean_distance(c.game, replace(travelled(c), turn=c.seat)) - n) <= 0.25
    ),
    r"leaves a lead of # \(# to the others' average of #\)": lambda c, *n: n == standing(c),
    r"adds # points?": lambda c, n: building_change(c) == n,
    r"loses # points?": lambda c, n: building_change(c) == -n,
}


def is_true(words, case):
    for pattern, check in CHECKS.items():
        if found := re.fullmatch(pattern.replace("#", r"(-?[\d.]+|nothing|no)"), words.replace("−", "-")):
            groups = (re.sub(r"^no(thing)?$", "0", each) for each in found.groups() if each)
            return check(case, *(float(each) if each[-1].isdigit() else each for each in groups))
    return False


@pytest.mark.slow
@pytest.mark.parametrize("game_id", [game_id for game_id, spec in GAMES.items() if spec.strategy.scale])
def test_every_merit_is_true(game_id):
    said = 0
    for case in cases(game_id)[:: 4 if game_id == "distance" else 1]:
        for fact in GAMES[game_id].strategy.scale.facts(case.game, case.state, case.seat, case.move):
            assert is_true(str(fact.words), case), (fact, case.move, case.state)
            said += 1
    assert said > 20
