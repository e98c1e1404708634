"""What the benchmarks share."""

import os
import time

_CORES = os.cpu_count() or 1


def unshared_time() -> float:
    """The clock as if nothing else ran: this thread's processor time, and the others' over all the cores."""
    own = time.thread_time()
    return own + (time.process_time() - own) / _CORES


def against(value: float, most: float) -> dict[str, object]:
    return {"measured": round(value, 2), "target": most, "met": value <= most}
