"""A hint is said only of the move on show, owns up to a lost game, and is never called a mistake."""

import json
from pathlib import Path

import pytest
from benchmarks import reviews

from knotdice.bots.luck import EVERY_FACE, every_future
from knotdice.bots.questions import PastMove, SeatView
from knotdice.bots.review import Contrast, Mistake, MoveFact, contrast
from knotdice.cli import main
from knotdice.engine.help import Help
from knotdice.engine.match import HUMAN, Player
from knotdice.engine.moves import read_move
from knotdice.engine.record import write_record
from knotdice.games.coillte.rules import CoilltePhase
from knotdice.games.minarets.rules import AddToBuilding
from knotdice.games.registry import GAMES, read_match
from knotdice.store.files import load
from knotdice.table.review.game_review import GameReview
from tests.bots.positions import new_match, turns
from tests.games.test_hints import endings, winning_rolls, wins
from tests.people import KeysPerson, begin
from tests.table.review.test_review import account_of, finished, reviewed

INPUTS = Path(__file__).parents[2] / "inputs"
THROWS_THE_WIN = AddToBuilding(7, 0, (-4, 0), "─")
EVERY_REVIEWED = [pytest.param(each, marks=pytest.mark.slow) for each in reviews.REVIEWED]


def hinted(hand):
    hand.settle()
    hand.key("q")
    hand.until(lambda: "Hint:" in hand.words())
    return hand.scene.suggested


def with_people(match):
    match.players = tuple(Player.unnamed(HUMAN, seat) for seat in range(len(match.players)))
    return match


@pytest.mark.slow
@pytest.mark.parametrize("game_id", reviews.REVIEWED)
def test_a_hint_goes_when_another_move_is_aimed_and_comes_back_when_asked(hand, game_id):
    scene, changes = begin(hand, game_id, seed=2), 0
    while changes < 3:
        move = hinted(hand)
        for key in ("tab", "left", "up", "r"):
            shown = [tool.selection for tool in scene.presenter.tools]
            hand.key(key)
            if shown != [tool.selection for tool in scene.presenter.tools]:
                changes += 1
                assert "Hint:" not in hand.words() and "Thinking" not in hand.words()
                assert scene.suggested is None and hinted(hand) == move
            if scene.match.log and scene.match.log[-1].move.verb == "pass":
                return
        scene.play(scene.seat, move)
        hand.app.director.refresh()
        assert "Hint:" not in hand.words()


@pytest.mark.parametrize("game_id", ["kells", "snakes", "distance"])
def test_only_a_roll_is_said_to_be_rolling(hand, game_id):
    scene = begin(hand, game_id, seed=2)
    hand.key("space")
    assert "Rolling…" in hand.words()
    KeysPerson(hand).make(hinted(hand))
    hand.settle()
    hand.key("u")
    assert scene.awaits_stage and "Rolling…" not in hand.words()


def test_a_pointer_that_crosses_other_spaces_finds_the_hint_again_at_its_own(hand):
    scene = begin(hand, "minarets")
    move, placing = hinted(hand), scene.presenter.placing
    spot, glyph = placing.spot, placing.glyph
    hand.key("r")
    for each in (next(other for other in placing.spots if other != spot), spot):
        hand.point_at(placing.boards()[each.board][0].at(*each.cell, 0.5))
        assert ("Hint: play this" in hand.words()) == (each == spot)
    assert (placing.glyph, placing.aimed) == (glyph, move)


def test_a_warning_shows_over_a_cap_that_is_aimed_after_a_hint(hand):
    scene = begin(hand, "snakes", seed=next(seed for seed in range(50) if cap_is_on_offer(seed)))
    hand.key("space")
    KeysPerson(hand).make(hinted(hand))
    hinted(hand)
    cap = next(filter(scene.match.game.is_cap, scene.moves()))
    KeysPerson(hand).pick(cap.die)
    assert "An end-cap stops your snake" in hand.words() and "Hint:" not in hand.words()


