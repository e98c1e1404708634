"""Run inside an old release: its `hard` answers each line of JSON, a game so far, with its move."""

import json
import sys
from importlib import import_module
from typing import Any

if __name__ == "__main__":
    sys.path[0] = sys.argv[1]
    make_bot = import_module("knotdice.bots.players").make_bot
    read_record = import_module("knotdice.match.record").read_record
    for line in sys.stdin:
        asked: dict[str, Any] = json.loads(line)
        match = read_record(asked["record"])
        state = match.game.seen_by(match.state, asked["seat"])
        move = make_bot("hard", asked["seed"], asked["seat"]).choose(match.game, state, asked["seat"])
        print(json.dumps(str(move)), flush=True)
