"""Each sentence is read back, and what it claims is checked by playing the position out.

So is the line of play that is drawn with it.
"""

import re
from dataclasses import replace
from functools import cache, cached_property

import pytest

from knotdice.bots.luck import played
from knotdice.bots.questions import SeatView
from knotdice.core.board import Extent, beside
from knotdice.core.cube import Die, showing
from knotdice.core.faces import FACE_OF, OPEN_SIDES, Face, Side
from knotdice.core.nouns import face_name
from knotdice.core.strands import strands
from knotdice.engine.match import Match, Player
from knotdice.engine.moves import NextRound, Place, Reroll, Roll
from knotdice.engine.pieces import find_die
from knotdice.engine.pushing import Push
from knotdice.engine.sketch import Sketch
from knotdice.games.coillte.rules import Chase, Corner, Step
from knotdice.games.duels.rules import AgreeDraw, Resign
from knotdice.games.illumination.bot import MOST_PAGES
from knotdice.games.illumination.campaign import Close
from knotdice.games.illumination.rules import Discard
from knotdice.games.minarets.rules import score_buildings
from knotdice.games.registry import GAMES
from knotdice.games.snakes.rules import BODY_FACES, Bite, RollAgain, Status
from knotdice.games.yarn.rules import StepUp, winning_strand
from tests.bots.positions import SET_UPS, choice, new_match, open_choice, turns
from tests.helpers import board, dice, grid, page

FACES = [showing(glyph) for glyph in "╵│╰└├┼"]
CLAIMS = {}


class Case:
    def __init__(self, game, state, seat, move):
        self.game, self.state, self.seat, self.move = game, state, seat, move
        self.after = self.play(state, move)
        why, self.line = GAMES[game.info.id].strategy.reason(game, state, seat, move)
        self.why = str(why)

    @cached_property
    def sketch(self):
        """The line, as the table would play it through."""
        match = Match(self.game, [Player("Bot")] * self.game.players, 1)
        match.first_state = self.state
        return Sketch.of(match, self.line)

    @property
    def end(self):
        return self.sketch.state

    def shows_a_win_for(self, seat):
        return self.sketch.outcome.winners == (seat,)

    def play(self, state, move, roll=0):
        return played(self.game, state, self.seat, move, roll)

    def legal(self, kind=object, state=None):
        return [move for move in self.game.moves(state or self.state, self.seat) if isinstance(move, kind)]

    def false_sentences(self):
        return [
            each
            for each in re.findall(r"(.+?)\.(?: |$)", self.why.replace("−", "-"))
            if not self._holds(each)
        ]

    def _holds(self, sentence):
        for pattern, check in CLAIMS.items():
            if found := re.fullmatch(pattern.replace("#", r"([-+]?\d+)"), sentence):
                words = [
                    int(each) if re.fullmatch(r"[-+]?\d+", each or "") else each for each in found.groups()
                ]
                return check(self, *words)
        return False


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


def ends_of_every_way(case):
    return [ends(case.play(case.state, move)) for move in case.legal(Place)]


def fewest_ends_by_face(case):
    every = (ends_after_placing(case, case.play(case.state, case.move, face)) for face in FACES)
    return [min(each) for each in every if each]


@cache
def sure_score(game, state):
    """The most that closing every end can score with no roll, or -1."""
    board, outcome = state.page.board, game.outcome(state)
    if outcome or (board and not board.open_ends):
        return board.score if not board.open_ends and (not outcome or outcome.winners) else -1
    if len({beside(*end) for end in board.open_ends}) > state.unplayed:
        return -1
    moves = (move for move in game.moves(state, state.turn) if isinstance(move, Place | Discard))
    return max((sure_score(game, played(game, state, state.turn, move)) for move in moves), default=-1)


def sure_scores_by_face(case):
    return [sure_score(case.game, case.play(case.state, case.move, face)) for face in FACES]


def side_after(case, move):
    designs = case.play(case.state, move).page.board.designs
    return next(Extent.of(each).longest for each in designs if move.cell in each)


