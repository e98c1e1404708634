import os
import threading
import time
from functools import partial

import pytest

from knotdice.core.errors import UnreadableError
from knotdice.jobs import worker
from knotdice.jobs.job import JobError
from knotdice.jobs.runner import JobRunner
from knotdice.jobs.stopping import (
    StopCounter,
    StoppedError,
    report_progress,
    stop_if_unwanted,
    stopping_when,
)


def work_for_ever():
    report_progress(0.5)
    while True:
        stop_if_unwanted()


def never_check():
    report_progress(0.5)
    time.sleep(1000)


def refuse():
    raise UnreadableError("no good")


class Window:
    """It sleeps until it is woken, as the real one does."""

    def __init__(self, inline=False):
        self.jobs, self.heard, self._bell = JobRunner(inline), [], threading.Semaphore(0)
        self.jobs.wake = self._bell.release

    def start(self, work, how="start"):
        return getattr(self.jobs, how)(work, self.heard.append, self.heard.append)

    def until(self, happened):
        while not happened():
            assert self.jobs.has_due(False) or self._bell.acquire(timeout=60), "nothing woke it"
            self.jobs.deliver()

    def result(self, work, how="start"):
        self.start(work, how)
        self.until(lambda: self.heard)
        return self.heard.pop()


@pytest.fixture(scope="module")
def shared():
    window = Window()
    yield window
    window.jobs.close()


@pytest.fixture
def window(shared):
    yield shared
    shared.jobs.cancel_all()
    shared.heard.clear()


@pytest.mark.parametrize("how", ["start", "start_thread"])
def test_a_result_or_an_error_wakes_the_window(window, how):
    assert (window.result(os.getpid, how) == os.getpid()) == (how == "start_thread")
    assert window.result(partial(print, end=""), how) is None
    refusal, fault = window.result(refuse, how), window.result(partial(divmod, 1, 0), how)
    assert (type(refusal), str(refusal)) == (UnreadableError, "no good")
    assert type(fault) is JobError and "ZeroDivisionError" in fault.__notes__[0]


def test_a_result_that_cannot_be_sent_back_is_an_error(window):
    assert isinstance(window.result(threading.Lock), JobError)


def test_jobs_in_the_process_end_in_order_and_a_cancelled_one_is_never_heard(window):
    jobs = [window.start(partial(int, number)) for number in range(4)]
    jobs[1].cancel()
    window.until(lambda: not jobs[-1].is_pending)
    assert window.heard == [0, 2, 3]


def test_cancelled_work_stops_and_its_process_is_kept(window, monkeypatch):
    monkeypatch.setattr(worker, "_GRACE", 1000)
    before, job = window.result(os.getpid), window.start(work_for_ever)
    window.until(lambda: job.progress == 0.5)
    job.cancel()
    assert window.result(os.getpid) == before


def test_work_that_never_checks_is_ended_with_its_process_and_holds_up_no_start(window):
    before, job = window.result(os.getpid), window.start(never_check)
    window.until(lambda: job.progress == 0.5)
    for _ in range(500):  # Far more than a pipe holds.
        window.start(partial(len, bytes(10_000))).cancel()
    job.cancel()
    assert window.result(os.getpid) not in (before, os.getpid())


def test_a_cancelled_thread_ends(window):
    job = window.start(work_for_ever, "start_thread")
    window.until(lambda: job.progress == 0.5)
    threads = [each for each in threading.enumerate() if each.name == "job"]
    job.cancel()
    for thread in threads:
        thread.join(60)
    assert threads and not any(thread.is_alive() for thread in threads)


def test_steps_are_taken_one_a_frame_and_closed_when_cancelled():
    window, closed = Window(), []

    def steps():
        try:
            yield from (0.25, 0.5, 0.75)
        finally:
            closed.append(True)

    job = window.start(steps(), "start_steps")
    assert [window.jobs.deliver() and job.progress for _ in range(2)] == [0.25, 0.5]
    job.cancel()
    assert (closed, window.jobs.deliver(), window.jobs.has_due(False), window.heard) == (
        [True],
        False,
        False,
        [],
    )


def test_a_result_waits_while_it_is_held_or_under_a_dialog_that_is_not_its_own():
    window = Window(inline=True)
    held = window.start(lambda: "held")
    held.hold()
    window.start(lambda: "scene")
    window.jobs.start_thread(lambda: "dialog", window.heard.append, window.heard.append, is_modal=True)
    window.jobs.deliver(lambda: True)
    assert (window.heard, window.jobs.has_due(True)) == (["dialog"], False)
    window.jobs.deliver()
    assert window.heard == ["dialog", "scene"]
    held.collect()
    held.collect()
    assert window.heard == ["dialog", "scene", "held"]


def test_a_counter_checks_at_first_and_then_once_for_so_much_work():
    counter, checks = StopCounter(9), []
    with pytest.raises(StoppedError), stopping_when(lambda: checks.append(done) or len(checks) == 3):
        for done in range(100):  # noqa: B007
            counter.add(1)
    assert checks == [0, 10, 20]


def test_the_app_sleeps_while_a_job_works_and_leaving_the_scene_cancels_it(launch):
    hand, heard = launch(jobs=JobRunner()), []
    hand.app.chores.close()
    hand.app.chores = None
    hand.router.workbench()
    hand.settle()
    hand.app.keeper.wait()
    hand.wait(1)
    hand.screenshot()
    job = hand.shell.jobs.start_thread(work_for_ever, heard.append, heard.append)
    assert hand.app.next_wake() is None
    hand.router.to_menu()
    hand.wait(0.2)
    assert (job.is_pending, heard) == (False, [])
