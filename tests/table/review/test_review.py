"""Where did it turn?"""

import pytest

from knotdice.bots.luck import played
from knotdice.bots.questions import PastMove, SeatView, Strategy
from knotdice.bots.review import Measure, MoveFact, contrast
from knotdice.core.faces import FACE_OF
from knotdice.core.nouns import percent
from knotdice.engine.match import HUMAN, Player
from knotdice.games.duels.rules import Resign
from knotdice.games.duels.threats import can_win, turn_ends
from knotdice.games.kells.reach import in_reach
from knotdice.games.registry import GAMES
from knotdice.jobs.runner import JobRunner
from knotdice.table.review import report
from tests.table.review.sample import sample_match, with_sample

REVIEWED = [game for game, spec in GAMES.items() if spec.strategy.scale]


def finished(game, kinds=None, seed=1, options=()):
    spec = GAMES[game]
    match = spec.new_match(kinds or ["easy"] * spec.info.players[0], seed, options)
    spec.play_out(match)
    match.players = tuple(Player.unnamed(HUMAN, seat) for seat in range(len(match.players)))
    return match


def account_of(match):
    return report.reviewed(match, GAMES[match.game.info.id].strategy)


def reviewed(hand):
    host = hand.scene.host
    hand.until(lambda: host.review.is_whole, 600)
    hand.wait(0.2)
    hand.settle()
    return host


def test_every_game_of_turns_with_a_score_or_a_winner_has_a_review():
    assert set(GAMES) - set(REVIEWED) == {"story", *(game for game, spec in GAMES.items() if spec.info.timed)}


@pytest.mark.parametrize(
    "game",
    [each if each == "coillte" else pytest.param(each, marks=pytest.mark.slow) for each in REVIEWED],
)
def test_each_mark_opens_before_its_move_and_asks_before_it_shows_a_better_one(hand, game):
    match = finished(game, seed=2)
    hand.router.play(match)
    hand.until(lambda: "Where did it turn?" in hand.words())
    hand.click("Where did it turn?")
    assert f"Weighing move 1 of {len(match.log)}" in hand.words()
    host = reviewed(hand)
    account, table = host.review, hand.scene
    assert len(account.findings) == len(match.log) + 1
    costs = sorted(map(account.weight, account.mistakes.values()), reverse=True)
    assert [account.weight(account.mistake(index)) for index in account.costliest] == costs[:3] != []
    for index in account.costliest:
        mistake, event = account.mistake(index), match.log[index]
        assert host.position == index
        assert mistake.better != event.move and mistake.better in match.game.moves(table.state, event.seat)
        assert "Find a better move." in hand.words() and not table.suggested and not table.help.advises
        hand.click("Show me")
        hand.settle()
        assert all(
            str(words) in hand.words()
            for words in (mistake.contrast or ())[:2] or ["Searched a few turns ahead"]
        )
        assert table.suggested == mistake.better
        hand.screenshot()
        hand.key("tab")
        hand.settle()
    hand.key("v")
    assert hand.scene.match is match


def test_the_better_move_is_a_ghost_and_the_game_can_be_played_on_from_there(hand, home):
    with_sample(home)
    hand.router.review(sample_match())
    host = reviewed(hand)
    hand.click("mark 2")
    hand.key("q")
    hand.settle()
    index = host.review.costliest[1]
    assert host.position == index and hand.stage.final.ghosts
    hand.key("end")
    hand.click("mistake 2")
    hand.key("enter")
    assert hand.scene.host.is_real_game and hand.scene.live
    assert hand.scene.match.log == host.whole.log[:index]
    hand.settle()
    assert hand.scene.suggested == host.review.mistake(index).better
    hand.key("escape")
    hand.click("Back to the review")
    assert hand.scene.host is host and host.position == index


def test_playing_on_a_game_between_computers_gives_the_person_the_seat_to_move(hand):
    match = GAMES["yarn"].new_match(["easy", "medium"], 1)
    GAMES["yarn"].play_out(match)
    hand.router.watch(match)
    index = next(at for at, event in enumerate(match.log) if event.seat == 1)
    hand.key(*["right"] * index, "enter")
    assert [player.kind for player in hand.scene.match.players] == ["easy", HUMAN]
    assert "You play for Medium computer." in hand.words()


@pytest.mark.slow
def test_a_move_that_stretches_the_knot_for_nothing_is_marked_though_the_win_is_safe():
    match, strategy = finished("kells", ["easy"] * 2, seed=3), GAMES["kells"].strategy
    wasted = []
    for index, event in enumerate(match.log[20:], 20):
        before = match.log[index - 1].state
        if in_reach(match.game, event.state) < in_reach(match.game, before):
            mistake = strategy.examine(PastMove.of(match, index)).mistake
            if mistake and mistake.points:
                kept = in_reach(match.game, played(match.game, before, event.seat, mistake.better))
                assert (mistake.cost, mistake.points) == (0, kept - in_reach(match.game, event.state))
                wasted.append(index)
    assert wasted


