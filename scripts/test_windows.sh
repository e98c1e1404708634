#!/usr/bin/env bash
# Tests the game on Windows Python under Wine, on Linux. Any arguments choose among the tests in a window.
# With --without-opengl first, it runs the quick tests instead, as the workflow does on Windows.
# All that it sets up goes in a scratch folder. To keep that for next time, name one in KNOTDICE_WINE.
set -euo pipefail
cd "$(dirname "$0")/.."

for program in wine wineserver micromamba Xvfb xdotool openbox wmctrl xclip; do
  command -v $program >/dev/null || { echo "This needs $program. docs/systems.md lists the packages." >&2; exit 1; }
done

scratch=${KNOTDICE_WINE:-$(mktemp -d)}
mkdir -p "$scratch"
scratch=$(realpath "$scratch")
export WINEPREFIX=$scratch/prefix WINEDEBUG=-all
export WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b'
# Nothing has compiled the packages for this Python, so it does that as it goes, and one has a harmless slip.
export PYTHONDONTWRITEBYTECODE= PYTHONWARNINGS=ignore::SyntaxWarning
x_server=

stop_wine() {
  wineserver --kill 2>/dev/null || true  # Only the one that serves this prefix.
  wineserver --wait || true
}

tidy() {
  [ ! -d "$WINEPREFIX" ] || stop_wine
  [ -z "$x_server" ] || kill "$x_server"
  [ -n "${KNOTDICE_WINE:-}" ] || rm -rf "$scratch"
}
trap tidy EXIT

# Windows Python cannot start with a file for its input or output, so both are pipes.
windows() { : | timeout 1800 wine "$@" 2>&1 | cat; }

version=3.12
python=$scratch/python/python.exe
if [ ! -e "$python" ]; then
  micromamba create --quiet --yes --platform win-64 --prefix "$scratch/python" --channel conda-forge python=$version
  # The first needs a function that Wine lacks. The second is laid out for Linux, and clashes with Lib.
  rm -rf "$scratch/python/DLLs/_wmi.pyd" "$scratch/python/lib"
fi
python3 scripts/test.py --version >/dev/null  # This makes .venv, if need be.
.venv/bin/python scripts/requirements.py "$scratch/python/Lib/site-packages" $version test package
# Wine 8 lacks this function too, and shutil can do without it.
echo 'import _winapi; vars(_winapi).pop("CopyFile2", None)' >"$scratch/python/Lib/site-packages/wine.pth"

rm -f "$scratch/display"
Xvfb -displayfd 3 -screen 0 1400x900x24 -nolisten tcp -noreset 3>"$scratch/display" 2>/dev/null &
x_server=$!
until [ -s "$scratch/display" ]; do kill -0 "$x_server"; sleep 0.1; done
export DISPLAY=:$(cat "$scratch/display") WINEPATH="Z:${scratch//\//\\}\\python\\Library\\bin"
if [ ! -e "$scratch/booted" ]; then
  windows wineboot --init
  windows winecfg -v win10
  # X11's input method would swallow dead keys, which Windows reports like any other.
  windows reg add 'HKCU\Software\Wine\X11 Driver' /v UseXIM /d N /f >/dev/null
  touch "$scratch/booted"
fi

if [ "${1:-}" = --without-opengl ]; then
  CI=true windows "$python" -m pytest -q -p no:cacheprovider "$@"
  exit
fi
[ $# -gt 0 ] || windows "$python" -m pytest -q -p no:cacheprovider tests/store tests/cli/test_cli.py tests/app/test_gamepads.py
stop_wine
python3 scripts/test.py tests/app -n0 --slow -m windows --windows-python "$python" "$@"
