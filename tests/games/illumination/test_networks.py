import random

import numpy as np
import pytest

from knotdice.core.board import Board
from knotdice.core.faces import turned
from knotdice.games.abbey.rules import Abbey
from knotdice.games.book.rules import Book
from knotdice.games.illumination.features import CERTAIN, DiceKinds, describe
from knotdice.games.illumination.network import LEARNED, ValueNetwork
from knotdice.games.kells.rules import Kells
from scripts.train_deep_networks import COURSES
from scripts.train_networks import SelfPlay
from tests.bots.positions import turns
from tests.helpers import board, dice


def test_the_tables_are_small_and_hold_only_whole_numbers():
    paths = sorted(LEARNED.glob("*.npz"))
    assert {path.stem for path in paths} == {"abbey", "book", "kells", *(f"{each}-deep" for each in COURSES)}
    assert sum(path.stat().st_size for path in paths) < 5_000_000
    for path in paths:
        with np.load(path) as stored:
            assert {stored[name].dtype.kind for name in stored} == {"i"}


def test_the_corners_are_one_kind_of_die_except_in_a_wall():
    assert [len(DiceKinds(game(1)).ways) for game in (Kells, Book, Abbey)] == [5, 5, 6]


def test_a_flat_page_is_described_alike_however_it_is_turned_or_was_built():
    game, played = turns(("kells", 1))
    for state, _, _ in played:
        page = state.page.board
        cells = list(page)
        random.Random(1).shuffle(cells)
        quarter = Board(((-y, x), turned(page[x, y])) for x, y in cells)
        assert sorted(describe(game.rule, quarter, 5).features) == sorted(
            describe(game.rule, page, 5).features
        )


def test_a_page_banks_its_complete_designs_and_stakes_the_rest():
    page = describe(Book.rule, board("╭╮╶ ╰╯."), 3)
    assert (page.banked, page.at_stake) == (4 + 2, 2 * (1 + 3))


def test_the_kells_table_knows_that_an_end_cap_closes_the_last_end():
    _, played = turns(("kells", 1), "medium", 0)
    pages = [state.page.board for state, _, _ in played if len(state.page.board.open_ends) == 1]
    shares = ValueNetwork(LEARNED / "kells.npz").shares(describe(Kells.rule, pages[-1], 1).features)
    kinds = DiceKinds(Kells(1))
    two_discards = 2 * len(kinds.hands)
    assert shares[two_discards + kinds.column_of(dice("╵"))] > 0.9 * CERTAIN
    assert shares[two_discards + kinds.column_of(dice("┼"))] == pytest.approx(CERTAIN / 6, abs=0.06 * CERTAIN)


@pytest.mark.parametrize("game", [Kells, Abbey])
def test_a_saved_table_answers_as_the_trained_one_did(game, tmp_path):
    play = SelfPlay(game(1), seed=1)
    features = describe(game.rule, board("╶─"), 2).features
    untrained = play.learner.shares([play.learner.rows(features)])[0]
    for _ in range(3):
        play.step(0.003)
    play.learner.save(tmp_path / "table.npz")
    trained = play.learner.shares([play.learner.rows(features)])[0]
    assert np.abs(trained - untrained).max() > 0.05
    assert np.array(ValueNetwork(tmp_path / "table.npz").shares(features)) / CERTAIN == pytest.approx(
        trained, abs=0.01
    )
