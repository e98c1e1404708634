"""`knotdice doctor`: what a bug report needs, with nothing in it that is personal."""

import argparse
import json
import os
import re
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any

from knotdice import __version__
from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import Text, in_a_row, msg, msg_in

PACKAGES = (
    *("icu4py", "manifold3d", "markdown-it-py", "moderngl", "numpy", "pillow", "platformdirs"),
    *("pyglet", "pyrr", "pysdl2-dll", "python-bidi", "reportlab", "trimesh", "uharfbuzz"),
    *(() if sys.platform == "linux" else ("prismatoid",)),
)
# A folder's name may have spaces, so a path is taken to run to a quotation mark, a colon or the line's end.
_PATH = re.compile(r"""(?<![\w.])(?:[A-Za-z]:)?[\\/]+(?:[^\\/:\n]+[\\/]+)+[^\\/'"\n:)]*""")
Report = dict[str, Any]


def doctor(arguments: argparse.Namespace) -> None:
    report = _examine()
    if arguments.json:
        print(json.dumps(report))
        return
    for line in _versions(report):
        print(line)
    for part, (label, describe) in _PARTS.items():
        if part in report["faults"] or part in report:
            fault = report["faults"].get(part)
            print(
                msg(
                    "{part}: {findings}",
                    part=label,
                    findings=fault["cause"] if fault else describe(report[part]),
                )
            )


def _examine() -> Report:
    import platform
    from importlib import metadata

    report: Report = {
        "knotdice": __version__,
        "packaged": hasattr(sys, "frozen"),
        "system": platform.platform(),
        "cores": os.cpu_count(),
        "python": platform.python_version(),
        "packages": dict.fromkeys(PACKAGES),
        "faults": {},
    }
    for name in PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            report["packages"][name] = metadata.version(name)
    try:
        from knotdice.app.checkup import Checkup
    except Exception as error:  # A package is broken, and the versions may show which.
        report["faults"]["renderer"] = _fault(error)
        return report
    with closing(Checkup()) as checkup:
        for part in _PARTS:
            if "renderer" in report or part not in ("screen", "frames"):
                try:
                    report[part] = getattr(checkup, part)()
                except Exception as error:  # Whatever is wrong is what the report is for.
                    report["faults"][part] = _fault(error)
    return report


def _fault(error: Exception) -> dict[str, str]:
    kind = type(error).__name__
    cause = str(error) if isinstance(error, KnotDiceError) else f"{kind}: {error}"
    return {"kind": kind, "cause": " ".join(_PATH.sub("...", cause).split())}


def _versions(report: Report) -> list[Text]:
    packages = in_a_row(f"{name} {version or '?'}" for name, version in report["packages"].items())
    version, python = report["knotdice"], report["python"]
    return [
        msg("Knot Dice {version}, the packaged app, with Python {python}", version=version, python=python)
        if report["packaged"]
        else msg("Knot Dice {version}, on Python {python}", version=version, python=python),
        msg("System: {system}, cores: {cores}", system=report["system"], cores=report["cores"]),
        msg("Packages: {packages}", packages=packages),
    ]


def _renderer(found: Report) -> Text:
    return msg(
        "{renderer}, from {vendor}, OpenGL {version}",
        renderer=found["renderer"],
        vendor=found["vendor"],
        version=found["version"],
    )


def _screen(found: Report) -> Text:
    (width, height), hertz = found["size"], found["hertz"]
    size = msg("{width}x{height} at a scale of {scale}", width=width, height=height, scale=found["scale"])
    return in_a_row(filter(None, (size, hertz and msg("{hertz} Hz", hertz=hertz), found["desktop"])))


def _frames(found: Report) -> Text:
    return msg(
        "{median} ms each, {worst} ms at worst, {rate} a second, at {width}x{height}, quality {quality}",
        median=found["median_ms"],
        worst=found["worst_ms"],
        rate=found["per_second"],
        width=found["pixels"][0],
        height=found["pixels"][1],
        quality=found["quality"],
    )


def _gamepads(found: list[Report]) -> Text:
    def one(pad: Report) -> Text:
        if not pad["is_known"]:
            return msg("one that the game does not know ({code})", code=pad["code"])
        return msg("{make} ({code})", make=pad["make"] or msg("another make"), code=pad["code"])

    return in_a_row(map(one, found)) if found else msg("none was found")


# Each is named as `Checkup` names its trial.
_PARTS: dict[str, tuple[Text, Callable[[Any], Text]]] = {
    "renderer": (msg("Renderer"), _renderer),
    "screen": (msg("Screen"), _screen),
    "frames": (msg("Frames of a roll"), _frames),
    "sound": (msg("Sound"), lambda driver: driver or msg("no device was found")),
    "voice": (msg("Voice"), lambda name: name or msg_in("a voice", "none was found")),
    "gamepads": (msg("Gamepads"), _gamepads),
}
