"""A saved game of Minarets with its stored review, so that a test need not wait for one."""

import json
import shutil
from pathlib import Path

from knotdice import __version__
from knotdice.games.registry import read_match
from knotdice.store.files import load

SAMPLES = Path(__file__).parents[2] / "samples" / "reviews" / "v1"
GAME = SAMPLES / "game.json"
(REVIEW,) = set(SAMPLES.glob("*.json")) - {GAME}


def sample_match():
    return load(GAME, read_match)


def with_sample(home, **changes):
    """As this release would have written it, and not yet drilled. Gives the review's file."""
    for folder in ("games", "reviews"):
        (home / folder).mkdir(parents=True, exist_ok=True)
    shutil.copy(GAME, home / "games")
    review = json.loads(REVIEW.read_text(encoding="utf-8")) | {"release": __version__, "tries": []} | changes
    (path := home / "reviews" / REVIEW.name).write_text(json.dumps(review), encoding="utf-8")
    return path
