"""The records and wins that come of a list of saved games."""

from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest

from knotdice.core.errors import UnreadableError
from knotdice.core.nouns import points
from knotdice.engine.match import Player
from knotdice.store import dates
from knotdice.store.records import records
from knotdice.store.summary import GameStats, Knot, described, summarise
from tests.helpers import ScriptedMatch, dice, page, wall
from tests.store.wins import wins

AOIFE, BRAN, CIAN = Player("Aoife"), Player("Bran"), Player("Cian")
EASY, HARD = Player("Oak", "easy"), Player("Yew", "hard")
NOW = dates.now().replace(microsecond=0)


def saved(
    winners=(0,),
    players=(AOIFE, BRAN),
    game="osbox",
    options=(),
    hinted=(),
    ago=0,
    level="learner",
    **summary,
):
    """A finished game, read as from its file. It was saved so many seconds ago."""
    summary = {
        "saved": (NOW - timedelta(seconds=ago)).isoformat(),
        "ranked": True,
        "finished": True,
        "scores": [int(seat in winners) for seat in range(len(players))],
        "winners": list(winners),
        "pages": 0,
        "knots": [],
    } | summary
    seats = [{"name": each.name, "kind": each.kind, "help": level} for each in players]
    read = described(Path(), {"game": game, "players": seats, "options": list(options), "summary": summary})
    return replace(read, hinted=frozenset(hinted))


def unfinished(**more):
    return saved((), finished=False, scores=[], **more)


def race(*knots, **more):
    """It has no winner, so only a knot can set a record."""
    return saved((), game="fast", knots=[Knot(*each)._asdict() for each in knots], **more)


def set_by(game, *earlier, amount=None):
    return [str(each).removesuffix(" (Learner)") for each in records(game, earlier, amount)]


class TestABestScore:
    def test_it_must_be_beaten_and_not_only_equalled(self):
        earlier = saved(scores=[5, 0]), saved((1,), scores=[0, 9])
        assert set_by(saved(scores=[9, 1]), *earlier, amount=points) == []
        assert set_by(saved(scores=[10, 1]), *earlier, amount=points) == [
            "A new record!\nThe best was 9 points"
        ]

    @pytest.mark.parametrize(
        "other",
        [
            saved(scores=[20, 0], options=["crossings"]),
            saved(scores=[20, 0], game="snakes"),
            saved(scores=[20, 0], ranked=False),
            saved(scores=[20, 0], players=(HARD, BRAN)),
            saved(scores=[20, 0, 0], players=(AOIFE, BRAN, CIAN)),
        ],
        ids=["other options", "another game", "unranked", "a computer's", "more players"],
    )
    def test_only_like_games_that_people_won_are_compared(self, other):
        assert set_by(saved(scores=[2, 0]), other, saved(scores=[1, 0]), amount=points) == [
            "A new record!\nThe best was 1 point"
        ]

    def test_no_points_an_unranked_game_and_a_computers_win_set_none(self):
        for game in (saved(scores=[0, -1]), saved(ranked=False), saved(players=(HARD, BRAN))):
            assert set_by(game, amount=points) == []


@pytest.mark.parametrize(
    ("newest_first", "found"),
    [
        ("", []),
        ("LL", []),
        ("W", ["A new record!\n2 wins in a row"]),
        ("W-WLWW", ["A new record!\n3 wins in a row"]),
        ("WLWW", []),
        ("LW", []),
    ],
)
def test_a_run_of_wins_is_broken_by_a_loss_and_not_by_a_game_between_others(newest_first, found):
    games = {"W": saved(), "L": saved((1,)), "-": saved(players=(BRAN, CIAN))}
    assert set_by(saved(), *map(games.get, newest_first)) == found


def test_the_hardest_computer_that_is_newly_beaten_is_named():
    def over(*earlier):
        return set_by(saved(players=(AOIFE, EASY, HARD)), *earlier)

    assert over() == ["A first win over the hard computer"]
    assert over(saved(players=(BRAN, HARD))) == ["A first win over the easy computer"]
    assert over(saved(players=(BRAN, HARD, EASY))) == []
    beaten_by_a_computer, shared = saved(players=(EASY, HARD)), saved((0, 1), (BRAN, HARD))
    assert over(beaten_by_a_computer, shared) == ["A first win over the hard computer"]