def cap_is_on_offer(seed):
    match = new_match("snakes", 2, seed=seed)
    for _ in range(2):
        match.play(0, GAMES["snakes"].strategy.choose("hard", SeatView.of(match, 0)))
    return any(map(match.game.is_cap, match.game.moves(match.state, 0)))


def every_move_loses(game, state, seat):
    """In a duel of sudden wins, by playing out every roll and every end to the turn."""
    futures = (every_future(game, state, seat, move, EVERY_FACE) for move in game.moves(state, seat))
    ends = (end for each in futures for after, _ in each for end in endings(game, after, seat))
    return all(not end.ended and (wins(game, end) or winning_rolls(game, end) == 6) for end in ends)


@pytest.mark.slow
@pytest.mark.parametrize("game_id", ["coillte", "yarn"])
def test_a_hint_says_that_every_move_loses_just_when_it_does_and_never_offers_a_loss(game_id):
    lost = 0
    for seed in range(25):
        game, made = turns((game_id, 2), "random" if seed % 2 else "easy", seed)
        for state, seat, _ in made[-5:]:
            hint = GAMES[game_id].strategy.hint(SeatView(game, state, seat, seed))
            assert hint.is_lost == every_move_loses(game, state, seat)
            assert hint.is_lost or "rival can win after this" not in str(hint.why)
            lost += hint.is_lost
    assert lost or game_id == "yarn"


def walked_into_a_capture():
    for seed in range(50):
        match = new_match("coillte", 2, seed=seed)
        for state, seat, move in turns(("coillte", 2), "random", seed)[1]:
            if state.phase is CoilltePhase.STEP and every_move_loses(match.game, state, seat):
                return with_people(match)
            match.play(seat, move)
    raise AssertionError("nobody did")


def test_where_every_move_loses_the_hint_says_so_and_offers_the_undo(hand):
    match = walked_into_a_capture()
    hand.router.play(match)
    hinted(hand)
    assert "Hint: every move loses, against the best play. Undo takes back the last move." in hand.words()
    assert [action.id for action in hand.scene.actions() if action.primary] == ["undo"]
    moves = len(match.log)
    hand.key("u")
    assert len(match.log) == moves - 1 and "Hint:" not in hand.words()


def test_a_game_of_kells_that_cannot_be_won_says_so_and_offers_no_undo_past_a_roll(hand):
    whole = next(
        match
        for match in (finished("kells", ["easy"], seed) for seed in range(20))
        if match.outcome.reason.name == "OUT_OF_DICE" and match.log[-2].rolled
    )
    whole.change_help(0, Help.LEARNER)
    hand.router.play(whole.until(len(whole.log) - 1))
    hinted(hand)
    assert "no move can win now, whatever is rolled. This is the best" in hand.words()
    assert "no win In reach" in hand.words()


@pytest.mark.parametrize("name", ["hinted-osbox", "hinted-kells"])
def test_a_hint_that_a_release_called_a_mistake_is_none(name):
    match = load(INPUTS / f"{name}.json", read_match)
    assert GAMES[match.game.info.id].strategy.examine(PastMove.of(match, 21)).mistake is None


@pytest.mark.parametrize("game_id", EVERY_REVIEWED)
def test_the_command_finds_no_mistake_in_a_game_of_hints_and_many_in_one_at_random(game_id, tmp_path, capsys):
    def mistakes(player, seed):
        match, seat = reviews.played_by(game_id, player, seed)
        (tmp_path / "game.json").write_text(write_record(with_people(match)), encoding="utf-8")
        assert main(["review", str(tmp_path / "game.json"), "--json"]) == 0
        found = json.loads(capsys.readouterr().out)["mistakes"]
        for each in found:
            before = match.until(each["move"] - 1)
            hint = GAMES[game_id].strategy.hint(SeatView.of(before, seat))
            assert each["seat"] == seat and each["cost"] > 0
            assert read_move(each["better"], match.game.move_kinds) == hint.move
        return found

    assert mistakes("hard", 1) == []
    assert mistakes("random", 1) or mistakes("random", 2)


