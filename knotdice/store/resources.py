"""The game's own fonts, textures, rules pages and shaders."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries them inside the package. A checkout has them at its top level.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
LANGUAGES = ASSETS / "languages"
SHADERS = _ROOT / "shaders"
RULES = _ROOT / "docs" / "rules"
