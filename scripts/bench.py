"""Measure the game against its targets. `docs/performance.md` explains each figure."""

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
    "room": "room",
    "start": "resources",
    "idle": "resources",
    "memory": "resources",
    "readers": "readers",
    "cupboard": "cupboard",
    "finishing": "finishing",
    "races": "races",
    "puzzles": "puzzles",
    "speed": "strength",
    "strength": "strength",
}


def show(figures: object, indent: int = 0) -> None:
    assert isinstance(figures, dict)
    for name, value in figures.items():
        print(" " * indent + f"{name}: {'' if isinstance(value, dict) else value}")
        if isinstance(value, dict):
            show(value, indent + 2)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "name", nargs="?", choices=list(BENCHMARKS), help="default: all but strength, which is slow"
    )
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    if not all(map(find_spec, ("moderngl", "pyglet", "pyrr", "PIL", "platformdirs", "psutil"))):
        return environment.run("test", *sys.argv)
    sys.path.insert(0, str(environment.ROOT))
    names = [arguments.name] if arguments.name else [name for name in BENCHMARKS if name != "strength"]
    results = {name: getattr(import_module(f"benchmarks.{BENCHMARKS[name]}"), name)() for name in names}
    figures = results[arguments.name] if arguments.name else results
    if arguments.json:
        print(json.dumps(figures))
    else:
        show(figures)
    return 0


if __name__ == "__main__":
    sys.exit(main())
