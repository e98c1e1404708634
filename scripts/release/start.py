"""Unpacks an app's archive and starts it: its commands, its doctor, and a game in a window."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

_PATIENCE = 180
_MOVES = 4


def unpack(archive: Path, folder: Path) -> Path:
    """Gives the program."""
    if sys.platform == "darwin":
        subprocess.run(["ditto", "-x", "-k", archive, folder], check=True)
        app = folder / "Knot Dice.app"
        # A download whose seal is broken is called damaged, and no setting opens it.
        subprocess.run(["codesign", "--verify", "--deep", "--strict", app], check=True)
        return app / "Contents" / "MacOS" / "knotdice"
    shutil.unpack_archive(archive, folder)
    return folder / "knotdice" / ("knotdice.exe" if sys.platform == "win32" else "knotdice")


def run(program: Path, *arguments: str | Path) -> bytes:
    print("knotdice", *arguments, flush=True)
    done = subprocess.run([program, *arguments], input=b"", capture_output=True, timeout=_PATIENCE)
    if done.returncode:
        sys.exit(
            f"It ended with status {done.returncode}.\n{done.stderr.decode('ascii', 'backslashreplace')}"
        )
    return done.stdout


def try_commands(program: Path, folder: Path) -> None:
    (design := folder / "ring.txt").write_text("╭╮\n╰╯\n", encoding="utf-8")
    for command, name in (("model", "ring.glb"), ("picture", "ring.pdf")):  # Their libraries are loaded late.
        run(program, command, design, "-o", folder / name)
        if not (folder / name).is_file():
            sys.exit(f"It wrote no {name}.")
    if json.loads(run(program, "simulate", "kells", "--players", "hard", "--json"))["finished"] != 1:
        sys.exit("The computer did not finish its game.")


def can_draw(program: Path, may_lack_opengl: bool) -> bool:
    report = json.loads(run(program, "doctor", "--json"))
    print(json.dumps(report, indent=2), flush=True)
    faults = {part: fault["kind"] for part, fault in report["faults"].items()}
    if faults and not (may_lack_opengl and faults == {"renderer": "NoOpenGLError"}):
        sys.exit(f"The doctor found a fault in: {', '.join(faults)}.")
    return not faults


def try_a_game(program: Path, home: Path) -> None:
    """Two computers play in the window, until their moves are in a saved game."""
    command = ["play", "kells", "--players", "hard,hard", "--seed", "3"]
    print("knotdice", *command, flush=True)
    deadline = time.monotonic() + _PATIENCE
    with subprocess.Popen([program, *command], stdin=subprocess.PIPE) as game:
        while _moves_saved(home) < _MOVES and game.poll() is None and time.monotonic() < deadline:
            time.sleep(0.2)
        was_running = game.poll() is None
        if sys.platform == "win32":  # With the process that thinks for it.
            subprocess.run(["taskkill", "/f", "/t", "/pid", str(game.pid)], capture_output=True)
        game.terminate()
    logs = [log.read_text(encoding="utf-8") for log in home.glob("logs/*")]
    if logs or not was_running or _moves_saved(home) < _MOVES:
        sys.exit("\n".join(["The game did not play.", *logs]))


def _moves_saved(home: Path) -> int:
    for path in home.glob("games/*.json"):
        with suppress(OSError):  # Windows refuses while the game is replacing it.
            return len(json.loads(path.read_bytes())["moves"])
    return 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument(
        "--may-lack-opengl", action="store_true", help="pass with no window, if there is no driver"
    )
    parser.add_argument(
        "--libraries", type=Path, help="a folder of DLLs to put beside the app, such as Mesa's"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        os.environ["KNOTDICE_HOME"] = str(home := folder / "home")
        program = unpack(arguments.archive, folder)
        for library in arguments.libraries.glob("*.dll") if arguments.libraries else ():
            shutil.copy(library, program.parent)
        try_commands(program, folder)
        if can_draw(program, arguments.may_lack_opengl):
            try_a_game(program, home)
            print("The app played in a window.")
        else:
            print("::warning::The app started, but this machine has no OpenGL 3.3, so nothing was drawn.")


if __name__ == "__main__":
    main()