def is_named(case, name):
    die = find_die(case.state.hands[case.seat], case.move.die)
    return name == ("this die" if case.game.rule.upright else f"the {name_of(die)}")


DIE = r"(this die|the [a-z -]+?)"

claims(r"A turn starts with a roll from the pool, which has # \w+ left")(lambda c, n: len(c.state.pool) == n)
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
claims(r"Closes a knot of # dice")(lambda c, n: n in map(len, c.after.page.board.complete_designs))
claims(r"It scores nothing, but its dice are not lost")(
    lambda c: c.after.page.board.score == c.state.page.board.score
)
claims(r"Too few dice are left to score any more here, whatever is rolled")(
    lambda c: c.after.page.board.score == c.state.page.board.score
)
claims(r"It is the last die, and it leaves # open ends?")(
    lambda c, n: (ends(c.after), c.after.unplayed) == (n, 0)
)
claims(r"Starts the knot with # open ends? to build on")(
    lambda c, n: not c.state.page.board and ends(c.after) == n
)
claims(r"It is your only way to place a die, and a discard would waste one")(
    lambda c: c.legal(Place) == [c.move]
)
claims(r"Takes the open ends from # to #, to make room for the # dice still to come")(
    lambda c, *n: n == (ends(c.state), ends(c.after), c.after.unplayed)
)
claims(r"Leaves only 1 end to close, with # \w+ left to try for it")(
    lambda c, n: (ends(c.after), c.after.unplayed) == (1, n)
)
claims(r"With # \w+ left it is time to close ends")(lambda c, n: c.after.unplayed == n)
claims(r"This leaves #, and others up to #")(lambda c, *n: n == (ends(c.after), max(ends_of_every_way(c))))
claims(r"Leaves # open ends? for # \w+ to close, where other moves leave up to #")(
    lambda c, *n: n == (ends(c.after), c.after.unplayed, max(ends_of_every_way(c)))
)
claims(r"Joins # open ends with one die, which keeps the knot compact and easier to close")(
    lambda c, n: sum(beside(*end) == c.move.cell for end in c.state.page.board.open_ends) == n
)
claims(r"Length costs points")(lambda c: len({side_after(c, each) for each in c.legal(Place)}) > 1)
claims(r"This keeps the longest side to #, and others make it #")(
    lambda c, *n: n == (side_after(c, c.move), max(side_after(c, each) for each in c.legal(Place)))
)
claims(rf"Uses {DIE} while there is room")(is_named)
claims(r"Dice with fewer ends are easier to place late")(
    lambda c: all(len(OPEN_SIDES[die.top]) < len(OPEN_SIDES[c.move.glyph]) for die in c.after.hands[c.seat])
)
claims(rf"Plays {DIE}, and saves an end-cap to close an end later")(
    lambda c, name: is_named(c, name) and "end-cap" in map(name_of, c.after.hands[c.seat])
)
claims(r"Makes a place for (?:another die in your|a die in a (partner)'s) hand, which had no good one")(
    lambda c, partner: isinstance(c.line[1].move, Place) and (c.line[1].seat != c.seat) == bool(partner)
)
claims(r"No die of yours fits anywhere, so one must go")(lambda c: not c.legal(Place))
claims(r"Placing a die would close the knot too soon, with # \w+ unplayed")(
    lambda c, n: set(ends_of_every_way(c)) == {0} and c.after.unplayed == n
)
claims(r"A discard keeps the open ends at #")(lambda c, n: ends(c.after) == n)
claims(r"Placing leaves # or more for # \w+ to close")(
    lambda c, *n: n == (min(ends_of_every_way(c)), c.after.unplayed)
)
claims(rf"There is no place for {DIE}, and a discard saves your other dice for later")(
    lambda c, name: is_named(c, name) and not ends_after_placing(c, c.state) and c.after.hands[c.seat]
)
claims(rf"Placing {DIE} leaves # open ends? or more for # \w+ to close")(
    lambda c, name, *n: is_named(c, name) and n == (min(ends_after_placing(c, c.state)), c.after.unplayed)
)
claims(r"A discard saves your other dice")(lambda c: c.after.hands[c.seat])
claims(rf"There is a place for {DIE}, but the knot looks easier to close as it is")(
    lambda c, name: is_named(c, name) and ends_after_placing(c, c.state)
)
claims(r"Keeps the knot open, so that more of the # \w+ left can join it")(
    lambda c, n: 0 in ends_after_placing(c, c.state) and c.after.unplayed == n
)
claims(r"You can already close every end, for # points?")(lambda c, n: sure_score(c.game, c.state) == n)
claims(rf"Rerolling {DIE} (?:risks none of that|is safe),.*|No face scores less")(
    lambda c, _: min(sure_scores_by_face(c)) >= sure_score(c.game, c.state)
)
claims(rf"Rerolling {DIE} is a gamble on a better finish|It is a gamble")(
    lambda c, _: min(sure_scores_by_face(c)) < sure_score(c.game, c.state)
)
claims(r"The dice in hand cannot close every end")(lambda c: sure_score(c.game, c.state) < 0)
claims(rf"Reroll {DIE}, and on # faces? in 6 they can")(
    lambda c, name, n: (
        is_named(c, name) and sum(each >= 0 for each in sure_scores_by_face(c)) == n and not ends(c.end)
    )
)
claims(rf"There is no place for {DIE}, and # faces? in 6 would fit")(
    lambda c, name, n: not ends_after_placing(c, c.state) and len(fewest_ends_by_face(c)) == n
)
claims(rf"Placing {DIE} would leave # open ends? or more, and # faces? in 6 would leave fewer")(
    lambda c, name, least, n: (
        min(ends_after_placing(c, c.state)) == least
        and sum(each < least for each in fewest_ends_by_face(c)) == n
    )
)
claims(rf"No face leaves fewer open ends than {DIE} now, but another may suit the last turns better")(
    lambda c, name: min(fewest_ends_by_face(c)) >= min(ends_after_placing(c, c.state))
)


