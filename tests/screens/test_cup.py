"""A cup is planned, played, left, taken up again and added to the season."""

import shutil
from collections import Counter
from itertools import combinations, pairwise
from pathlib import Path

import pytest
from every_screen import finish_bout
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from knotdice.engine.match import COLOURS, Player
from knotdice.games.card import Genre
from knotdice.games.duels.rules import Resign
from knotdice.games.registry import GAMES
from knotdice.screens.cup.plan import TIMES, cup_games, made_fair, proposal
from knotdice.screens.cup.podium import Podium
from knotdice.screens.cup.schedule import minutes_left, schedule, settled
from knotdice.screens.cup.scoring import closest, entered, stakes
from knotdice.screens.cup.season import season_table
from knotdice.store import dates
from knotdice.store.cups.cup import Bout, BoutScore, Cup
from knotdice.store.cups.format import read_cup, write_cup
from tests.screens.test_whos_here import NAMES, arrive

(SAMPLE,) = (Path(__file__).parents[1] / "samples" / "cups" / "v1").iterdir()
PEOPLE = tuple(Player(name, colour=colour) for name, colour in zip("ABCDEF", COLOURS, strict=True))


def cup_of(people, *games):
    return Cup("", dates.now().replace(microsecond=0), PEOPLE[:people], games)


def won_by_first_seat(cup):
    fixture = schedule(cup)[0]
    finishes = tuple(
        BoutScore(3 * (not seat), int(not seat), not seat) for seat in range(len(fixture.people))
    )
    return entered(Bout(fixture, len(cup.played), finishes), cup)


@pytest.mark.parametrize("people", range(2, 7))
def test_a_proposal_fits_the_time_needs_no_computer_and_keeps_nobody_out_twice_running(people):
    for minutes in (TIMES[0], 60, 90, TIMES[-1]):
        cup = cup_of(people, *proposal(cup_of(people), minutes))
        fixtures, genres = schedule(cup), {GAMES[each].card.genre for each in cup.games}
        assert 3 <= len(set(cup.games)) == len(cup.games) <= 5
        assert minutes_left(cup) <= max(minutes, 60)
        assert all(len(each.people) in GAMES[cup.games[each.round]].info.players for each in fixtures)
        assert all(len({*one.people, *other.people}) == people for one, other in pairwise(fixtures))
        assert minutes < 90 or {Genre.TEAM, Genre.RACE, *[Genre.DUEL] * (people < 5)} <= genres


@pytest.mark.parametrize("people", range(3, 7))
def test_a_round_robin_has_every_pair_once_and_shares_out_the_starts(people):
    duels = schedule(cup_of(people, "yarn"))
    assert sorted(each.people for each in duels) == list(combinations("ABCDEF"[:people], 2))
    starts = Counter(each.people[each.first] for each in duels)
    assert set(starts.values()) <= {(people - 1) // 2, people // 2} and len(starts) == people


@settings(derandomize=True, max_examples=30, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(cup_games()), min_size=3, max_size=4, unique=True),
    st.lists(st.sets(st.sampled_from(PEOPLE), min_size=2), min_size=1, max_size=5),
)
def test_whoever_comes_and_goes_a_cup_seats_only_those_here_and_comes_to_an_end(games, companies):
    cup = cup_of(2, *games)
    sat_out = set()
    for here in [*companies, *[companies[-1]] * 13]:
        if (cup := made_fair(settled(cup.attended_by(sorted(here))))).is_over:
            break
        table, names = set(schedule(cup)[0].people), {each.name for each in here}
        assert table <= names and sat_out & names <= table
        sat_out = names - table
        assert str(stakes(cup))
        cup = won_by_first_seat(cup)
    assert cup.is_over and sum(row.points for row in cup.standings()) == len(cup.bouts)
    assert read_cup(write_cup(cup), "", GAMES) == cup


@pytest.mark.parametrize("merged", [{"A": "B"}, {"B": "A"}, {"A": "Z", "C": "Z"}])
def test_a_merger_changes_no_result_of_a_cup(merged):
    cup = cup_of(3, "yarn")
    while not cup.is_over:
        cup = won_by_first_seat(cup)
        after = cup.renamed(lambda name, when: merged.get(name, name))
        assert len(after.present) == 2 and read_cup(write_cup(after), "", GAMES) == after
    assert [(row.place, row.points) for row in after.standings()] == [(1, 2), (2, 1), (3, 0)]


def test_a_cup_with_nobody_ahead_gives_no_medals():
    cup = cup_of(3, "kells", "yarn")
    cup = entered(Bout(schedule(cup)[0], 1, (BoutScore(9, 1, True),) * 3), cup).closing([1])
    assert [row[1:] for row in season_table([cup])] == [((0, 0, 0), 1, 1)] * 3


