"""Drilling one's own mistakes, and the reviews that are stored for it."""

import json
import shutil
from datetime import datetime, timedelta

import pytest

from knotdice.bots.questions import Strategy
from knotdice.core.errors import UnreadableError
from knotdice.engine.match import Player
from knotdice.games.registry import GAMES
from knotdice.screens.drill_pause import DrillPause
from knotdice.store import dates
from knotdice.store.keeper import Keeper
from knotdice.store.reviews.deck import CardState, state_after
from knotdice.store.reviews.format import DrillTry, read_review, write_review
from knotdice.store.reviews.store import ReviewStore, fingerprint_of
from knotdice.store.saves import SaveSlot
from tests.table.review.sample import GAME, REVIEW, sample_match, with_sample
from tests.table.review.test_quiz import try_move
from tests.table.review.test_review import account_of, finished, reviewed

NOON = datetime(2026, 3, 7, 12).astimezone()


@pytest.fixture
def weighed(monkeypatch):
    """The number of each move that is weighed afresh."""
    numbers, examine = [], Strategy.examine
    monkeypatch.setattr(
        Strategy, "examine", lambda self, past: numbers.append(past.number) or examine(self, past)
    )
    return numbers


def open_the_page(hand):
    hand.router.to_menu()
    hand.click("Saved games")
    hand.click("Drill your mistakes")
    hand.until(lambda: "Counting" not in hand.words())
    return hand.words()


def begin(hand, row=1):
    open_the_page(hand)
    hand.click(f"drill {row}")
    hand.until(lambda: not isinstance(hand.scene, DrillPause) or not hand.scene.drill.weighing)


def find_it(hand):
    number = hand.scene.host.card.number
    assert try_move(hand, hand.scene.host.quiz.mistake.better)
    hand.key("space")
    return number