@claims(r"Closes a knot for # points?: # dice, less # for its longest side")
def _(case, points, size, side):
    (design,) = set(case.after.page.board.complete_designs) - set(case.state.page.board.complete_designs)
    return (size, side, points) == (len(design), Extent.of(design).longest, size - side)


@claims(r"(?:The dice in hand can then|Without .*, the dice in hand) close every end as they lie, for # .*")
def _(case, points):
    return not ends(case.end) and case.end.page.board.score == points == sure_score(case.game, case.after)


@claims(rf"Rerolling {DIE} scores more on # faces? in 6")
def _(case, name, faces):
    sure = sure_score(case.game, case.state)
    return (
        sum(each > sure for each in sure_scores_by_face(case)) == faces and case.end.page.board.score > sure
    )


@claims(r"Leaves # open ends?, (?:so that whatever .* a place|and the next roll .* on # faces? in 6)")
def _(case, count, faces):
    board, rule = case.after.page.board, case.game.rule
    spaces = {beside(*end) for end in board.open_ends}
    ways = (rule.legal(board, case.game.glyphs(Die(0, face))) for face in FACES)
    fitting = sum(any(cell in spaces for cell, _ in each) for each in ways)
    return ends(case.after) == count and fitting >= (6 if faces is None else faces)


# The duels


def endings(game, state, seat):
    if game.outcome(state) or state.turn != seat:
        return [state]
    onward = (played(game, state, seat, move) for move in game.moves(state, seat) if move != Roll())
    return [end for each in onward for end in endings(game, each, seat)]


@cache
def wins(game, state):
    return any(end.ended and end.ended.winners == (state.turn,) for end in endings(game, state, state.turn))


def winning_rolls(game, state):
    if game.refusal(state, state.turn, Roll()):
        return 0
    return sum(wins(game, played(game, state, state.turn, Roll(), face)) for face in FACES)


def all_lose(case, state):
    return all(wins(case.game, end) for end in endings(case.game, state, case.seat))


@cache
def best_score(game, state):
    return max(end.scores[state.turn] - state.scores[state.turn] for end in endings(game, state, state.turn))


