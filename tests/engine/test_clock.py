from hypothesis import given
from hypothesis import strategies as st

from knotdice.engine.clock import Clock
from tests.helpers import repeatable


@repeatable
@given(st.lists(st.tuples(st.integers(0, 3), st.none() | st.integers(0, 9))))
def test_each_timer_runs_once_at_its_last_setting_unless_it_was_cancelled(settings):
    clock, ran = Clock(), []
    timers = [clock.timer() for _ in range(4)]
    for which, seconds in settings:
        if seconds is None:
            timers[which].cancel()
        else:
            timers[which].start(seconds, lambda which=which: ran.append((clock.now, which)))
    while clock.run_next():
        pass
    assert sorted(ran) == sorted((due, which) for which, due in dict(settings).items() if due is not None)
    assert [now for now, _ in ran] == sorted(now for now, _ in ran)
