import time
from functools import partial

import pytest

from knotdice.bots.stopping import StoppedError, stop_if_unwanted, stopping_when
from knotdice.bots.thinker import Thinker
from tests.bots.positions import choice, open_choice


def think_for_ever():
    while True:
        stop_if_unwanted()


def answer_of(thinker):
    for _ in range(3000):
        if (answer := thinker.poll()) is not None:
            return answer
        time.sleep(0.01)
    raise AssertionError("the thinker is still busy")


@pytest.mark.parametrize("set_up", [("kells", 1), ("distance", 2), ("osbox", 2), ("minarets", 3)], ids=str)
def test_a_search_stops_at_its_first_check_once_it_is_unwanted(set_up):
    match, checks = open_choice(set_up), []
    with pytest.raises(StoppedError), stopping_when(lambda: checks.append(1) or len(checks) > 1):
        choice("hard", match)
    assert len(checks) == 2


def test_a_new_question_calls_off_one_that_would_never_end():
    thinker = Thinker()
    try:
        for number in (1, 2):
            thinker.ask(think_for_ever)
            assert thinker.poll() is None
            thinker.ask(partial(int, number))
            assert answer_of(thinker) == number
    finally:
        thinker.close()
