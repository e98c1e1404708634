"""Each sentence is read back, and what it claims is checked by playing the position out."""

import re
from dataclasses import replace
from functools import cache
from itertools import permutations

import pytest

from knotdice.bots.luck import played
from knotdice.bots.questions import SeatView
from knotdice.core.board import Extent, beside
from knotdice.core.cube import showing
from knotdice.core.faces import FACE_OF, OPEN_SIDES, Face
from knotdice.core.nouns import face_name
from knotdice.engine.moves import NextRound, Place, Reroll, Roll
from knotdice.engine.pieces import find_die
from knotdice.games.duels.rules import AgreeDraw, Resign
from knotdice.games.illumination.bot import MOST_PAGES
from knotdice.games.illumination.campaign import Close
from knotdice.games.illumination.rules import Discard
from knotdice.games.minarets.rules import score_buildings
from knotdice.games.registry import GAMES
from knotdice.games.snakes.rules import BODY_FACES, Bite, RollAgain, Status
from tests.bots.positions import SET_UPS, choice, new_match, open_choice, turns
from tests.helpers import board, dice, grid, page

FACES = [showing(glyph) for glyph in "╵│╰└├┼"]
CLAIMS = {}


class Case:
    def __init__(self, game, state, seat, move):
        self.game, self.state, self.seat, self.move = game, state, seat, move
        self.after = self.play(state, move)
        self.why = str(GAMES[game.info.id].strategy.reason(game, state, seat, move))

    def play(self, state, move, roll=0):
        return played(self.game, state, self.seat, move, roll)

    def legal(self, kind=object, state=None):
        return [move for move in self.game.moves(state or self.state, self.seat) if isinstance(move, kind)]

    def claim(self):
        for pattern, check in CLAIMS.items():
            if found := re.fullmatch(pattern.replace("#", r"(-?\d+)") + r"\.", self.why.replace("−", "-")):
                words = [int(each) if re.fullmatch(r"-?\d+", each or "") else each for each in found.groups()]
                return pattern, check(self, *words)
        return None, False


def claims(pattern):
    """In a pattern, # is a number. The groups are handed to the check."""
    return lambda check: CLAIMS.setdefault(pattern, check)


def name_of(die):
    return str(face_name(FACE_OF[die.top]))


# Kells, the Book and the Abbey


def ends(state):
    return len(state.page.board.open_ends)


def ends_after_placing(case, state):
    """For each way to place the die that the move names."""
    return [ends(case.play(state, move)) for move in case.legal(Place, state) if move.die == case.move.die]


def fits(case, die, end):
    page = case.after.page.board
    return any(not case.game.rule.refusal(page, beside(*end), glyph) for glyph in case.game.glyphs(die))


claims(r"A turn starts with a roll from the pool, which has # \w+ left")(lambda c, n: len(c.state.pool) == n)
claims(r"Leaves # open ends?, with # \w+ still to play")(lambda c, *n: n == (ends(c.after), c.after.unplayed))
claims(r"Keeps # ends? open for the # \w+ still to play")(
    lambda c, *n: n == (ends(c.after), c.after.unplayed)
)
claims(r"You keep # dice for the next \w+, and no points can be lost")(lambda c, n: c.after.unplayed == n)
claims(r"Only # dice would be left, and that is too few to score")(
    lambda c, n: c.play(c.state, NextRound()).unplayed == n == 2
)
claims(r"The computer stops here, at (.*), though you may go on")(
    lambda c, tally: tally in str(c.game.explain(c.after, c.game.outcome(c.after))) and c.legal(NextRound)
)
claims(r"Closes the knot with # dice, which is too few to win")(
    lambda c, n: not ends(c.after) and len(c.after.page.board) == n < c.game.dice_needed
)
claims(r"Placing it would leave at least # open ends?, with # \w+ to play")(
    lambda c, *n: n == (min(ends_after_placing(c, c.state)), c.after.unplayed)
)
claims(r"The pool is empty, so you may try for a better face, and it costs no die")(
    lambda c: not c.state.pool and c.after.unplayed == c.state.unplayed
)


