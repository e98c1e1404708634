"""Attaches archives to a tag's release on GitHub, with its `gh` command: `publish.py TAG ARCHIVE...`"""

import subprocess
import sys
from pathlib import Path

_NOTES = (
    "Take the archive for your system, and unpack it. The apps are not signed: docs/systems.md says how to"
    " open them, and CHANGELOG.md says how to upgrade."
)


def publish(tag: str, *archives: str) -> None:
    version = tag.removeprefix("v")
    for archive in archives:
        if not Path(archive).name.startswith(f"knotdice-{version}-"):
            sys.exit(f"{archive} is not of version {version}. The tag must agree with knotdice/__init__.py.")
    # A tag that was made on GitHub's own page has its release already.
    if subprocess.run(["gh", "release", "view", tag], capture_output=True).returncode:
        details = ["--verify-tag", "--title", f"Knot Dice {version}", "--notes", _NOTES]
        subprocess.run(["gh", "release", "create", tag, *details, *archives], check=True)
    else:
        subprocess.run(["gh", "release", "upload", tag, "--clobber", *archives], check=True)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    publish(*sys.argv[1:])
