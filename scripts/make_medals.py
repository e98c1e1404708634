"""Race the rivals on every rung of the time trial, and write their median times to assets/medals.json."""

import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from knotdice.engine.notes import Scheme
from knotdice.games.trial.medals import TABLE, Medal, measured
from knotdice.games.trial.rules import RUNGS


def main() -> None:
    table = {
        scheme: {dice: [measured(medal, scheme, dice) for medal in Medal] for dice in RUNGS}
        for scheme in Scheme
    }
    TABLE.write_text(
        json.dumps(table).replace("], ", "],\n  ").replace("}, ", "},\n ") + "\n", encoding="utf-8"
    )


if __name__ == "__main__":
    main()