@claims(r"Completes a design of # dice, worth # points?")
def _(case, size, points):
    (design,) = set(case.after.page.board.complete_designs) - set(case.state.page.board.complete_designs)
    return (size, points) == (len(design), len(design) - Extent.of(design).longest)


@claims(r"Leaves # open ends, and you hold a die for each")
def _(case, count):
    open_ends = case.after.page.board.open_ends
    orders = permutations(case.after.hands[case.seat], count)
    return len(open_ends) == count and any(all(map(fits, [case] * count, each, open_ends)) for each in orders)


@claims(r"Leaves # open ends?, and your hand can join (?:it|# of them)")
def _(case, count, joinable):
    hand = case.after.hands[case.seat]
    served = [any(fits(case, die, end) for die in hand) for end in case.after.page.board.open_ends]
    return (count, joinable or 1) == (len(served), sum(served))


@claims(r"The ([a-z -]+) fits nowhere(?:, and a reroll costs no die)?")
def _(case, name):
    die = find_die(case.state.hands[case.seat], case.move.die)
    return name_of(die) == name and not ends_after_placing(case, case.state)


@claims(r"This die cannot close every end as it lies, and # faces? in 6 could")
def _(case, faces):
    closing = sum(0 in ends_after_placing(case, case.play(case.state, case.move, face)) for face in FACES)
    return closing == faces and 0 not in ends_after_placing(case, case.state)


# The duels


def endings(game, state, seat):
    if game.outcome(state) or state.turn != seat:
        return [state]
    onward = (played(game, state, seat, move) for move in game.moves(state, seat) if move != Roll())
    return [end for each in onward for end in endings(game, each, seat)]


def wins(game, state):
    return any(end.ended and end.ended.winners == (state.turn,) for end in endings(game, state, state.turn))


def winning_rolls(game, state):
    if game.refusal(state, state.turn, Roll()):
        return 0
    return sum(wins(game, played(game, state, state.turn, Roll(), face)) for face in FACES)


def all_lose(case, state):
    return all(wins(case.game, end) for end in endings(case.game, state, case.seat))


def best_score(game, state):
    return max(end.scores[state.turn] - state.scores[state.turn] for end in endings(game, state, state.turn))


claims(r"Wins: .*")(lambda c: c.game.outcome(c.after).winners == (c.seat,))
claims(r"The (?:two )?extra \w+ must be rolled first")(lambda c: c.legal() == [Roll()])
claims(r"A roll gives a win this turn on # faces? in 6")(lambda c, n: winning_rolls(c.game, c.state) == n)
claims(r"No push wins with the face that you have, so try for another")(lambda c: not wins(c.game, c.state))
claims(r"A roll gives you a new face to push")(lambda c: c.game.glyphs(c.after))
claims(r"Without a roll, every push lets your rival win")(lambda c: all_lose(c, c.state))
claims(r"Your rival can win after this, with no roll")(lambda c: all_lose(c, c.after))
claims(r"Opens a way to the other token, so you can catch it this turn")(
    lambda c: c.after.turn == c.seat and wins(c.game, c.after)
)
claims(r"Makes no winning strand, and leaves # spaces? to fill")(
    lambda c, n: c.after.grid.slots.count(None) == n and not c.game.outcome(c.after)
)
claims(r"No die can be placed without making a winning strand")(lambda c: c.legal() == c.legal(Reroll))
claims(r"Every corner starts as far from your rival, and this one is joined to # neighbours?")(
    lambda c, n: sum(c.after.grid.board.is_joined(c.move.cell, side) for side in OPEN_SIDES["┼"]) == n
)
claims(r"Every corner starts as far from your rival, and no path leads to this one yet")(
    lambda c: not any(c.after.grid.board.is_joined(c.move.cell, side) for side in OPEN_SIDES["┼"])
)
claims(r"With the ([a-z -]+) as the chase, a token may take # steps?")(
    lambda c, name, n: (c.after.chase.number, name_of(c.after.chase), c.after.steps) == (c.move.die, name, n)
)
claims(r"Fills the grid, and ends the game at # to #")(
    lambda c, own, other: c.after.ended.scores == ((own, other), (other, own))[c.seat]
)


