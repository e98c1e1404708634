"""Positions from seeded games, for the tests of the computer players."""

from functools import cache

from knotdice.bots.questions import SeatView
from knotdice.engine.match import Match, Player
from knotdice.games.registry import GAMES

# Each game of turns with its fewest players, and then those that play differently with an option.
SET_UPS = [
    *((game_id, spec.info.players[0]) for game_id, spec in GAMES.items() if not spec.info.timed),
    ("kells", 3, "advanced"),
    ("book", 2),
    ("yarn", 2, "advanced"),
    ("snakes", 3),
    ("minarets", 3, "rounds"),
]


def new_match(game, players, *options, seed=1):
    return Match(GAMES[game].rules.read(players, options), [Player("Bot")] * players, seed)


def choose(kind, game, state, seat=0, seed=1):
    return GAMES[game.info.id].strategy.choose(kind, SeatView(game, state, seat, seed))


def choice(kind, match, seed=1):
    seat = min(match.game.active(match.state))
    return seat, choose(kind, match.game, match.game.seen_by(match.state, seat), seat, seed)


def advanced(match, kind, moves):
    while len(match.log) < moves and not match.outcome:
        match.play(*choice(kind, match))
    return match


@cache
def turns(set_up, kind="easy", seed=1, moves=120):
    """The game, and each state with the seat and the move that was made in it."""
    match = advanced(new_match(*set_up, seed=seed), kind, moves)
    states = [match.first_state, *(event.state for event in match.log)]
    return match.game, [(state, each.seat, each.move) for state, each in zip(states, match.log, strict=False)]


def open_choice(set_up):
    """A match a few moves in, where the mover has something to decide."""
    match = advanced(new_match(*set_up), "easy", 3)
    while len(match.game.moves(match.state, min(match.game.active(match.state)))) < 2:
        match.play(*choice("easy", match))
    return match
