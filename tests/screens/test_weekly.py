"""The week's Kells is the same on every copy, and any deal can be passed on as a code."""

import time
from datetime import date, datetime
from pathlib import Path

import pytest
from every_screen import finish_bout
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.core.errors import KnotDiceError
from knotdice.engine.deal import read_deal, write_deal
from knotdice.engine.options import written
from knotdice.games.registry import GAMES, find_game
from knotdice.screens.deals import weekly
from knotdice.store import dates
from knotdice.store.weekly import ScoreToBeat, read_score, seed_of_week, write_score
from tests.people import begin
from tests.screens.test_whos_here import arrive

SAMPLES = Path(__file__).parents[1] / "samples"
CODE = (SAMPLES / "deals" / "v1" / "kells.txt").read_text(encoding="utf-8").strip()


def read(code):
    game, seed = read_deal(code, lambda game_id: find_game(game_id).rules)
    return game.info.id, game.players, written(game.options), game.first, seed


@pytest.fixture
def week(monkeypatch):
    """A fixed one, with a quicker rival."""
    monkeypatch.setattr(dates, "now", lambda: datetime(2026, 3, 7, 20).astimezone())
    monkeypatch.setattr(weekly, "RIVAL", "easy")


def open_the_week(hand):
    hand.router.to_menu()
    hand.click("The week's Kells")
    hand.wait(0.2)
    return hand.words()


def test_a_week_runs_from_monday_to_sunday_across_a_new_year():
    days = date(2026, 12, 27), date(2026, 12, 28), date(2027, 1, 3), date(2027, 1, 4)
    assert list(map(seed_of_week, days)) == [202652, 202653, 202653, 202701]


def test_the_rival_plays_the_dice_that_a_person_gets_and_its_score_is_kept(launch, week, home):
    GAMES["kells"].play_out(rival := GAMES["kells"].new_match(["easy"], 202610))
    hand = launch()
    assert "The week of 2 March 2026" in open_the_week(hand)
    finish_bout(hand)
    assert hand.scene.match.log == rival.log
    hand.close()
    kept = read_score((home / "week.json").read_text(encoding="utf-8"))
    assert (kept.score, kept.won) == (rival.outcome.scores[0], bool(rival.outcome.winners))


@pytest.mark.slow
@pytest.mark.parametrize(("gap", "said"), [(-1, "You beat easy!"), (0, "The score to beat is")])
def test_only_a_higher_score_beats_the_rival_and_a_first_try_is_listed(
    launch, week, home, monkeypatch, gap, said
):
    seed, own = next(
        (each, score) for each in range(202601, 202653) if (score := score_of_easy(each)) is not None
    )
    monkeypatch.setattr(weekly, "seed_of_week", lambda day: seed)
    home.mkdir()
    (home / "week.json").write_text(
        write_score(ScoreToBeat("kells", seed, own + gap, True)), encoding="utf-8"
    )
    arrive(hand := launch())
    assert f"{own + gap} points to beat" in open_the_week(hand)
    hand.click("player next")
    finish_bout(hand)
    assert said in hand.words()
    assert f"First tries Bran Standard {own} points" in open_the_week(hand)
    assert ("and beat easy" in hand.words()) == (gap < 0)


def test_a_try_is_named_at_the_table_is_taken_up_again_and_keeps_its_dice(launch, week):
    arrive(first := launch())
    open_the_week(first)
    for name in ("player next", "play"):
        first.click(name)
    first.settle()
    first.scene.play(0, first.scene.moves()[0])
    first.close()
    open_the_week(hand := launch())
    hand.click("Continue")
    assert (hand.scene.match.log, hand.scene.players[0].name) == (first.scene.match.log, "Bran")
    assert "The week's Kells The week of 2 March 2026" in hand.words()
    while not hand.scene.match.outcome:
        hand.scene.play(0, hand.scene.moves()[0])
    hand.app.director.refresh()
    hand.until(lambda: hand.scene.ceremony and not hand.scene.ceremony.count)
    hand.act("play again")
    assert (hand.scene.match.seed, hand.scene.match.log) == (202610, [])