def test_two_moves_are_contrasted_only_where_the_better_one_is_ahead():
    better = [
        MoveFact("ends", -4, "leaves 4"),
        MoveFact("alone", 1, "is alone"),
        MoveFact("side", -3, "makes 3"),
    ]
    worse = [MoveFact("ends", -2, "leaves 2"), MoveFact("side", -5, "makes 5")]
    assert contrast(better, worse)[:3] == ("makes 3", "makes 5", None)
    assert contrast(better, worse[:1]) is None
    assert contrast([MoveFact("ends", None, "rolls")], worse)[:3] == ("rolls", "leaves 2", None)


@pytest.mark.slow
def test_a_missed_win_is_the_costliest_move_and_is_called_one():
    spec = GAMES["yarn"]
    whole = finished("yarn", seed=3)
    match = whole.until(len(whole.log) - 1)
    seat, game = match.state.turn, match.game
    for move in game.moves(match.state, seat):
        trial = match.until(len(match.log))
        trial.play(seat, move)
        if trial.state.turn != seat and not trial.outcome and can_win(game, trial.state):
            break
    index = len(match.log)
    trial.play(1 - seat, spec.strategy.choose("hard", SeatView.of(trial, 1 - seat)))
    account = account_of(trial)
    mistake = account.mistake(index)
    assert account.costliest[0] == index
    assert str(account.cost(mistake)) == "A win was all but sure, with a better move."
    assert list(map(str, mistake.contrast[:2])) == ["wins this turn", "does not win"]
    match.play(seat, mistake.better)
    assert any(end.ended for end in turn_ends(game, match.state, seat))


def test_luck_averages_to_nothing_over_the_faces_of_a_die():
    match, strategy = finished("kells", seed=2), GAMES["kells"].strategy
    index = max(at for at, event in enumerate(match.log[:-6]) if event.rolled)
    lucks = {}
    for way in range(24):
        trial = match.until(index)
        trial.source = lambda count, below, way=way: way % below
        trial.play(0, match.log[index].move)
        face = FACE_OF[trial.state.hands[0][-1].top]
        if face not in lucks:
            lucks[face] = strategy.examine(PastMove.of(trial, index)).luck[0]
    assert len(lucks) == 6 and max(lucks.values()) > 0.005
    assert sum(lucks.values()) == pytest.approx(0, abs=1e-4)


def test_a_resignation_is_no_lapse_and_ends_the_graph_at_the_winners_edge():
    match = GAMES["yarn"].new_match(["easy"] * 2, 1)
    match.play(0, Resign())
    account = account_of(match)
    assert not account.mistakes
    assert account.findings[-1].prospects == (-1, 1)


def test_only_a_certainty_is_printed_as_one():
    chances = (0, 0.004, 0.426, 0.996, 1)
    assert [str(percent(each)) for each in chances] == ["0%", "under 1%", "43%", "over 99%", "100%"]


@pytest.mark.slow
def test_no_chance_is_printed_that_has_not_been_calibrated(hand):
    assert [game for game in REVIEWED if GAMES[game].strategy.scale.measure is Measure.CHANCE] == ["kells"]
    hand.router.review(finished("yarn", seed=3))
    reviewed(hand)
    assert "%" not in hand.words()


@pytest.mark.slow
def test_it_is_worked_out_in_the_background(launch):
    hand, match = launch(jobs=JobRunner()), finished("minarets")
    hand.router.watch(match)
    hand.key("r", "right")
    host = hand.scene.host
    assert not host.review.findings and host.position == 1
    hand.until(lambda: host.review.is_whole, 10**6)
    hand.wait(0.2)
    assert host.position == 1  # Whoever has begun to look is left where they are.


def test_an_unfinished_game_a_story_and_a_game_given_up_at_once_offer_none(hand):
    given_up = GAMES["yarn"].new_match(["easy"] * 2, 1)
    given_up.play(0, Resign())
    for match in (finished("yarn").until(3), finished("story"), given_up):
        hand.router.watch(match)
        assert "Where did it turn?" not in hand.words()


def test_a_fault_in_the_review_is_reported_and_leaves_the_replay(hand, monkeypatch):
    monkeypatch.setattr(Strategy, "examine", lambda *_: 1 / 0)
    hand.router.review(finished("yarn"))
    hand.wait(0.2)
    assert "could not finish its review" in hand.words()
    hand.key("right")
    assert hand.scene.host.position == 1


def test_the_graph_makes_room_for_a_long_name(hand, home):
    with_sample(home)
    hand.router.review(sample_match())
    review = reviewed(hand).review
    review.match.players = (Player("Random computer"), *review.match.players[1:])
    hand.wait(0.2)
    assert "Random computer" in hand.words() and "Random co…" not in hand.words()