def test_the_sample_opens_whole_and_is_written_as_it_was_read():
    text = REVIEW.read_text(encoding="utf-8")
    review = read_review(text, GAMES)
    assert fingerprint_of(sample_match()) == REVIEW.stem and review.fits(sample_match())
    assert (len(review.mistakes), len(review.good_moves), [each.found for each in review.tries]) == (
        7,
        3,
        [False, True],
    )
    assert read_review(write_review(review), GAMES) == review


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 2}, "newer"),
        ({"game": "chess"}, "no game"),
        ({"seats": []}, "do not agree"),
        ({"seats": [{"prospects": [10**400], "luck": [0]}]}, "do not agree"),
        ({"good_moves": [{"move": 19, "plain": "pass", "gain": 1}]}, "from 1 to 18"),
        ({"good_moves": [{"move": 1, "plain": "fly", "gain": 1}]}, "not a move"),
        ({"tries": [{"move": 1, "found": True, "when": "soon"}]}, "not a date"),
    ],
)
def test_a_wrong_field_is_named(changes, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_review(json.dumps(json.loads(REVIEW.read_text(encoding="utf-8")) | changes), GAMES)


@pytest.mark.parametrize(
    ("tries", "state"),
    [
        ([], CardState.NEW),
        ([(0, True)], CardState.LEARNED),
        ([(0, False)], CardState.AGAIN),
        ([(0, False), (0, True), (0, True)], CardState.RESTING),
        ([(-1, False), (-1, True)], CardState.AGAIN),
        ([(-1, False), (-1, True), (0, True)], CardState.LEARNED),
        ([(-2, False), (-2, True), (-1, False), (0, True)], CardState.RESTING),
    ],
)
def test_a_miss_must_be_found_on_two_days(tries, state):
    made = [DrillTry(NOON + timedelta(days, at), 1, found) for at, (days, found) in enumerate(tries)]
    assert state_after(reversed(made), NOON) is state


def test_two_running_copies_keep_each_others_tries(home):
    path = with_sample(home)
    keepers = [Keeper(), Keeper()]
    stores = [ReviewStore(home, GAMES, keeper) for keeper in keepers]
    assert all(store.read(path.stem) for store in stores)
    for number, store in enumerate(stores * 2, 1):
        store.keep_try(path.stem, DrillTry(NOON, number, True))
    assert not any(keeper.flush() for keeper in keepers)
    assert sorted(each.number for each in read_review(path.read_text("utf-8"), GAMES).tries) == [1, 2, 3, 4]


def test_only_ones_own_are_asked_and_a_miss_comes_back(hand, home, weighed):
    with_sample(home)
    assert "Seán 3 new mistakes" in open_the_page(hand)
    begin(hand)
    first = hand.scene.host.card.number
    assert hand.scene.live and "Find a better move." in hand.words()
    hand.key("q")
    assert "This one will come back." in hand.words()
    asked = []
    while not isinstance(hand.scene, DrillPause):
        hand.key("n")
        asked += [hand.scene.host.card.number] if not isinstance(hand.scene, DrillPause) else []
    assert len(asked) == 3 and asked[-1] == first
    assert {sample_match().log[number - 1].seat for number in asked} == {1}
    assert "You found 0 of 1" in hand.words() and not weighed
    assert "Seán 1 to try again, 2 new mistakes" in open_the_page(hand)


@pytest.mark.slow
def test_a_miss_comes_first_in_the_next_run_and_again_on_another_day(launch, home, monkeypatch):
    with_sample(home)
    begin(hand := launch())
    find_it(hand)
    missed = hand.scene.host.card.number
    assert not try_move(hand, sample_match().log[missed - 1].move)
    find_it(hand)  # Only the first try counts.
    hand.app.keeper.flush()
    begin(hand := launch())
    assert "You missed this one before." in hand.words() and find_it(hand) == missed
    find_it(hand)
    assert "You found 2 of 2 at the first try. 1 comes back on another day." in hand.words()
    assert "Seán 1 for another day, 2 learned" in open_the_page(hand)
    tomorrow = dates.now() + timedelta(1)
    monkeypatch.setattr(dates, "now", lambda: tomorrow)
    begin(hand)
    assert find_it(hand) == missed and "Seán 3 learned" in open_the_page(hand)


@pytest.mark.slow
def test_no_move_is_weighed_twice_between_reviews_drills_and_runs(launch, weighed):
    hand, match = launch(), sample_match()
    SaveSlot(hand.saves).save(match)
    hand.router.review(match)
    hand.until(lambda: weighed)
    assert "1 game to look through" in open_the_page(hand) and len(weighed) < len(match.log)
    hand.app.keeper.flush()
    begin(hand := launch())
    hand.app.keeper.flush()
    (hand := launch()).router.review(match)
    review = reviewed(hand).review
    assert weighed == list(range(len(match.log) + 1))
    fresh = account_of(match)
    assert (review.ranked, review.best_moves) == (fresh.ranked, fresh.best_moves)
    for index, mistake in fresh.mistakes.items():
        assert str(review.why_better(review.mistake(index))) == str(fresh.why_better(mistake))


@pytest.mark.slow
def test_another_release_reviews_again_and_keeps_the_tries(hand, home, weighed):
    with_sample(home, release="0.0.1", tries=json.loads(REVIEW.read_text(encoding="utf-8"))["tries"])
    begin(hand)
    assert weighed and "Áine 1 to try again, 1 learned" in open_the_page(hand)


@pytest.mark.slow
@pytest.mark.parametrize("damage", ["cut short", "of another game"])
def test_a_damaged_review_is_reported_kept_and_made_again(hand, home, damage):
    path = with_sample(home)
    text = path.read_text(encoding="utf-8")
    text = text[:200] if damage == "cut short" else text.replace('"better": "build ', '"better": "build 9')
    path.write_text(text, encoding="utf-8")
    begin(hand)
    assert "The file is kept." in hand.words() and hand.scene.live
    hand.app.keeper.flush()
    assert [each.read_text(encoding="utf-8") for each in path.parent.glob("*-unreadable*")] == [text]
    assert read_review(path.read_text(encoding="utf-8"), GAMES).is_whole


def test_a_deleted_game_takes_its_mistakes_and_its_review_with_it(hand, home):
    path = with_sample(home)
    shutil.copy(GAME, home / "games" / "copy.json")
    for name, is_left in (("copy.json", True), ("game.json", False)):
        assert "Seán 3 new mistakes" in open_the_page(hand)
        hand.click("Finished")
        hand.click(f"delete {name}")
        hand.click("yes")
        assert path.exists() == is_left
    assert "Finish a game of turns" in open_the_page(hand)


@pytest.mark.slow
def test_a_game_that_another_copy_deletes_is_passed_over(hand, home):
    with_sample(home)
    open_the_page(hand)
    (home / "games" / "game.json").unlink()
    hand.click("drill 0")
    assert "Nothing more to drill" in hand.words() and "cannot" not in hand.words()


@pytest.mark.slow
def test_computers_are_not_listed_and_someone_with_no_mistakes_is_told(hand, home):
    with_sample(home, mistakes=[])
    record = json.loads(GAME.read_text(encoding="utf-8"))
    record["players"][1]["kind"] = "easy"
    (home / "games" / "game.json").write_text(json.dumps(record), encoding="utf-8")
    words = open_the_page(hand)
    assert "Áine No mistakes so far." in words and "Seán" not in words
    assert not [each for each in hand.controls() if each.id.startswith("drill ")]


@pytest.mark.slow
def test_a_mistake_that_two_games_share_is_drilled_once(hand, home):
    with_sample(home)
    match = sample_match()
    fork = match.until(len(match.log) - 2).with_new_dice(
        5, [Player(each.name, "hard") for each in match.players]
    )
    GAMES["minarets"].play_out(fork)
    fork.players, fork.first_seed = (match.players[0], Player("SEÁN"), match.players[2]), match.first_seed
    fork.setups = match.setups
    SaveSlot(hand.saves, ranked=False).save(fork)
    assert fingerprint_of(fork) != fingerprint_of(match)
    begin(hand)
    hand.until(lambda: not hand.scene.host.drill.deck.unreviewed)
    assert "SEÁN 3 new mistakes" in open_the_page(hand)


@pytest.mark.slow
def test_among_many_games_all_are_counted_and_only_a_few_are_reviewed(hand, home, weighed):
    for seed in range(12):
        SaveSlot(hand.saves).save(finished("minarets", ["random"] * 3, seed))
    hand.app.keeper.flush()
    record = json.loads(GAME.read_text(encoding="utf-8"))
    for seed in range(300):
        (home / "games" / f"{seed}.json").write_text(json.dumps(record | {"seed": seed}), encoding="utf-8")
    assert "Player 1 12 games to look through" in open_the_page(hand) and "300 games" in hand.words()
    begin(hand, 3)
    hand.wait(20)
    assert 4 <= weighed.count(0) <= 6
