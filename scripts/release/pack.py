"""Packs the app that package.py made into one archive, beside it. An argument replaces dist."""

import platform
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def pack(folder: Path) -> Path:
    version = runpy.run_path(str(ROOT / "knotdice" / "__init__.py"))["__version__"]
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    base = folder / f"knotdice-{version}-{system}-{platform.machine().lower().replace('amd64', 'x86_64')}"
    app = folder / ("Knot Dice.app" if sys.platform == "darwin" else "knotdice")
    if not app.is_dir():
        sys.exit(f"There is no {app}. Run scripts/package.py first.")
    if sys.platform == "darwin":  # Python's own zip would lose the app's symbolic links.
        subprocess.run(["ditto", "-c", "-k", "--keepParent", app, f"{base}.zip"], check=True)
        return Path(f"{base}.zip")
    return Path(
        shutil.make_archive(str(base), "zip" if sys.platform == "win32" else "gztar", folder, app.name)
    )


if __name__ == "__main__":
    print(pack(Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / "dist").name)