@pytest.mark.slow
def test_hard_makes_no_mistake_in_a_simulation_either():
    matches = []
    GAMES["minarets"].simulate(["hard"] * 3, 1, 5, each_game=lambda number, match: matches.append(match))
    assert not account_of(matches[0]).mistakes


@pytest.mark.slow
def test_hints_from_before_a_game_was_played_on_with_new_dice_are_no_mistakes_either():
    whole, _ = reviews.played_by("minarets", "hard", 3)
    fork = read_match(write_record(whole.with_new_dice(99, whole.players)))
    assert not account_of(fork).mistakes


@pytest.mark.parametrize("game_id", EVERY_REVIEWED)
def test_a_planted_blunder_is_found(game_id):
    found = next(filter(None, (reviews.planted(game_id, seed) for seed in range(1, 9))))
    assert all(found)


@pytest.mark.slow
def test_minarets_faults_a_seat_that_plays_the_first_legal_move():
    assert all(reviews.charged("minarets", "first legal move", seed) >= 2 for seed in range(3))


@pytest.mark.parametrize(
    ("gain", "cost", "reckoning"),
    [
        (2, 4, " That is 2 points now, and about 4 with what follows."),
        (4, 4, ""),
        (None, 1, " In all, that is worth about 1 point."),
    ],
)
def test_a_reason_accounts_for_the_whole_cost(gain, cost, reckoning):
    account = GameReview(finished("minarets"), GAMES["minarets"].strategy)
    mistake = Mistake(None, cost, 0, Contrast("does this", "does that", gain))
    assert str(account.why_better(mistake)) == f"It does this; the move played does that.{reckoning}"


@pytest.mark.slow
def test_a_move_that_loses_a_sure_win_is_a_mistake_though_it_costs_no_points():
    matches = (reviews.played_by("minarets", "hard", seed)[0].until(15) for seed in range(1, 5))
    match = next(each for each in matches if THROWS_THE_WIN in each.game.moves(each.state, 0))
    match.play(0, THROWS_THE_WIN)
    mistake = GAMES["minarets"].strategy.examine(PastMove.of(match, 15)).mistake
    account = GameReview(match, GAMES["minarets"].strategy)
    assert str(account.cost(mistake)) == "It gave up a sure win." and account.weight(mistake) > 0


def test_scores_are_contrasted_together_so_that_a_gain_which_is_given_back_is_no_reason():
    def push(points, reply):
        return [
            MoveFact("points", points, f"scores {points}", True),
            MoveFact("reply", -reply, f"gives {reply}", True),
            MoveFact("threat", reply, f"threatens {reply}"),
        ]

    better, played, gain, *_ = contrast(push(4, 1), push(0, 0))
    assert (str(better), str(played), gain) == ("scores 4 and gives 1", "scores 0 and gives 0", 3)
    assert contrast(push(4, 5), push(0, 0))[:3] == ("threatens 5", "threatens 0", None)


@pytest.mark.slow
def test_a_reviews_words_go_with_its_ghost(hand):
    hand.router.review(finished("osbox", ["random"] * 2, seed=2))
    reviewed(hand)
    hand.key("q")
    assert "This was better." in hand.words()
    hand.key("s")
    assert not hand.scene.presenter.pushing.aimed and "This was better." not in hand.words()


@pytest.mark.parametrize(
    ("game_id", "moves", "cause"), [("story", None, "has no review"), ("yarn", 3, "not finished")]
)
def test_the_command_refuses_what_has_no_review(game_id, moves, cause, tmp_path, capsys):
    whole = finished(game_id)
    (tmp_path / "game.json").write_text(write_record(whole.until(moves or len(whole.log))), encoding="utf-8")
    assert main(["review", str(tmp_path / "game.json")]) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.slow
def test_the_command_gives_each_mistake_in_words(capsys):
    assert main(["review", str(INPUTS / "minarets-tie.json")]) == 0
    assert (
        "Move 13, Player 1: build 7 0 -2,0 ╶. It cost about 4.5 points.\n  Better: "
        in capsys.readouterr().out
    )
