"""What makes the tests cheaper and changes no result. It must be imported before numpy is."""

import gc
import os
import sys
from functools import lru_cache, wraps

# The matrices are too small to share, and a waiting thread spins on a core that another test could use.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Dozens of tests start Python afresh, and each would compile the whole program again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
gc.set_threshold(50_000)


def _remembered(draw):
    first = lru_cache(maxsize=8192)(draw)
    return wraps(draw)(lambda *arguments, **named: first(*arguments, **named).copy())


def remember_sprites():
    """Each test's app has an empty atlas, and would draw the same labels and panels as the last."""
    from knotdice.ui import sprites
    from knotdice.ui.text import lettering, plain

    for name in ("box", "face", "icon", "sunburst", "vellum"):
        setattr(sprites, name, _remembered(getattr(sprites, name)))
    afresh, remembered = lettering.ink, _remembered(lettering.ink)

    def ink(text, style, scale):
        """Other scripts depend on the system's fonts, which a test may take away."""
        return (remembered if plain.can_draw(text, style.font) else afresh)(text, style, scale)

    lettering.ink = ink