def risk(case, state):
    """The rival's winning faces once the turn is ended most safely, or 7 if they need no roll."""
    game = case.game
    every = (
        0 if end.ended else 7 if wins(game, end) else winning_rolls(game, end)
        for end in endings(game, state, case.seat)
    )
    least = 7
    for each in every:
        if not (least := min(least, each)):
            break
    return least


def risks(case, kind):
    return [risk(case, case.play(case.state, move)) for move in case.legal(kind)]


def safe_faces(case):
    return sum(not risk(case, case.play(case.state, Roll(), face)) for face in FACES)


def swapped(state):
    return replace(state, turn=1 - state.turn)


def can_threaten(case, state):
    after = (case.play(state, move) for move in case.legal(Push, state))
    return any(wins(case.game, swapped(each)) and not risk(case, each) for each in after)


def is_exposed(case, corner):
    """By every first roll with a crossing in it, and either choice of the chase."""
    start = case.play(case.state, corner)
    for face in FACES:
        rolled = replace(case.play(start, Roll()), tree=Die(16, face), chase=Die(17, FACES[-1]))
        if any(risk(case, case.play(rolled, Chase(die))) for die in (16, 17)):
            return True
    return False


def steps_apart(state):
    (x, y), (a, b) = state.tokens
    return abs(x - a) + abs(y - b)


def replies(case):
    return [best_score(case.game, case.play(case.state, move)) for move in case.legal()]


def gained(case, seat):
    """By the last move of the line."""
    return case.end.scores[seat] - case.sketch.befores[-1].scores[seat]


