"""Runs PyInstaller, in an environment that has it. `package.py` makes one."""

import sys
import tempfile
from pathlib import Path

import PyInstaller.__main__
from environment import ROOT

sys.path.insert(0, str(ROOT))

if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / "dist"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
        # PyInstaller takes its orders only from a file of this kind.
        spec = Path(work) / "knotdice.spec"
        spec.write_text("import bundle.recipe\nbundle.recipe.build(SPECPATH)\n", encoding="utf-8")
        PyInstaller.__main__.run(
            [str(spec), "--noconfirm", "--log-level", "ERROR", "--distpath", str(folder), "--workpath", work]
        )
    print(f"The app is in {folder / ('Knot Dice.app' if sys.platform == 'darwin' else 'knotdice')}")