def test_each_level_of_help_has_records_and_wins_of_its_own():
    box, learner = saved(scores=[5, 0], level="box"), saved(scores=[9, 0])
    assert set_by(learner, box, amount=points) == []
    assert set_by(saved(scores=[6, 0], level="box"), learner, box, amount=points) == [
        "A new record!\nThe best was 5 points (As the box)"
    ]
    assert set_by(box, learner, box) == ["A new record!\n2 wins in a row (As the box)"]
    assert set_by(box, saved((1,)), box) == []
    assert [each[2:4] for each in wins([box, learner, box])[:2]] == [("box", 2), ("learner", 1)]


def test_a_first_win_over_a_computer_comes_again_only_with_less_help():
    learner, standard = (saved(players=(AOIFE, HARD), level=each) for each in ("learner", "standard"))
    assert "A first win over the hard computer (Standard)" in set_by(standard, learner)
    assert "A first win over the hard computer" not in set_by(learner, standard)


def test_people_with_the_same_help_are_named_together():
    assert str(saved(players=(AOIFE, HARD, BRAN)).who) == "Aoife and Bran (Learner), Yew"
    assert str(saved(hinted=[1]).who) == "Aoife (Learner) and Bran (Learner, with hints)"


def test_only_the_holders_hint_marks_a_record():
    assert set_by(saved(hinted=[0]), saved()) == ["A new record!\n2 wins in a row (Learner, with hints)"]
    assert set_by(saved(hinted=[1]), saved()) == ["A new record!\n2 wins in a row"]


def test_the_fastest_knot_is_the_largest_that_beats_every_persons_of_its_size():
    game = race((0, 4, 3000), (0, 5, 9000), (1, 5, 8250))
    of_five, of_four = (
        "The fastest knot of 5 dice:\n8.25 seconds",
        "The fastest knot of 4 dice:\n3.00 seconds",
    )
    assert set_by(game, race((0, 4, 1000), (0, 5, 8251))) == [of_five]
    others = race((0, 5, 1000), players=(HARD, BRAN)), race((0, 5, 1000), ranked=False)
    assert (set_by(game, *others), set_by(game, *others, race((0, 5, 9999)))) == ([], [of_five])
    assert set_by(game, race((0, 5, 8250), (0, 4, 9999))) == [of_four]
    assert set_by(game, race((0, 5, 8250), (0, 4, 3000))) == []


def test_wins_are_counted_by_name_and_game_from_finished_ranked_games():
    games = [
        saved((1,), (BRAN, AOIFE), hinted=[0, 1]),
        saved(),
        saved(players=(HARD, AOIFE), game="yarn"),
        saved((1,), (CIAN, CIAN)),
        saved(ranked=False),
        unfinished(),
    ]
    assert [(name, game, *rest) for name, game, _, *rest in wins(games)] == [
        ("Aoife", "osbox", 2, 2, 1),
        ("Aoife", "yarn", 0, 1, 0),
        ("Bran", "osbox", 0, 2, 0),
        ("Cian", "osbox", 1, 1, 0),
    ]


@pytest.mark.parametrize(
    "fault",
    [
        {"winners": (2,)},
        {"scores": [1, 0, 0]},
        {"tiebreaks": [1]},
        {"finished": False},
        {"knots": [Knot(2, 4, 1000)._asdict()]},
    ],
    ids=str,
)
def test_a_summary_must_agree_with_its_players(fault):
    with pytest.raises(UnreadableError, match="does not agree"):
        saved(**fault)


def test_a_summary_keeps_the_scores_winners_and_tiebreaks():
    def result(match):
        summary = summarise(match, GameStats(), True, NOW)
        return [summary[name] for name in ("finished", "scores", "winners", "tiebreaks")]

    buildings = tuple(page(wall(rows)) for rows in ("│", "╭╮", "╷"))
    table = ScriptedMatch("minarets", 3).arrange(pools=((), dice("╵"), ()), buildings=buildings)
    assert result(table) == [False, [], [], []]
    # The buildings come to 7, 4 and 1.
    assert result(table.do("build 100 0 0,-1 ╷")) == [True, [1, 4, 1], [1], [7, 7, 4]]