claims(r"Wins: it catches the other token")(lambda c: c.game.outcome(c.after).winners == (c.seat,))
claims(r"Wins: a strand of # dice comes out on top at two sides")(
    lambda c, n: c.shows_a_win_for(c.seat) and len(winning_strand(c.after.grid.board).cells) == n
)
claims(r"The (?:two )?extra \w+ must be rolled first")(lambda c: c.legal() == [Roll()])
claims(r"A roll gives up a win that you already have")(lambda c: wins(c.game, c.state))
claims(r"You cannot win without a roll")(lambda c: not wins(c.game, c.state))
claims(r"With one, # faces? in 6 wins? this turn|You cannot win without a roll, and after one you can, .*")(
    lambda c, n: winning_rolls(c.game, c.state) == (n or 6) and c.shows_a_win_for(c.seat)
)
claims(r"No face wins this turn")(lambda c: not wins(c.game, c.state) and not winning_rolls(c.game, c.state))
claims(r"Without a roll, every push lets your rival win")(lambda c: all_lose(c, c.state))
claims(r"Without a roll, every push gives your rival a chance to win")(lambda c: risk(c, c.state))
claims(r"With one, # faces? in 6 (?:is|are) safe|No face is quite safe either")(
    lambda c, n: safe_faces(c) == (n or 0)
)
claims(r"A roll may bring a better attack, and (?:every face|# faces? in 6) ha\w+ a safe push")(
    lambda c, n: safe_faces(c) == (6 if n is None else n)
)
claims(r"Yours cannot safely set up a win for your next, but # faces? in 6 can")(
    lambda c, n: (
        not can_threaten(c, c.state)
        and sum(can_threaten(c, c.play(c.state, Roll(), face)) for face in FACES) == n
    )
)
claims(r"A roll makes the tree the chase, which gives both tokens # steps? in place of #")(
    lambda c, *n: n == (c.after.steps, c.state.steps)
)
claims(
    r"Your rival can win after this, with no roll|Your rival can then catch you, with no roll"
    r"|Wherever you run after this, .*|Your rival has a winning push with .*"
)(lambda c: all_lose(c, c.after) and c.shows_a_win_for(1 - c.seat))
claims(r".*our rival(?: can then .* by rolling,|'s first push wins) on # faces? in 6")(
    lambda c, n: risk(c, c.after) == n and c.shows_a_win_for(1 - c.seat)
)
claims(
    r"Leaves your rival no way to win next turn|Your rival cannot catch you next turn, whatever is rolled"
    r"|An end-cap falls out, .*|Your rival has no winning push with .*|Finishes the tangle so that no face .*"
)(lambda c: not risk(c, c.after))
claims(r"You can then run to a die where your rival cannot catch you")(
    lambda c: isinstance(c.line[1].move, Step) and not risk(c, c.end)
)
claims(r"Spoils your rival's winning push, and leaves them no other")(
    lambda c: wins(c.game, swapped(c.state)) and not risk(c, c.after)
)
claims(r"Threatens a win with the die that falls out, and leaves your rival none")(
    lambda c: c.shows_a_win_for(c.seat) and not risk(c, c.after)
)
claims(r"Of your # pushes, # would give them a chance")(
    lambda c, *n: n == (len(c.legal(Push)), sum(map(bool, risks(c, Push))))
)
claims(r"No (?:push|die in reach) is safer")(
    lambda c: min(6, risk(c, c.after)) == min(6, *risks(c, type(c.move)))
)
claims(r"Every die in reach is as safe just now|The other faces are as safe")(
    lambda c: not any(risks(c, type(c.move)))
)
claims(r"Every push is as safe just now")(
    lambda c: not any(replies(c) if c.game.info.id == "osbox" else risks(c, Push))
)
claims(r"With an? ([a-z -]+) they would")(
    lambda c, name: any(
        risk(c, c.play(c.state, each))
        for each in c.legal(StepUp)
        if str(face_name(FACE_OF[each.glyph])) == name
    )
)
claims(r"On # other \w+ in reach they could")(lambda c, n: sum(map(bool, risks(c, Step))) == n)
claims(r"It also closes in on them, for a catch of your own")(
    lambda c: steps_apart(c.after) < steps_apart(c.state)
)
claims(r"Opens a path of # steps? to the other token, so you can catch it this turn")(
    lambda c, n: c.shows_a_win_for(c.seat) and len(c.after.reach[c.line[-1].move.cell]) == n
)
claims(r"(You push|Your rival pushes) first, so you want a tangle that .*")(
    lambda c, who: (who == "You push") == (c.seat == c.game.first)
)
claims(r"The longest strand then runs over # \w+, and a win needs 4")(
    lambda c, n: max(len(each.cells) for each in strands(c.after.grid.board)) == n
)
claims(r"No die can be placed without making a winning strand")(lambda c: c.legal() == c.legal(Reroll))
claims(r"From this corner you (could|cannot) be caught at once, .*")(
    lambda c, verb: is_exposed(c, c.move) == (verb == "could")
)
claims(r"From # other corners? you could")(lambda c, n: sum(is_exposed(c, each) for each in c.legal()) == n)
claims(r"As the chase, the ([a-z -]+) gives # steps?")(
    lambda c, name, n: (c.after.chase.number, name_of(c.after.chase), c.after.steps) == (c.move.die, name, n)
)
claims(r"The other die is more dangerous")(lambda c: risk(c, c.after) < max(risks(c, Chase)))
claims(r"Fills the grid(?:, and ends the game at| while you lead, and so (wins),) # to #")(
    lambda c, won, own, other: (
        c.after.ended.scores == ((own, other), (other, own))[c.seat] and bool(won) == (own > other)
    )
)
claims(r"Scores # points, and leaves your rival (?:no loop|a loop for #)")(
    lambda c, n, reply: (
        (n, reply or 0) == (c.after.scores[c.seat] - c.state.scores[c.seat], best_score(c.game, c.after))
        and gained(c, 1 - c.seat if reply else c.seat) == (reply or n)
    )
)
claims(r"Leaves your rival a loop for # points")(
    lambda c, n: best_score(c.game, c.after) == n == c.end.scores[1 - c.seat] - c.state.scores[1 - c.seat]
)
claims(r"Leaves your rival no loop to close")(lambda c: not best_score(c.game, c.after))
claims(r"Spoils your rival's loop of # points, and leaves them no other")(
    lambda c, n: (best_score(c.game, swapped(c.state)), best_score(c.game, c.after)) == (n, 0)
)
claims(r"It sets up a loop of # points for you")(
    lambda c, n: best_score(c.game, swapped(c.after)) == n == gained(c, c.seat)
)
claims(r"If they take it, you can score # points")(lambda c, n: len(c.line) == 3 and gained(c, c.seat) == n)
claims(r"(No|Another) push leaves them less.*")(
    lambda c, word: (min(replies(c)) == best_score(c.game, c.after)) == (word == "No")
)
claims(r"Of your # pushes, # would leave them one")(
    lambda c, *n: n == (len(c.legal()), sum(map(bool, replies(c))))
)