@pytest.mark.parametrize(
    ("scores", "was_conceded", "is_close"),
    [((9, 7), False, True), ((9, 7), True, False), ((17, 4), False, False), ((1, 0), False, False)],
)
def test_a_close_game_was_played_out_and_was_no_rout(scores, was_conceded, is_close):
    cup = cup_of(2, "osbox")
    finishes = (BoutScore(scores[0], 1, True), BoutScore(scores[1], 0, False))
    cup = entered(Bout(schedule(cup)[0], 1, finishes, None, was_conceded), cup)
    assert bool(closest(read_cup(write_cup(cup), "", GAMES))) == is_close


def test_the_stakes_follow_the_standings():
    cup, said = cup_of(3, "yarn", "snakes"), []
    while not cup.is_over:
        said.append(str(stakes(cup)).partition(". ")[2])
        cup = won_by_first_seat(cup)
    assert said == [
        "All are level, so a win takes the lead.",
        "C could draw level.",
        "",
        "It is the last game, and the cup is between A, B and C.",
    ]


def plan_duels(hand):
    """For three, with a duel first."""
    arrive(hand)
    for name in ("cup", "swap 0", "yarn"):
        hand.click(name)


def resign(hand, seat=None):
    match = hand.scene.match
    hand.scene.play(match.game.first if seat is None else seat, Resign())
    hand.app.director.refresh()
    hand.until(lambda: hand.scene.ceremony and not hand.scene.ceremony.count)


def test_a_cup_is_taken_up_in_mid_game_and_its_first_result_stands(launch):
    first = launch()
    plan_duels(first)
    first.click("play")
    first.settle()
    first.scene.play(0, first.scene.moves()[0])
    first.saves.keeper.wait()
    hand = launch()
    hand.router.to_menu()
    hand.click("Continue the cup")
    hand.click("Continue")
    assert (hand.scene.state, len(hand.scene.match.log)) == (first.scene.state, 1)
    resign(hand, loser := min(hand.scene.match.game.active(hand.scene.state)))
    hand.key("u")
    resign(hand, loser)
    hand.key("shift+n")
    assert [row.points for row in hand.scene.cup.standings()] == [1, 0, 0]
    assert hand.scene.cup.standings()[0].person.name == NAMES[1 - loser]
    assert "Aoife and Cara play." in hand.words()


@pytest.mark.slow
def test_the_way_on_leaves_minarets_its_skyline(hand):
    arrive(hand)
    for name in ("cup", "swap 0", "minarets"):
        hand.click(name)
    finish_bout(hand)
    keys = [key for action in hand.scene.actions() for key in action.keys]
    assert keys.count("b") == keys.count("shift+n") == 1
    hand.key("shift+n")
    assert len(hand.scene.cup.played) == 1


@pytest.mark.parametrize("way", [("cup", "here", "leave 0", "done"), ("menu", "here", "leave 0", "cup")])
def test_a_game_under_way_is_given_up_only_after_a_question(hand, way):
    plan_duels(hand)
    for answer, present in (("Finish it first", NAMES), ("Give it up", NAMES[1:])):
        hand.click("play")
        hand.key("escape")
        for name in (*way, answer):
            hand.click(name)
        assert (hand.scene.cup.present, bool(hand.scene.cup.dealt)) == (present, present == NAMES)
        assert [each.name for each in hand.router.roster.here] == present


def test_a_round_robin_shows_how_far_it_has_got_and_can_still_be_swapped(hand):
    plan_duels(hand)
    assert "Duel 1 of 3" in hand.words()
    hand.click("play")
    resign(hand)
    hand.click("cup")
    assert "Duel 2 of 3" in hand.words() and "Bran beat Aoife." in hand.words()
    hand.click("swap 0")
    assert "Its result so far will be struck out." in hand.words()
    hand.click("osbox")
    assert (hand.scene.cup.games[0], hand.scene.cup.bouts) == ("osbox", ())


def test_a_racer_s_controls_can_be_changed_until_the_race_begins(hand):
    arrive(hand)
    for name in ("cup", "swap 0", "fast-too", "play"):
        hand.click(name)
    hand.key("escape")
    for name in ("cup", "scheme 0", "play"):
        hand.click(name)
    assert [each.scheme for each in hand.scene.match.setups][:2] == ["expert", "simple"]


def test_when_five_are_here_the_duels_end_and_none_can_be_chosen(hand):
    plan_duels(hand)
    hand.click("play")
    resign(hand)
    for name in ("cup", "here"):
        hand.click(name)
    for name in ("Dara", "Eoin"):
        hand.type(name)
        hand.key("enter")
    hand.click("done")
    assert "A Celtic Yarn ends here" in hand.words() and hand.scene.cup.standings()[0].points == 1
    assert all(
        GAMES[hand.scene.cup.games[each.round]].card.genre is not Genre.DUEL
        for each in schedule(hand.scene.cup)
    )
    hand.click("swap 1")
    assert "Osbox Some would sit out twice running." in hand.words()
    assert "osbox" not in [each.id for each in hand.controls()]


