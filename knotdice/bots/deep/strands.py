"""One step along a strand, as a table.

A heading is the side by which a strand leaves a die, and 4 more if it will cross the next one anticlockwise.
"""

import numpy as np

from knotdice.core.faces import OPEN_BITS, SIDES
from knotdice.core.strands import next_open

NO_WAY = 8


def _exits() -> list[list[int]]:
    exits = [[NO_WAY] * 8 for _ in range(16)]
    for glyph, pattern in OPEN_BITS.items():
        for entry in (side for side in SIDES if pattern >> side & 1):
            exits[pattern][entry.opposite] = next_open(glyph, entry, True) + 4
            exits[pattern][entry.opposite + 4] = next_open(glyph, entry, False)
    return exits


EXIT = np.array(_exits())  # By the pattern of the next die, and the heading: the heading beyond it.