@claims(r"No choice is safer")
def _(case):
    if isinstance(case.move, Corner):
        return len({is_exposed(case, each) for each in case.legal()}) == 1
    return len({min(6, each) for each in risks(case, Chase)}) == 1


# Snakes


def facing(snake):
    return {1: "forward", 0: "sideways", -1: "backward"}[snake.ahead[0] - snake.body[-1][0][0]]


def rolling_alone(case, face):
    """The field after this seat alone rolls again, and every die shows one face."""
    snakes = [replace(each, status=Status.PASSED) for each in case.state.snakes]
    snakes[case.seat] = case.state.snakes[case.seat]
    return case.play(replace(case.state, snakes=tuple(snakes)), RollAgain(), face)


def bite_chance(case):
    fields = [rolling_alone(case, face) for face in FACES]
    growing = sum(any(FACE_OF[m.glyph] in BODY_FACES for m in case.legal(Place, each)) for each in fields)
    return (1 - growing / 6) ** len(fields[0].snakes[case.seat].hand)


def as_percent(chance):
    return "under 1%" if 0 < chance < 0.01 else "over 99%" if 0.99 < chance < 1 else f"{round(100 * chance)}%"


def grown(case):
    """The snake after each chain or corner that could still be placed."""
    moves = (move for move in case.legal(Place) if FACE_OF[move.glyph] in BODY_FACES)
    return [case.play(case.state, move).snakes[case.seat] for move in moves]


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
claims(r"(?:Gains a row, to #|Takes your snake to # rows?)")(
    lambda c, gain, n: snake(c).distance == (n if gain is None else gain)
)
claims(r"The snake then faces (\w+), .*|Turns the snake forward, so that its next die gains a row")(
    lambda c, way: facing(snake(c)) == (way or "forward")
)
claims(r"You must place a die, and none gains a row")(
    lambda c: c.legal() == c.legal(Place) and facing(c.state.snakes[c.seat]) != "forward"
)
claims(r"Starts a run of # dice that takes your snake from # to # rows?")(
    lambda c, *n: n == (len(c.line), c.state.snakes[c.seat].distance, c.end.snakes[c.seat].distance)
)
claims(r"Only an end-cap is left to place, and it would stop your snake for good")(lambda c: not grown(c))
claims(r"Another die would lose a row, since the snake faces backward")(
    lambda c: facing(snake(c)) == "backward"
)
claims(r"Keeps the snake facing forward, where any of your dice would turn it aside")(
    lambda c: facing(snake(c)) == "forward" and "forward" not in map(facing, grown(c))
)
claims(r"Keeps # \w+ to roll, with the risk of a bite at (.*)")(
    lambda c, *n: n == (len(snake(c).hand), as_percent(bite_chance(c)))
)
claims(r"Placing one more makes it (.*)")(
    lambda c, risk: risk == as_percent(min(c.game.bite_chance(each, c.seat) for each in grown(c)))
)
claims(r"Keeps # \w+ in hand, since placing more would gain too little")(lambda c, n: len(snake(c).hand) == n)
claims(r"Takes your snake to # rows?, but leaves no face that would fit in front of it")(
    lambda c, n: snake(c).distance == n and not any(c.game.fits(snake(c), c.seat, face) for face in Face)
)
claims(r"None of your dice can be placed")(lambda c: not c.legal(Place))
claims(r"A cap would stop the snake for good, and the bite takes # \w+")(
    lambda c, n: c.legal(Place) and bitten_off(c, c.state) == n
)
claims(r"Makes # rows? safe")(lambda c, n: snake(c).distance == n)
claims(r"On another roll the risk of a bite is (.*), and it would take # \w+")(
    lambda c, *n: n == (as_percent(bite_chance(c)), bitten_off(c, rolling_alone(c, FACES[-1])))
)
claims(r"Rolling # \w+ grows the snake (.*) of the time")(
    lambda c, *n: n == (len(rolling_alone(c, 0).snakes[c.seat].hand), as_percent(1 - bite_chance(c)))
)
claims(r"Otherwise a bite takes # \w+")(lambda c, n: bitten_off(c, rolling_alone(c, FACES[-1])) == n)
claims(r"To stop now would lose to a rival's # rows?")(
    lambda c, n: (
        c.state.round == 6
        and c.state.snakes[c.seat].distance < n <= max(each.distance for each in c.state.snakes)
    )
)


