"""Comparing what the app shows with what it showed when the references were made."""

from pathlib import Path

import numpy as np
from PIL import Image

FOLDER = Path(__file__).parent
REMAKE = "If the change is meant, run: python3 scripts/test.py --slow tests/golden --remake"
SIZE = (960, 600)
# Pictures are compared by the mean colours of small squares, which drivers agree on though pixels differ.
SQUARE, TOLERANCE = 12, 10


def squares(image):
    return np.asarray(image.resize((SIZE[0] // SQUARE, SIZE[1] // SQUARE), Image.Resampling.BOX), int)


def differing_squares(name, image):
    with Image.open(FOLDER / "pictures" / f"{name}.jpg") as reference:
        return int((np.abs(squares(reference) - squares(image)).max(axis=2) > TOLERANCE).sum())


class References:
    def __init__(self, remake, scratch):
        self.remake = remake
        self._scratch = scratch

    def check_picture(self, name, image):
        if self.remake:
            image.reduce(2).save(FOLDER / "pictures" / f"{name}.jpg", quality=88, subsampling=0)
        if count := differing_squares(name, image):
            image.save(seen := self._scratch / f"{name}.png")
            raise AssertionError(f"{seen} differs from its reference in {count} squares. {REMAKE}")

    def check_transcript(self, name, lines):
        path = FOLDER / "transcripts" / f"{name}.txt"
        if self.remake:
            path.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
        assert lines == path.read_text(encoding="utf-8").splitlines(), REMAKE
