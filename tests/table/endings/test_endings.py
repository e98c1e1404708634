"""A win has its moment, a loss says what went wrong, and either can be kept as a picture."""

import pytest
from PIL import Image

from knotdice.engine.match import COLOURS, Match, Player
from knotdice.engine.moves import Draw
from knotdice.games.illumination.rules import Discard
from knotdice.games.registry import GAMES
from knotdice.table.endings.ending import Mood
from knotdice.ui import theme
from tests.golden.playthrough import recorded
from tests.people import KeysPerson, add_notes, begin


def seated(match, *kinds):
    match.players = tuple(Player.unnamed(kind, seat) for seat, kind in enumerate(kinds))
    return match


def finish(hand, record):
    """Make the last move of a record, and stop as the result appears."""
    hand.router.play(record.until(len(record.log) - 1))
    KeysPerson(hand).repeat_event(record.log[-1])
    hand.until(lambda: hand.scene.result)
    return hand.scene.ceremony


def won(game_id):
    record = recorded(game_id)
    return seated(record, *["human"] * len(record.players))


@pytest.mark.parametrize("game_id", GAMES)
def test_a_win_lights_a_knot_and_its_reasons_add_up_to_its_score(hand, game_id):
    hand.router.play(won(game_id))
    hand.settle()
    ceremony, words = hand.scene.ceremony, hand.words()
    tally = ceremony.tally
    assert ceremony.mood is Mood.WIN
    assert hand.stage.final.lights or hand.stage.final.codex  # A book has its best knot on its cover.
    assert tally.lines
    assert all(str(line.label) in words for line in tally.lines)
    if ceremony.ending.has_scores:
        assert sum(line.points for line in tally.lines) == tally.total == max(hand.scene.result.scores)
    assert all(hand.control(each) for each in ("Play again", "Watch the replay", "Save a picture"))
    # It had its moment when it was played.
    assert (ceremony.count, ceremony.records) == (None, ())


@pytest.mark.parametrize("game_id", ["yarn", "osbox", "coillte", "snakes", "distance", "minarets"])
def test_among_rivals_the_light_has_the_winners_colour(hand, game_id):
    match = won(game_id)
    colours = COLOURS[::-1]  # None has gold, or the colour that its seat usually has.
    match.players = tuple(each._replace(colour=colours[seat]) for seat, each in enumerate(match.players))
    hand.router.play(match)
    hand.settle()
    lit = {light.colour[:3] for light in hand.stage.final.lights}
    assert lit
    assert lit <= {theme.LOOKS[colours[seat]].glow[:3] for seat in match.outcome.winners}


def records_set(hand, record):
    return list(map(str, finish(hand, record).records))


def test_nobody_is_told_that_they_won_a_game_that_computers_played(hand):
    record = recorded("kells")
    hand.router.play(seated(record, *["easy"] * len(record.players)))
    hand.settle()
    assert "They win" in hand.words()


@pytest.mark.parametrize("game_id", ["book", "abbey"])
def test_no_dialog_covers_a_finished_work(hand, game_id):
    match = won(game_id)
    add_notes(match, {"title": ""})
    hand.router.play(match)
    hand.settle()
    hand.wait(2.5)
    assert hand.screen is hand.scene
    assert f"Press E to name your {game_id}." in hand.shell.notices.on_show


@pytest.mark.parametrize("game_id", [name for name, spec in GAMES.items() if not spec.info.cooperative])
def test_a_loss_to_the_computer_says_what_went_wrong(hand, game_id):
    record = recorded(game_id)
    kinds = ["easy" if seat in record.outcome.winners else "human" for seat in range(len(record.players))]
    hand.router.play(seated(record, *kinds))
    hand.settle()
    assert hand.words().count(str(hand.scene.ceremony.ending.headline())) == 1
    assert f"What went wrong {record.players[kinds.index('human')].name} " in hand.words()


