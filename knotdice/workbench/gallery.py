"""The builds that come with the game. `scripts/make_gallery.py` makes them."""

from pathlib import Path

from knotdice.store.resources import ASSETS


def gallery() -> dict[str, Path]:
    """By title, in the order of the numbers that their names begin with."""
    paths = sorted((ASSETS / "gallery").glob("*.json"))
    return {path.stem.partition("-")[2].replace("-", " ").capitalize(): path for path in paths}
