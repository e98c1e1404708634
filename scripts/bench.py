"""Measure the game against its targets. `docs/internals/performance.md` explains each figure."""

import argparse
import json
import sys
from importlib import import_module
from importlib.util import find_spec

import environment

# Each is a function of that name in a module of `benchmarks`.
BENCHMARKS = {
    "frames": "frames",
    "play": "frames",
    "own_time": "own_time",
    "latency": "latency",
    "room": "room",
    "presses": "presses",
    "start": "resources",
    "idle": "resources",
    "memory": "resources",
    "readers": "readers",
    "cupboard": "cupboard",
    "pages": "pages",
    "finishing": "finishing",
    "models": "models",
    "races": "races",
    "puzzles": "puzzles",
    "stopping": "stopping",
    "speed": "strength",
    "strength": "strength",
    "matches": "matches",
    "calibration": "calibration",
    "reviews": "reviews",
    "ladder": "ladder",
}
SLOW = (
    "presses",
    "strength",
    "matches",
    "calibration",
    "reviews",
    "ladder",
)  # They play many whole games, and run only when named.
_NAMED_ONLY = (*SLOW, "races")
YARDSTICKS = {"speed": "chess", "matches": "pyspiel"}  # Packages of the `bench` extra that one needs.


def show(figures: object, indent: int = 0) -> None:
    assert isinstance(figures, dict)
    for name, value in figures.items():
        print(" " * indent + f"{name}: {'' if isinstance(value, dict) else value}")
        if isinstance(value, dict):
            show(value, indent + 2)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "name", nargs="?", choices=list(BENCHMARKS), help=f"default: all but {', '.join(_NAMED_ONLY)}"
    )
    parser.add_argument("--games", type=int, help="for a slow one: how many games each contest has")
    parser.add_argument("--only", metavar="NAME", help="for a slow one: the game or contest to play")
    parser.add_argument("--busy", action="store_true", help="for frames and play: go by processor time")
    parser.add_argument("--frames", type=int, help="for play: the most frames of each game")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    names = [arguments.name] if arguments.name else [name for name in BENCHMARKS if name not in _NAMED_ONLY]
    limits = {name: given for name in ("games", "only") if (given := getattr(arguments, name))}
    if limits and arguments.name not in SLOW:
        parser.error(f"--games and --only are for {', '.join(SLOW)}")
    for name, takers in (("busy", ("frames", "play")), ("frames", ("play",))):
        if given := getattr(arguments, name):
            if arguments.name not in takers:
                parser.error(f"--{name} is for {' and '.join(takers)}")
            limits[name] = given
    if not all(find_spec(YARDSTICKS[name]) for name in names if name in YARDSTICKS):
        return environment.run("test,bench", *sys.argv)
    if not all(map(find_spec, ("moderngl", "pyglet", "pyrr", "PIL", "platformdirs", "psutil"))):
        return environment.run("test", *sys.argv)
    sys.path.insert(0, str(environment.ROOT))
    results = {
        name: getattr(import_module(f"benchmarks.{BENCHMARKS[name]}"), name)(**limits) for name in names
    }
    figures = results[arguments.name] if arguments.name else results
    if arguments.json:
        print(json.dumps(figures))
    else:
        show(figures)
    return 0


if __name__ == "__main__":
    sys.exit(main())
