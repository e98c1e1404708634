"""The builds that come with the game. `scripts/make_gallery.py` makes them."""

from pathlib import Path

from knotdice.core.messages import Message, msg_in
from knotdice.store.resources import ASSETS

# Those that one set will make come first.
_TITLES = {
    "01-little-heart": msg_in("a build", "Little heart"),
    "02-four-leaves": msg_in("a build", "Four leaves"),
    "03-small-cross": msg_in("a build", "Small cross"),
    "04-braid": msg_in("a build", "Braid"),
    "05-little-gable": msg_in("a build", "Little gable"),
    "06-little-cube": msg_in("a build", "Little cube"),
    "07-tower": msg_in("a build", "Tower"),
    "08-steps": msg_in("a build", "Steps"),
    "09-whole-box": msg_in("a build", "Whole box"),
    "10-gateway": msg_in("a build", "Gateway"),
    "11-ring": msg_in("a build", "Ring"),
    "12-bridge": msg_in("a build", "Bridge"),
    "13-lantern": msg_in("a build", "Lantern"),
    "14-endless-plait": msg_in("a build", "Endless plait"),
    "15-carpet-page": msg_in("a build", "Carpet page"),
    "16-ringed-cross": msg_in("a build", "Ringed cross"),
    "17-heart": msg_in("a build", "Heart"),
    "18-picture-frame": msg_in("a build", "Picture frame"),
    "19-gable": msg_in("a build", "Gable"),
    "20-great-cube": msg_in("a build", "Great cube"),
    "21-pyramid": msg_in("a build", "Pyramid"),
    "22-winding-stair": msg_in("a build", "Winding stair"),
    "23-throne": msg_in("a build", "Throne"),
    "24-keep": msg_in("a build", "Keep"),
}


def gallery() -> dict[Path, Message]:
    """Each file with its title, in the order in which they are shown."""
    return {ASSETS / "gallery" / f"{name}.json": title for name, title in _TITLES.items()}


def gallery_file(name: str) -> Path:
    """By its name without the number, such as `great-cube`."""
    return next(path for path in gallery() if path.stem.partition("-")[2] == name)
