"""Positions from seeded games, for the tests of the computer players."""

from functools import cache

from knotdice.bots.players import make_bot
from knotdice.match.match import Match, Player
from knotdice.rules.registry import GAMES

SET_UPS = [
    ("kells", 1),
    ("kells", 3, "advanced"),
    ("book", 2),
    ("abbey", 1),
    ("yarn", 2),
    ("yarn", 2, "advanced"),
    ("osbox", 2),
    ("coillte", 2),
    ("snakes", 3),
    ("story", 2),
    ("distance", 2),
    ("minarets", 3, "rounds"),
]


def new_match(game, players, *options, seed=1):
    return Match(GAMES[game](players, options), [Player("Bot")] * players, seed)


def choice(kind, match, seed=1):
    seat = min(match.game.active(match.state))
    return seat, make_bot(kind, seed, seat).choose(match.game, match.game.seen_by(match.state, seat), seat)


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
