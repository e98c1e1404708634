"""What holds for every game, at every number of players and with every option."""

import random
from dataclasses import fields, replace
from enum import Enum

import pytest

from knotdice.core.errors import SetupError
from knotdice.core.faces import GLYPHS, SIDES, Side
from knotdice.engine.chance import Draws, seeded
from knotdice.engine.match import IllegalMoveError
from knotdice.engine.moves import NextRound, read_move
from knotdice.engine.record import write_record
from knotdice.games.illumination.rules import Discard
from knotdice.games.registry import GAMES, find_game, read_match
from knotdice.games.story.rules import Conclude
from tests.helpers import ScriptedMatch, win_round

RESIGN_AFTER = 120
MOVE_LIMIT = 2000


def set_ups():
    for game_id, spec in GAMES.items():
        for players in spec.info.players:
            single = [(str(option.variants(players)[0]),) for option in spec.info.options]
            every = tuple(each for (each,) in single)
            for options in dict.fromkeys([(), *single, every]):
                name, is_slow = "-".join([game_id, str(players), *options]), options not in ((), every)
                yield pytest.param(game_id, players, options, id=name, marks=[pytest.mark.slow] * is_slow)


def altered(move, rng):
    """The move with one of its fields changed a little."""
    if not fields(move):
        return move
    name = rng.choice(fields(move)).name
    value = getattr(move, name)
    if isinstance(value, tuple):
        value = tuple(each + rng.randint(-1, 1) for each in value)
    elif isinstance(value, str | Side):
        value = rng.choice(GLYPHS if isinstance(value, str) else SIDES)
    else:
        value += rng.choice((-1, 1, 40))
    return replace(move, **{name: value})


def numbers(game, state):
    return sorted(die.number for die in game.dice(state))


def examine(table, time, rng, seen):
    """Try every listed move, and a sample of others, for every seat."""
    game, state, length = table.game, table.game.at_time(table.state, time), len(table.log)
    before, active = table.state, game.active(state)
    for seat in range(-1, game.players + 1):
        listed = game.moves(state, seat)
        legal = {*listed, *game.concessions(state, seat)}
        assert len(set(listed)) == len(listed)
        assert bool(listed) == (seat in active) or (game.info.timed and not listed)
        for move in legal:
            assert game.refusal(state, seat, move) is None, move
            after = game.apply(state, seat, move, Draws(seeded(0), 0))
            assert numbers(game, after) == list(range(game.dice_count)), move
        some = rng.sample(listed, min(len(listed), 10))
        assert [read_move(str(move), game.move_kinds) for move in some] == some
        seen.update({type(move): move for move in listed})
        for move in [*seen.values(), *(altered(move, rng) for move in some * 2)]:
            if move not in legal:
                with pytest.raises(IllegalMoveError, match=r"\w.*\.$"):
                    table.play(seat, move, time)
    assert table.state is before and len(table.log) == length


def pick(moves, rng):
    """A random move, but not one that cuts the game short while there is another."""
    return rng.choice([move for move in moves if not isinstance(move, Discard | Conclude)] or moves)


@pytest.mark.parametrize(("game_id", "players", "options"), list(set_ups()))
def test_a_whole_game(game_id, players, options):
    rng = random.Random(f"{game_id} {players} {options}")
    table = ScriptedMatch(game_id, players, *options, first=rng.randrange(players), seed=rng.randrange(1000))
    game, time = table.game, 0
    seen = {NextRound: NextRound(), Conclude: Conclude(17, (0, 0), "┼")}
    examined = {0, 2} if game.info.timed else {0, 1, 2, *rng.sample(range(3, 40), 4), *range(40, 400, 37)}
    for step in range(MOVE_LIMIT):
        if table.outcome:
            break
        if game.info.timed:
            time = table.time + rng.randrange(500)
        if step in examined:
            examine(table, time, rng, seen)
        seat, state = rng.choice(table.active), game.at_time(table.state, time)
        if game.info.timed and step > 8:
            win_round(table, seat)
        elif step >= RESIGN_AFTER and game.concessions(state, seat):
            table.play(seat, rng.choice(game.concessions(state, seat)))
        elif moves := game.moves(state, seat):
            table.play(seat, pick(moves, rng), time)
        assert numbers(game, table.state) == list(range(game.dice_count))
        assert table.state in {replace(table.state)}

    outcome = table.outcome
    assert isinstance(outcome.reason, Enum)
    assert len(outcome.scores) == players and set(outcome.winners) <= set(range(players))
    assert str(table.ending).endswith(".") and not table.active
    examine(table, table.time, rng, seen)
    replayed = read_match(write_record(table))
    assert (replayed.state, replayed.outcome) == (table.state, outcome)
    assert write_record(replayed) == write_record(table)


def test_the_games_and_their_players_and_options():
    kells = ((1, 2, 3, 4), ["advanced", "sets=2"])
    assert [
        (game_id, spec.info.players, [option.usage for option in spec.info.options])
        for game_id, spec in GAMES.items()
    ] == [
        ("kells", *kells),
        ("book", *kells),
        ("abbey", *kells),
        (
            "fast",
            (2, 3, 4, 5, 6),
            ["keep-rolling", "level=SEAT", "shapes", "one-loop", "slow", "handicap=SEAT:KNOTS"],
        ),
        ("fast-too", (3, 4), ["slow", "handicap=SEAT:KNOTS"]),
        ("yarn", (2,), ["advanced", "fair-start"]),
        ("osbox", (2,), ["any-side", "crossings"]),
        ("coillte", (2,), []),
        ("snakes", (2, 3, 4), []),
        ("story", (2, 3, 4), []),
        ("distance", (2, 4), ["pleasing", "sets=2"]),
        ("minarets", (3, 4), ["rounds", "sets=2"]),
    ]


@pytest.mark.parametrize(
    ("game_id", "players", "dice"),
    [
        ("kells", 3, 18),
        ("kells", 4, 36),
        ("fast", 3, 36),
        ("fast", 5, 54),
        ("snakes", 3, 36),
        ("story", 4, 18),
    ],
)
def test_more_players_bring_in_more_sets(game_id, players, dice):
    assert GAMES[game_id].rules(players).dice_count == dice


@pytest.mark.parametrize(
    ("game_id", "arguments", "cause"),
    [
        ("chess", [2], "no game 'chess'"),
        ("distance", [3], "for 2 or 4 players, not 3"),
        ("snakes", [2, ["sets=2"]], "no option 'sets=2'"),
        ("kells", [4, ["sets=1"]], "no option 'sets=1'"),
        ("fast", [2, ["level=3"]], "no option 'level=3'"),
        ("kells", [2, [], 2], "one of the 2 seats"),
    ],
)
def test_an_impossible_set_up_is_refused(game_id, arguments, cause):
    with pytest.raises(SetupError, match=cause):
        find_game(game_id).rules.read(*arguments)


def test_a_game_refuses_another_games_kind_of_placement():
    table = ScriptedMatch("kells", 1, rolls="┼").do("draw")
    table.refuses(Conclude(table.state.hands[0][0].number, (0, 0), "┼"), "no such move")


@pytest.mark.parametrize("game_id", GAMES)
def test_each_kind_of_move_has_a_verb_of_its_own_written_down(game_id):
    verbs = [vars(kind)["verb"] for kind in GAMES[game_id].rules.move_kinds]
    assert len(set(verbs)) == len(verbs)