@pytest.mark.parametrize(
    ("game_id", "fault"), [("kells", "Only 2 dice may go in the box"), ("book", "Every die was discarded")]
)
def test_a_team_is_told_what_went_wrong(hand, game_id, fault):
    match = Match(GAMES[game_id].rules(1), [Player("Aoife", "human")], 1)
    while not match.outcome:
        match.play(0, Draw() if match.state.must_draw else Discard(match.state.hands[0][0].number))
    finish(hand, match)
    assert f"What went wrong {fault}" in hand.words()
    assert "chime" not in hand.sounds


def over_hard():
    return ("human" if seat in recorded("osbox").outcome.winners else "hard" for seat in (0, 1))


def test_the_score_counts_up_then_the_record_is_announced_and_the_table_sleeps(hand):
    ceremony, totals = finish(hand, seated(recorded("osbox"), *over_hard())), []
    while ceremony.count:
        assert "A first win" not in hand.words()
        totals.append(ceremony.count.total)
        hand.app.advance(0.04)
    assert totals == sorted(totals)
    assert set(totals) == set(range(ceremony.tally.total + 1))
    assert "A first win" in hand.words()
    hand.wait(3)
    assert (hand.scene.clock.wait, hand.stage.animating) == (None, False)


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_key_or_reduced_motion_gives_the_whole_result_at_once(hand, reduced_motion):
    hand.shell.change_settings(reduced_motion=reduced_motion)
    finish(hand, won("osbox"))
    if not reduced_motion:
        hand.key("space")
    assert not hand.scene.ceremony.count
    assert hand.stage.final.lights
    assert (hand.scene.clock.wait, hand.stage.animating) == (None, False)


def test_undo_calls_the_count_off(hand):
    finish(hand, won("osbox"))
    hand.key("u")
    hand.wait(3)
    assert hand.scene.ceremony is None
    assert "wins" not in hand.words()


def test_only_a_better_score_is_a_new_record(hand):
    spec, by_score = GAMES["snakes"], {}
    for seed in range(4):
        spec.play_out(match := spec.new_match(["easy"] * 2, seed))
        if match.outcome.winners:
            by_score[max(match.outcome.scores)] = seated(match, "human", "human")
    low, high = min(by_score), max(by_score)
    records = [records_set(hand, by_score[score]) for score in (low, high, high)]
    assert records == [
        [],
        [f"A new record!\nThe best was {low} rows (Standard)"],
        [],
    ]


def test_a_run_of_wins_and_a_first_win_over_the_computer_are_records(hand):
    record = recorded("yarn")
    seated(record, *("human" if seat in record.outcome.winners else "hard" for seat in (0, 1)))
    assert records_set(hand, record) == [
        "A first win over the hard computer (Standard)",
    ]
    assert records_set(hand, record) == ["A new record!\n2 wins in a row (Standard)"]


def test_a_resignation_has_nothing_to_count(hand):
    scene = begin(hand, "osbox", ["human"] * 2)
    hand.key("f6", "right", "enter")
    hand.settle()
    assert scene.ceremony.tally is None
    assert "Player 1 resigned." in hand.words()


def test_a_picture_of_the_finished_game_is_saved(hand, home):
    hand.router.play(won("kells"))
    hand.click("Save a picture")
    assert "1920x1200" in hand.words()
    hand.click("size")
    hand.key("ctrl+a")
    hand.type("480x400")
    hand.key("enter", "enter")
    assert "Drawing Kells.png" in hand.words()
    hand.finish_export()
    with Image.open(home / "pictures" / "Kells.png") as picture:
        assert picture.size == (480, 400)
        assert len(picture.getcolors(1 << 24)) > 1000


def test_the_panel_is_no_larger_than_what_it_holds(hand):
    scene = begin(hand, "kells")
    hand.controls()
    assert scene.controls.covers(1150, 200)
    assert not scene.controls.covers(1150, 450)
