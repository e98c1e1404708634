"""Runs pip in a virtual environment, for wheels only, with those of the user's settings that do no harm."""

import ast
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from launcher import advice
from launcher.places import python_in

# These say where packages come from and how to get there. Most others change where or what pip installs.
_KEPT = {
    *("index-url", "extra-index-url", "no-index", "find-links", "constraint", "uploaded-prior-to"),
    *("proxy", "cert", "client-cert", "trusted-host", "keyring-provider", "use-feature", "use-deprecated"),
    *("timeout", "default-timeout", "retries", "resume-retries", "cache-dir", "no-cache-dir", "no-input"),
}


def install(folder: Path, wanted: list[str]) -> None:
    pip = [str(python_in(folder)), "-I", "-X", "utf8", "-m", "pip"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        # Only the log tells an index that did not answer from one that has no wheel.
        (log := Path(scratch, "pip.log")).touch()
        done = subprocess.run(
            [*pip, "install", "--only-binary", ":all:", "--disable-pip-version-check", "--log", log, *wanted],
            env=_variables(pip),
            # pip may ask for a password, but what is piped in, and standard output, are the game's.
            stdin=None if os.isatty(0) else subprocess.DEVNULL,
            stdout=sys.stderr,
            stderr=subprocess.PIPE,
        )
        if done.returncode:
            raise advice.for_pip(done.stderr.decode(errors="replace"), log.read_text("utf-8", "replace"))


def _variables(pip: list[str]) -> dict[str, str]:
    """pip cannot be told to forget one setting of a file. So it gets no file, and the rest as variables."""
    others = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    in_full = dict.fromkeys(("PIP_USER", "PIP_GLOBAL", "PIP_SITE", "PIP_QUIET"), "0")
    listed = subprocess.run(
        [*pip, "config", "list"],
        env={**os.environ, **in_full},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    ).stdout
    settings = {
        "PIP_" + name.upper().replace("-", "_"): ast.literal_eval(value)
        for section in ("global", "install", ":env:")
        for name, value in re.findall(rf"^{section}\.([\w-]+)=(['\"].*)$", listed, re.M)
        if name in _KEPT
    }
    # With pip's own five retries, a dead network is silent for over a minute.
    return others | {"PIP_RETRIES": "2"} | settings | {"PIP_CONFIG_FILE": os.devnull}