@claims(
    r"(?:Leaves|Your next step can leave) your rival "
    r"(?:no way to win next turn|needing a roll .*: # faces? in 6)"
)
def _(case, faces):
    safe = (end for end in endings(case.game, case.after, case.seat) if not wins(case.game, end))
    return any(winning_rolls(case.game, end) == (faces or 0) for end in safe)


@claims(
    r"(?:Scores # points, and|Threatens to score # points, and|After this push,) "
    r"your rival(?:'s best reply scores #| cannot score in reply)"
)
def _(case, scored, threat, reply):
    return (
        case.after.scores[case.seat] - case.state.scores[case.seat] == (scored or 0)
        and best_score(case.game, case.after) == (reply or 0)
        and (not threat or best_score(case.game, replace(case.after, turn=case.seat)) == threat)
    )


# Snakes


def facing(snake):
    return {1: "forward", 0: "sideways", -1: "backward"}[snake.ahead[0] - snake.body[-1][0][0]]


def rolling_alone(case, face):
    """The field after this seat alone rolls again, and every die shows one face."""
    snakes = [replace(each, status=Status.PASSED) for each in case.state.snakes]
    snakes[case.seat] = case.state.snakes[case.seat]
    return case.play(replace(case.state, snakes=tuple(snakes)), RollAgain(), face)


def bite_percent(case):
    fields = [rolling_alone(case, face) for face in FACES]
    growing = sum(any(FACE_OF[m.glyph] in BODY_FACES for m in case.legal(Place, each)) for each in fields)
    risk = 100 * (1 - growing / 6) ** len(fields[0].snakes[case.seat].hand)
    return "under 1%" if 0 < risk < 1 else f"{round(risk)}%"


def bitten_off(case, state):
    """The dice that a bite takes from the front."""
    cells = [cell for cell, _ in state.snakes[case.seat].body]
    return len(cells) - 1 - cells.index(case.play(state, Bite()).snakes[case.seat].body[-1][0])


def snake(case):
    return case.after.snakes[case.seat]


claims(r"Round # of 6 starts with a roll")(lambda c, n: c.state.round == n)
claims(r"Caps the snake at # rows?, safe from any bite, and stops it for the rest of the game")(
    lambda c, n: (snake(c).distance, snake(c).status) == (n, Status.CAPPED)
)
claims(r"Takes your snake to # rows?, facing (\w+)")(lambda c, *n: n == (snake(c).distance, facing(snake(c))))
claims(r"Keeps # \w+ in hand, with the snake facing (\w+)")(
    lambda c, *n: n == (len(snake(c).hand), facing(snake(c)))
)
claims(r"Takes your snake to # rows?, but leaves no face that would fit in front of it")(
    lambda c, n: snake(c).distance == n and not any(c.game.fits(snake(c), c.seat, face) for face in Face)
)
claims(r"None of your dice can be placed")(lambda c: not c.legal(Place))
claims(r"A cap would stop the snake for good, and the bite takes # \w+")(
    lambda c, n: c.legal(Place) and bitten_off(c, c.state) == n
)
claims(r"Makes # rows? safe, when the risk of a bite on another roll is (.*)")(
    lambda c, *n: n == (snake(c).distance, bite_percent(c))
)
claims(r"The risk of a bite is (.*), and it would take # \w+")(
    lambda c, *n: n == (bite_percent(c), bitten_off(c, rolling_alone(c, FACES[-1])))
)


# Distance and Minarets


def own_and_best_rival(scores, seat):
    return scores[seat], max(score for each, score in enumerate(scores) if each != seat)


