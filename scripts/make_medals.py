"""Race the rivals on every rung of the time trial, and write their median times to assets/medals.json."""

import json
import sys
from itertools import combinations, product
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from knotdice.games.races.schemes import Technique
from knotdice.games.trial.medals import TABLE, Medal, is_fixed, measured, table_name
from knotdice.games.trial.rules import RUNGS, VARIANTS, Challenge


def main() -> None:
    table = json.loads(TABLE.read_text(encoding="utf-8"))
    choices = [
        frozenset(some) for count in range(len(VARIANTS) + 1) for some in combinations(VARIANTS, count)
    ]
    for variants, technique, dice in product(choices, Technique, RUNGS):
        if not is_fixed(challenge := Challenge(technique, dice, variants)):
            times = [measured(medal, challenge) for medal in Medal]
            table.setdefault(table_name(challenge), {})[str(dice)] = times
    TABLE.write_text(
        json.dumps(table).replace("], ", "],\n  ").replace("}, ", "},\n ") + "\n", encoding="utf-8"
    )


if __name__ == "__main__":
    main()
