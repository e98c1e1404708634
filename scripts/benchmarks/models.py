"""How long the `model` command takes for 36 dice, from its start, with the libraries' loading."""

import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

from benchmarks.common import against
from knotdice.core.build import Build, Position
from knotdice.core.cube import ORIENTATIONS
from knotdice.solver.solids import wrappings
from knotdice.store.builds import write_build

_SHAPES = {"4 x 3 x 3 block": (4, 3, 3), "6 x 6 slab": (6, 6, 1), "36 in a row": (36, 1, 1)}
_ROOT = Path(__file__).resolve().parents[2]


def models() -> dict[str, object]:
    """Each is wrapped, so that every outer face is cut. The time is the slowest of its four models."""
    figures: dict[str, object] = {}
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "build.json")
        for name, sizes in _SHAPES.items():
            places = (Position(*each) for each in product(*map(range, sizes)))
            dice = next(wrappings(dict.fromkeys(places, ORIENTATIONS)))
            source.write_text(write_build(Build.of(dice.items())), encoding="utf-8")
            times = []
            for ending, more in product((".stl", ".glb"), ([], ["--strands"])):
                command = [
                    "-m",
                    "knotdice",
                    "model",
                    str(source),
                    "-o",
                    str(source.with_suffix(ending)),
                    *more,
                ]
                began = time.perf_counter()
                subprocess.run([sys.executable, *command], cwd=_ROOT, check=True)
                times.append(time.perf_counter() - began)
            figures[name] = {"slowest_seconds": against(max(times), 5.0)}
    return figures