# Distance and Minarets


def farthest(case, move):
    after = case.play(case.state, move)
    ends = (
        [case.play(after, each) for each in case.legal(state=after)] if isinstance(move, Place) else [after]
    )
    return max(each.scores[case.seat] for each in ends)


def every_score(case):
    return [farthest(case, move) for move in case.legal()]


def building_scores(case):
    """Before and after."""
    return [score_buildings(city.buildings)[case.move.building] for city in (case.state, case.after)]


def standing(case, state):
    return case.game.round_outcome(state).scores[case.seat]


claims(r"No child of yours could travel over this die, wherever it may go")(lambda c: not c.legal(Place))
claims(r"The first game is over, and the totals of both games decide")(lambda c: len(c.after.earlier) == 1)
claims(r"Opens a journey that (?:takes your score from # to|keeps your score at) #")(
    lambda c, was, now: (now if was is None else was, now) == (c.state.scores[c.seat], c.end.scores[c.seat])
)
claims(r"(?:Takes your score from # to|Keeps your score at) #")(
    lambda c, was, now: (now if was is None else was, now) == (c.state.scores[c.seat], c.after.scores[c.seat])
)
claims(r"You have no other choice")(lambda c: len({move.cell for move in c.legal()}) == 1)
claims(r"A child must move, and no journey scores more")(lambda c: len(set(every_score(c))) == 1)
claims(r"No move scores more, and some score only #")(
    lambda c, n: (min(every_score(c)), max(every_score(c))) == (n, farthest(c, c.move))
)
claims(
    r"Another move scores #(?: now)?, but (?:next turn it|gives the next|this one looks safer|only the).*"
)(lambda c, n: max(every_score(c)) == n > farthest(c, c.move))
claims(r"The die is a short cut for the best rival, who scores # in place of #")(
    lambda c, now, was: max(score for at, score in enumerate(c.after.scores) if at != c.seat) == now < was
)
claims(r"No die that you may take fits either of your buildings")(lambda c: c.legal() == c.legal(Reroll))
claims(r"The round is over, and nobody has won the game yet")(
    lambda c: c.state.round_over and not c.game.outcome(c.state)
)


claims(r"This building stays at #")(lambda c, n: [each.points for each in building_scores(c)] == [n, n])
claims(r"It is your weaker building, so your score rises to #")(
    lambda c, n: standing(c, c.state) == building_scores(c)[0].points and standing(c, c.after) == n
)
claims(r"You score your weaker building, so raise the other one next")(
    lambda c: standing(c, c.after) < building_scores(c)[1].points
)
claims(r"Your score is your other building's #, and this one breaks ties")(
    lambda c, n: standing(c, c.after) == n < building_scores(c)[1].points
)
claims(r"No move gives you a score above #|Another move would score # now, but this one looks .*")(
    lambda c, own, other: (
        max(standing(c, c.play(c.state, each)) for each in c.legal()) == (other if own is None else own)
        and (own is None or standing(c, c.after) == own)
    )
)
claims(r"The next to play shares it, and can then add # points?")(
    lambda c, n: score_buildings(c.end.buildings)[c.move.building].points == building_scores(c)[1].points + n
)