claims(r"No child of yours could travel over this die, wherever it may go")(lambda c: not c.legal(Place))
claims(r"The first game is over, and the totals of both games decide")(lambda c: len(c.after.earlier) == 1)
claims(r"Opens a journey that leaves your children # \w+ apart")(
    lambda c, n: any(len(c.play(c.after, each).chain(c.seat)) == n for each in c.legal(state=c.after))
)
claims(r"Leaves your children # \w+ apart, and no rival's more than #")(
    lambda c, *n: n == own_and_best_rival(c.after.scores, c.seat)
)
claims(r"No die that you may take fits either of your buildings")(lambda c: c.legal() == c.legal(Reroll))
claims(r"The round is over, and nobody has won the game yet")(
    lambda c: c.state.round_over and not c.game.outcome(c.state)
)


@claims(
    r"(?:Keeps this building at|Takes this building from # to) #, so you have # \w+ to the best rival's #"
)
def _(case, was, now, *scores):
    points = [score_buildings(city.buildings)[case.move.building].points for city in (case.state, case.after)]
    standing = own_and_best_rival(case.game.round_outcome(case.after).scores, case.seat)
    return points == [now if was is None else was, now] and scores == standing


def rare_positions():
    """Those that seeded play is unlikely to reach."""
    for book in (new_match("book", 1), new_match("abbey", 1)):
        done = replace(book.state, pool=(), hands=((),), page=page(board("╭╮ ╰╯")))
        yield book.game, done, 0, NextRound()
        yield book.game, replace(done, earlier_pages=(done.page,) * MOST_PAGES), 0, Close()
        yield book.game, replace(done, page=page(board("╶╴"))), 0, Close()
        yield book.game, replace(book.state, hands=(dice("┼│"),), has_rolled=True), 0, Discard(100)
    osbox = new_match("osbox", 2)
    state = replace(osbox.state, grid=grid("╮... ╰╯.. .... ...."))
    yield from ((osbox.game, state, 0, move) for move in osbox.game.moves(state, 0) if move.glyph == "╭")
    yarn = new_match("yarn", 2, "advanced")
    state = replace(yarn.state, grid=grid("╰╴┬ ╵.┘ ╵├╮"), loose=dice("┼"))
    yield from ((yarn.game, state, 1, move) for move in yarn.game.moves(state, 1))
    city = new_match("minarets", 3)
    state = replace(city.state, pools=((), dice("┼"), ()), buildings=(page(board("╷")),) * 3)
    yield city.game, state, 0, Reroll(100)


@cache
def cases(game_id):
    positions = [each for each in rare_positions() if each[0].info.id == game_id]
    for set_up in (each for each in SET_UPS if each[0] == game_id):
        for kind, seed in [("easy", 1), ("random", 1), ("random", 2)]:
            game, history = turns(set_up, kind, seed)
            if game_id in ("yarn", "osbox", "coillte"):  # Their sentences take a search to check.
                history = list(dict.fromkeys(history[: 16 if kind == "easy" else 4] + history[-4:]))
            positions += [(game, *turn) for turn in history]
    return [Case(*position) for position in positions]


HINTED = [game_id for game_id, spec in GAMES.items() if spec.has_computers and not spec.info.timed]


@pytest.mark.parametrize("game_id", HINTED)
@pytest.mark.slow
def test_every_kind_of_move_has_one_short_true_sentence(game_id):
    for case in cases(game_id):
        assert re.fullmatch(r"[A-Z][^.]{10,87}\.", case.why), case.why
        assert case.claim()[1], (case.why, case.move, case.state)
    assert {type(case.move) for case in cases(game_id)} == set(GAMES[game_id].rules.move_kinds) - {
        Resign,
        AgreeDraw,
    }


@pytest.mark.parametrize("set_up", [("kells", 1), ("snakes", 3), ("minarets", 3)], ids=str)
def test_a_hint_is_hards_move_with_its_reason(set_up):
    match = open_choice(set_up)
    seat, move = choice("hard", match, seed=5)
    strategy = GAMES[set_up[0]].strategy
    assert strategy.hint(SeatView(match.game, match.state, seat, 5))[:3] == (
        move,
        strategy.reason(match.game, match.state, seat, move),
        False,
    )
