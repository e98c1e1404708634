import pytest

from knotdice.jobs.stopping import StoppedError, stopping_when
from tests.bots.positions import choice, open_choice


@pytest.mark.parametrize("set_up", [("kells", 1), ("distance", 2), ("osbox", 2), ("minarets", 3)], ids=str)
def test_a_search_stops_at_its_first_check_once_it_is_unwanted(set_up):
    match, checks = open_choice(set_up), []
    with pytest.raises(StoppedError), stopping_when(lambda: checks.append(1) or len(checks) > 1):
        choice("hard", match)
    assert len(checks) == 2