@claims(r"It takes a bonus from a rival's building, which loses # points")
def _(case, loss):
    was, now = (score_buildings(city.buildings) for city in (case.state, case.after))
    others = set(range(case.game.players)) - set(case.game.buildings_of(case.seat))
    return any(was[each].points - now[each].points == loss for each in others)


@claims(r"This building gets (.*)")
def _(case, parts):
    was, now = building_scores(case)
    changes = {
        "tallest": now.tallest_bonus - was.tallest_bonus,
        "widest": now.widest_bonus - was.widest_bonus,
        "minaret": now.minaret_points - was.minaret_points,
        "foundation": len(now.foundations) - len(was.foundations),
        "paths": len(was.unfinished) - len(now.unfinished),
    }
    said = {part: int(number) for number, part in re.findall(r"([-+]\d+) \w+ \w+ (\w+)", parts)}
    return (
        said == {part: change for part, change in changes.items() if change}
        and sum(said.values()) == now.points - was.points
    )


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
    state = replace(osbox.state, grid=grid("...╮ ...╵ .... ...."))
    yield osbox.game, state, 0, Push(Side.E, 0, "╶")
    basic = new_match("yarn", 2)
    for rows, held in (("╷╵┼ ╷│╷ ╭│╴", "│┘"), ("─┼│ ╵─╵ ╶╶│", "╵┼")):
        yield basic.game, replace(basic.state, grid=grid(rows), hands=dice(held)), 0, Roll()
    woods = new_match("coillte", 2)
    state = replace(woods.state, grid=grid("└│┴┐ ╷│├┼ ┼╮┤┤ ╮╴╵╶"))
    yield from ((woods.game, state, 1, move) for move in woods.game.moves(state, 1))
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


HINTED = [game_id for game_id, spec in GAMES.items() if spec.card.has_computers and not spec.info.timed]


@pytest.mark.parametrize("game_id", HINTED)
@pytest.mark.slow
def test_every_kind_of_move_has_a_short_true_reason_and_a_line_that_can_be_played(game_id):
    for case in cases(game_id):
        assert 10 < len(case.why) <= 165, case.why
        assert not case.line or (case.sketch.line == case.line and case.line[0][:2] == (case.seat, case.move))
        assert not case.false_sentences(), (case.why, case.move, case.state)
    assert {type(case.move) for case in cases(game_id)} == set(GAMES[game_id].rules.move_kinds) - {
        Resign,
        AgreeDraw,
    }


def last_dice(rows, hand):
    """In Kells, with the pool empty."""
    match = new_match("kells", 1)
    return match.game, replace(match.state, pool=(), hands=(dice(hand),), page=page(board(rows))), 0


def test_a_reroll_that_passes_up_the_closing_end_cap_says_what_it_could_gain():
    case = Case(*last_dice("╭┬┬╮ ├┼┼┤ ├┼┼┤ ╰┴┴┤", "╵┼"), Reroll(101))
    assert case.why == (
        "You can already close every end, for 12 points. "
        "Rerolling the crossing scores more on 2 faces in 6. No face scores less."
    )
    assert (len(case.end.page.board), case.end.page.board.score) == (18, 13)


def test_the_first_die_of_a_building_says_where_its_points_come_from():
    match = new_match("minarets", 3)
    minaret = next(move for move in match.game.moves(match.state, 0) if move.glyph == "╷")
    assert Case(match.game, match.state, 0, minaret).why == (
        "This building gets +5 as the tallest, +2 as the widest and +1 for a foundation. "
        "You score your weaker building, so raise the other one next."
    )


@pytest.mark.parametrize("set_up", [("kells", 1), ("snakes", 3), ("minarets", 3)], ids=str)
def test_a_hint_is_hards_move_with_its_reason(set_up):
    match = open_choice(set_up)
    seat, move = choice("hard", match, seed=5)
    strategy = GAMES[set_up[0]].strategy
    why, line = strategy.reason(match.game, match.state, seat, move)
    assert strategy.hint(SeatView(match.game, match.state, seat, 5)) == (move, why, False, line)