def test_a_game_that_is_left_and_a_cup_do_not_hide_each_other_on_the_menu(hand):
    def leave_a_game():
        hand.router.play(GAMES["osbox"].new_match(["human"] * 2, 1))
        hand.scene.host.save()
        hand.router.to_menu()
        return hand.words()

    arrive(hand)
    assert "Continue Osbox Start a game night" in leave_a_game()
    for name in ("cup", "play"):
        hand.click(name)
    assert "Continue the cup Continue Osbox" in leave_a_game()


@pytest.mark.slow
def test_one_leaves_and_one_joins_and_the_cup_ends_early_on_a_podium_that_is_kept(launch, home):
    hand = launch()
    plan_duels(hand)
    hand.click("play")
    resign(hand)
    for name in ("cup", "here", "leave 1", "newcomer"):
        hand.click(name)
    hand.type("Dara")
    hand.click("done")
    assert "Bran (has left) 1 win 1 point" in hand.words()
    assert {each.people for each in schedule(hand.scene.cup) if not each.round} == set(
        combinations(["Aoife", "Cara", "Dara"], 2)
    )
    for name in ("end", "yes"):
        hand.click(name)
    assert "Bran wins the cup" in hand.words() and "closest" not in hand.words()  # It was resigned.
    hand.click("save")
    hand.key("enter")
    hand.finish_export()
    hand.close()
    (picture,) = (home / "pictures").iterdir()
    with Image.open(picture) as image:
        assert (image.size, image.getpixel((100, 100))) == ((2160, 1160), (13, 79, 48))
    shutil.rmtree(home / "games")
    later = launch()
    later.router.to_menu()
    later.click("Scores")
    assert "Bran 1 0 0 1 1 Aoife 0 1 0 0 1" in later.words()
    later.click(later.router.cups.finished[0].id)
    assert isinstance(later.screen, Podium) and "closest" not in later.words()


@pytest.mark.slow
def test_a_lesson_is_offered_to_those_who_need_it_and_leads_back_to_the_cup(hand):
    arrive(hand, NAMES[:2])
    hand.click("cup")
    finish_bout(hand)
    for name in ("cup", "end", "yes", "done", "here", "newcomer"):
        hand.click(name)
    hand.type("Cara")
    hand.click("cup")
    hand.wait(0.1)
    assert "Next: Kells" in hand.words() and "It is new to Cara." in hand.words()
    plan = hand.scene
    hand.click("teach")
    hand.key("f3", "f3")
    assert hand.scene is plan and "It is new" not in hand.words()


@pytest.mark.slow
@pytest.mark.parametrize("people", [5])
def test_a_whole_cup_gives_every_table_its_points(hand, people):
    arrive(hand, "ABCDE"[:people])
    for name in ("cup", "swap 0", "minarets"):
        hand.click(name)
    while not hand.shell.dialogs:
        finish_bout(hand)
        hand.click("cup")
    (cup,) = hand.router.cups.finished
    saves = {save.seed: save for save in hand.saves.newest_first()}
    for bout in (each for each in cup.bouts if not GAMES[cup.games[each.fixture.round]].info.cooperative):
        places, rate = (
            saves[bout.seed].places[: len(bout.finishes)],
            1 + (people == 5 and len(bout.finishes) == 2),
        )
        assert [each.points for each in bout.finishes] == [
            rate * sum(own < other for other in places) for own in places
        ]
    assert len(saves) == len(cup.bouts) and len(cup.standings()) == people


def test_the_sample_opens_whole_and_goes_on(launch, home):
    text = SAMPLE.read_text(encoding="utf-8")
    cup = read_cup(text, "", GAMES)
    assert read_cup(write_cup(cup), "", GAMES) == cup
    assert (closest(cup).seed, cup.bouts[0].knot.is_complete) == (7, True)
    shutil.copytree(SAMPLE.parent, home / "cups")
    hand = launch()
    hand.router.to_menu()
    hand.click("cup")
    hand.click("play")
    assert (hand.scene.match.seed, hand.scene.match.players[0]) == (8, Player("Síle", colour="teal"))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"osbox"', '"osbax"', '"game" must be'),
        ('["Síle", "Cara"]', '["Síle", "Dara"]', "does not agree"),
        ("2026-03", "March", '"began" must be a date'),
        ('"version": 1', '"version": 2', "newer Knot Dice"),
    ],
)
def test_a_faulty_cup_is_named_and_left_as_it_is(launch, home, old, new, cause):
    (home / "cups").mkdir(parents=True)
    (path := home / "cups" / SAMPLE.name).write_text(
        text := SAMPLE.read_text(encoding="utf-8").replace(old, new), encoding="utf-8"
    )
    hand = launch()
    hand.router.to_menu()
    assert cause in hand.words() and "Start a game night" in hand.words()
    hand.close()
    assert path.read_text(encoding="utf-8") == text
