"""The builds that come with the game. `scripts/make_gallery.py` makes them."""

from pathlib import Path

from knotdice.core.messages import Message, msg_in
from knotdice.store.resources import ASSETS

_TITLES = {
    "01-endless-plait": msg_in("a build", "Endless plait"),
    "02-carpet-page": msg_in("a build", "Carpet page"),
    "03-ringed-cross": msg_in("a build", "Ringed cross"),
    "04-heart": msg_in("a build", "Heart"),
    "05-picture-frame": msg_in("a build", "Picture frame"),
    "06-gable": msg_in("a build", "Gable"),
    "07-little-cube": msg_in("a build", "Little cube"),
    "08-great-cube": msg_in("a build", "Great cube"),
    "09-pyramid": msg_in("a build", "Pyramid"),
    "10-winding-stair": msg_in("a build", "Winding stair"),
    "11-throne": msg_in("a build", "Throne"),
    "12-keep": msg_in("a build", "Keep"),
}


def gallery() -> dict[Path, Message]:
    """Each file with its title, in the order in which they are shown."""
    return {ASSETS / "gallery" / f"{name}.json": title for name, title in _TITLES.items()}


def gallery_file(name: str) -> Path:
    """By its name without the number, such as `great-cube`."""
    return next(path for path in gallery() if path.stem.partition("-")[2] == name)