@pytest.mark.slow
def test_a_hint_does_not_wait_for_the_rival(launch, week, monkeypatch):
    monkeypatch.setattr(weekly, "_rival_s_score", think_for_ever)
    hand = launch()
    hand.shell.jobs.is_inline = False
    hand.router.play(GAMES["kells"].new_match(["human"], 202610))
    hand.settle()
    hand.act("hint")
    hand.until(lambda: time.sleep(0.05) or hand.scene.match.hinted)
    assert hand.router._week.score_on("kells", 202610) is None


def think_for_ever(*arguments):
    time.sleep(3600)


def score_of_easy(seed):
    GAMES["kells"].play_out(match := GAMES["kells"].new_match(["easy"], seed))
    return match.outcome.scores[0] if match.outcome.winners else None


def test_a_deal_is_copied_in_one_copy_and_after_a_mistype_is_played_in_another(launch, week, tmp_path):
    first = launch()
    scene = begin(first, "yarn", options=["fair-start"], seed=2**53 - 1)
    first.key("escape")
    first.click("deal")
    code = first.app.keyboard.clipboard.read()
    assert code in first.words()
    other = launch(folder=tmp_path / "other")
    arrive(other)
    open_the_week(other)
    other.click("paste")
    other.type(code[:-1])
    other.key("enter")
    assert "mistyped or cut short" in other.words()
    assert "Paste the code that you were sent." in other.words()
    other.app.keyboard.clipboard.write(f"Try this:\n{code}\n")
    for name in ("paste", "ok"):
        other.click(name)
    shown = [(die.number, die.orientation) for die in other.scene.layout().dice]
    assert shown == [(die.number, die.orientation) for die in scene.layout().dice]
    other.click("start")
    assert (other.scene.state, other.scene.match.seed) == (scene.state, scene.match.seed)
    assert [each.name for each in other.scene.match.players] == ["Aoife", "Bran"]


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.sampled_from(list(GAMES.values())), st.integers(), st.data())
def test_any_game_s_deal_comes_back_from_its_code(spec, seed, data):
    players = data.draw(st.sampled_from(spec.info.players))
    options = [str(each.variants(players)[-1]) for each in spec.info.options if data.draw(st.booleans())][:1]
    match = spec.new_match(["human"] * players, seed, options)
    code = write_deal(match)
    assert read(f"Try {code[:12].upper()}\n{code[12:]}, and see") == (
        spec.info.id,
        players,
        written(match.game.options),
        0,
        seed,
    )


def test_every_wrong_missing_or_swapped_letter_is_caught():
    slips = {CODE[:at] + letter + CODE[at + 1 :] for at in range(len(CODE)) for letter in ("", "a", "q", "7")}
    slips |= {CODE[:at] + CODE[at + 1] + CODE[at] + CODE[at + 2 :] for at in range(len(CODE) - 1)}
    for slip in (each for each in slips if each.replace("-", "") != CODE.replace("-", "")):
        with pytest.raises(KnotDiceError, match="code"):
            read(slip)


@pytest.mark.parametrize(("one", "zero"), ["lo", "IO", "L0"])
def test_letters_that_look_alike_are_read_alike(one, zero):
    match = GAMES["kells"].new_match(["human"], 2**40 + 2**20)
    word, _, letters = write_deal(match).partition("-")
    assert {"0", "1"} <= set(letters) and not set("ilo") & set(letters)
    assert read(f"{word.replace('l', '1')}-{letters.replace('1', one).replace('0', zero)}")[-1] == match.seed


def test_the_samples_open_whole():
    assert read(CODE) == ("kells", 3, ["advanced"], 2, 2**52 + 7)
    text = (SAMPLES / "week" / "v1" / "week.json").read_text(encoding="utf-8")
    assert read_score(text) == ScoreToBeat("kells", 202653, 12, True, "0.3.0")
