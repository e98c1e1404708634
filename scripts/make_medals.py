"""Race the rivals on every rung of the time trial, and write their median times to assets/medals.json."""

import json
import sys
from itertools import combinations, filterfalse, product
from multiprocessing import Pool
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from knotdice.games.races.schemes import ControlMode
from knotdice.games.trial.medals import TABLE, Medal, is_fixed, measured, table_name
from knotdice.games.trial.rules import RUNGS, VARIANTS, Challenge


def _times(task: tuple[Medal, Challenge]) -> list[int]:
    return measured(*task)


def main() -> None:
    table = json.loads(TABLE.read_text(encoding="utf-8"))
    choices = [
        frozenset(some) for count in range(len(VARIANTS) + 1) for some in combinations(VARIANTS, count)
    ]
    challenges = (Challenge(mode, RUNGS[0], variants) for variants, mode in product(choices, ControlMode))
    tasks = list(product(Medal, filterfalse(is_fixed, challenges)))
    with Pool() as pool:
        for (medal, challenge), times in zip(tasks, pool.imap(_times, tasks), strict=True):
            print(f"{table_name(challenge)}, {medal.name.lower()}:", *times, flush=True)
            for dice, time in zip(RUNGS, times, strict=True):
                rung = table.setdefault(table_name(challenge), {}).setdefault(str(dice), [0] * len(Medal))
                rung[list(Medal).index(medal)] = time
    TABLE.write_text(
        json.dumps(table).replace("], ", "],\n  ").replace("}, ", "},\n ") + "\n", encoding="utf-8"
    )


if __name__ == "__main__":
    main()
