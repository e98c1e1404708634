"""The real launcher, on a tiny game whose wheels are made here, so that no network is needed."""

import hashlib
import http.server
import json
import os
import platform
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
import threading
import zipfile
from base64 import urlsafe_b64encode
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest
from launcher import advice
from launcher.install import install
from launcher.places import ROOT, python_in

slow = pytest.mark.slow
posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs links or signals")

PROJECT = """
[project]
dependencies = ["pebble>=1,<3"]
optional-dependencies = {test = ["pytest"], package = ["pytest"]}
"""
GAME = """
import json, multiprocessing, os, sys
import knotdice, pebble.shape

if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        thinker = pool.apply(knotdice.where)
    print(json.dumps([knotdice.where(), thinker, pebble.__file__, os.getcwd(), sys.argv[1:]]))
"""
WHERE = "import os\ndef where(): return os.path.dirname(os.path.dirname(__file__))"
ECHO = "import json, os, sys\nif __name__ == '__main__': print(json.dumps([os.getcwd(), sys.argv[1:]]))"
NO_WHEEL_LOG = """Skipping link: No sources permitted for moderngl: file:///index/moderngl-5.13.0.tar.gz
ERROR: No matching distribution found for moderngl<6,>=5.12"""


def make_wheel(folder, name, version, files, needs=(), tag="py3-none-any"):
    info = f"{name}-{version}.dist-info"
    files = files | {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        + "".join(f"Requires-Dist: {each}\n" for each in needs),
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
    }
    record = f"{info}/RECORD,,\n"
    with zipfile.ZipFile(folder / f"{name}-{version}-{tag}.whl", "w") as wheel:
        for path, text in files.items():
            wheel.writestr(path, text)
            digest = urlsafe_b64encode(hashlib.sha256(text.encode()).digest()).decode().rstrip("=")
            record += f"{path},sha256={digest},{len(text)}\n"
        wheel.writestr(f"{info}/RECORD", record)


@pytest.fixture(scope="module")
def wheels(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheels")
    pebble = {"pebble/__init__.py": "import grit", "pebble/shape.py": "ROUND = True", "pebble/fast.so": "ELF"}
    make_wheel(folder, "pebble", "1.0", pebble, ["grit"])
    make_wheel(folder, "grit", "1.0", {"grit.py": "FINE = True"})
    make_wheel(folder, "pytest", "1.0", {"pytest.py": ECHO})
    make_wheel(folder, "exotic", "1.0", {}, tag="cp27-cp27m-win32")
    make_wheel(folder, "needy", "1.0", {}, ["exotic"])
    make_wheel(folder, "needy", "1.1", {}, ["exotic"])
    # pip would rather have this, and would fail to build it.
    (folder / "pebble-2.0.tar.gz").touch()
    (folder / "raw_stone-1.0.tar.gz").touch()
    return folder


def variables(wheels=None, **more):
    """This machine's settings for pip are left out. With no wheels, there is nowhere to fetch from."""
    own = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("PIP_") and not name.lower().endswith("_proxy")
    }
    links = {"PIP_FIND_LINKS": wheels.as_uri()} if wheels else {}
    every = own | {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "PIP_NO_CACHE_DIR": "1"} | links | more
    return {name: str(value) for name, value in every.items()}


def start(game, *arguments, script="play.py", python=sys.executable, cwd=None, **settings):
    return subprocess.Popen(
        [python, game / "scripts" / script, *arguments],
        env=variables(**settings),
        cwd=cwd or game,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
        # A shell starts its background jobs deaf to Ctrl+C, and the tests may be one.
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL) if os.name == "posix" else None,
    )


def finish(process):
    out, said = process.communicate(timeout=120)
    assert "Traceback" not in said
    return process.returncode, out, said


def plays(game, process=None, **settings):
    """Both processes run this folder's code, with this folder's packages. Returns what the launcher said."""
    status, out, said = finish(process or start(game, **settings))
    assert status == 0, said
    code, thinker, package, _, _ = json.loads(out)
    assert Path(code) == Path(thinker) == game
    assert Path(package).is_relative_to(game / ".venv")
    assert not list(game.glob(".venv-scratch*"))
    return said


def make_game(folder):
    for name, text in {
        "pyproject.toml": PROJECT,
        "knotdice/__init__.py": WHERE,
        "knotdice/__main__.py": GAME,
        "scripts/freeze.py": "import environment\n" + ECHO,
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    shutil.copytree(ROOT / "scripts" / "launcher", folder / "scripts" / "launcher")
    for name in ("environment", "requirements", "play", "test", "package"):
        shutil.copy(ROOT / "scripts" / f"{name}.py", folder / "scripts")
    return folder


def site(game):
    return Path(sysconfig.get_path("purelib", "venv", {"base": str(game / ".venv")}))


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.fixture
def fresh(tmp_path):
    return make_game(tmp_path.resolve() / "fresh")


@pytest.fixture(scope="module")
def original(tmp_path_factory, wheels):
    game = make_game(tmp_path_factory.mktemp("original").resolve())
    plays(game, wheels=wheels)
    return game


@pytest.fixture
def game(original, tmp_path):
    """A copy of an installed game, which has been played since."""
    copy = shutil.copytree(original, tmp_path.resolve() / "the gäme", symlinks=True)
    assert plays(copy) == ""
    return copy


@contextmanager
def serving(handler):
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@slow
def test_a_usual_launch_starts_nothing_but_the_game(game):
    (game / "scripts" / "launcher" / "repair.py").unlink()
    assert plays(game) == ""


@slow
def test_the_environment_can_be_used_with_no_launcher(original, game, tmp_path):
    pip = python_in(original / ".venv").with_name("pip")
    assert str(site(original)) in subprocess.check_output([pip, "--version"], text=True)
    program = "import knotdice; print(ascii(knotdice.where()))"
    found = subprocess.check_output([python_in(game / ".venv"), "-I", "-c", program], text=True)
    assert found.strip() == ascii(str(game))


@slow
def test_with_no_network_it_starts_if_all_that_it_needs_is_there(game):
    edit(game / "pyproject.toml", "[project]", "# A comment.\n[project]")
    assert plays(game) == ""
    edit(game / "pyproject.toml", ">=1,<3", ">=0.5")
    edit(site(game) / "pebble" / "shape.py", "True", "False")
    shutil.rmtree(site(game) / "pip")
    (site(game) / "junk-1.0.dist-info").mkdir()
    assert plays(game.rename(game.with_name(f"re{os.pathsep}named"))) == ""


@slow
def test_a_copy_with_an_editable_install_of_the_original_runs_its_own_code(original, game):
    for each in (*game.glob(".venv/checked-*"), *site(game).glob("*knotdice.pth")):
        each.unlink()
    (game / ".venv" / "installed-game").write_text("0" * 64)
    (site(game) / "_editable_impl_knotdice.pth").write_text(str(original))
    shutil.copytree(original / "knotdice", site(game) / "knotdice")
    assert plays(game, cwd=original) == ""


@slow
def test_the_working_directory_is_kept_and_its_modules_are_not_used(game, tmp_path):
    (tmp_path / "grit.py").write_text("raise ImportError")
    process = start(game, "a file", "--json", cwd=tmp_path, PYTHONPATH=tmp_path, PYTHONSAFEPATH=1)
    assert json.loads(finish(process)[1])[3:] == [str(tmp_path.resolve()), ["a file", "--json"]]


@slow
def test_an_extra_is_added_to_the_environment_that_is_there(game, wheels, tmp_path):
    (mine := game / ".venv" / "mine").touch()
    folder, arguments = json.loads(
        finish(start(game, "-x", script="test.py", cwd=tmp_path, wheels=wheels))[1]
    )
    assert (Path(folder), arguments[-1]) == (game, "-x")
    out = finish(start(game, "there", script="package.py", cwd=tmp_path, PYTHONSAFEPATH=1))[1]
    assert json.loads(out) == [str(tmp_path.resolve()), ["there"]]
    assert mine.exists()


def python_removed(game):
    python_in(game / ".venv").unlink()
    python_in(game / ".venv").symlink_to(game / "gone")


def python_replaced(game):
    edit(game / ".venv" / "pyvenv.cfg", f"version = {sysconfig.get_python_version()}", "version = 3.1")


def from_another_system(game):
    python_in(game / ".venv").parent.rename(game / ".venv" / ("bin" if os.name == "nt" else "Scripts"))


def file_deleted(game):
    (site(game) / "pebble" / "shape.py").unlink()


def compiled_module_damaged(game):
    (site(game) / "pebble" / "fast.so").write_text("junk")


def import_fails(game):
    (site(game) / "grit.py").write_text("raise ImportError('wrong machine')")


def half_installed_and_no_pip(game):
    for each in (*site(game).glob("grit*"), *site(game).glob("pip*")):
        shutil.rmtree(each) if each.is_dir() else each.unlink()


@slow
@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (python_replaced, "replaced by another version"),
        (from_another_system, "does not run"),
        (file_deleted, "shape.py"),
        (compiled_module_damaged, "fast.so"),
        (import_fails, "wrong machine"),
    ],
)
def test_harm_is_noticed_and_a_rebuild_begins(game, harm, cause):
    harm(game)
    with start(game) as process:
        said = process.stderr.readline(), process.stderr.readline()
        process.terminate()
    assert cause in said[0] and "Setting up" in said[1]


@slow
@pytest.mark.parametrize("harm", [pytest.param(python_removed, marks=posix), half_installed_and_no_pip])
def test_a_broken_environment_is_rebuilt(game, wheels, harm):
    (game / ".venv" / "pip.conf").write_text("[global]")
    harm(game)
    assert "Setting up" in plays(game, wheels=wheels)
    assert (game / ".venv" / "pip.conf").exists()
    assert plays(game) == ""


@slow
def test_a_rebuild_that_fails_leaves_the_old_environment(game, wheels):
    shutil.rmtree(site(game) / "pip")
    edit(game / "pyproject.toml", ">=1,<3", ">=2")
    status, _, said = finish(start(game, wheels=wheels))
    assert status == 1 and "Setting up" in said and "pebble has no wheel" in said
    edit(game / "pyproject.toml", ">=2", ">=1")
    assert plays(game) == ""


@slow
@pytest.mark.parametrize("name", [".venv", ".venv/notes.txt"])
def test_what_is_no_environment_is_kept(fresh, name):
    (fresh / name).parent.mkdir(exist_ok=True)
    (fresh / name).write_text("precious")
    (fresh / ".venv-kept-1").touch()
    with start(fresh) as process:
        assert ".venv-kept-2" in process.stderr.readline()
        process.terminate()
        finish(process)
    assert (fresh / name.replace(".venv", ".venv-kept-2")).read_text() == "precious"
    assert not (fresh / ".venv").exists()


@slow
@posix
def test_ctrl_c_ends_quietly_and_two_launches_then_share_one_install(fresh, wheels):
    process = start(fresh, wheels=wheels)
    assert any("Processing" in line for line in process.stderr), "pip's progress is shown as it goes"
    os.killpg(process.pid, signal.SIGINT)
    assert finish(process)[:2] == (130, "")
    (fresh / ".venv-scratch-1" / "left-by-a-power-cut").mkdir(parents=True)
    both = [start(fresh, wheels=wheels), start(fresh, wheels=wheels)]
    assert sorted("Setting up" in plays(fresh, each) for each in both) == [False, True]


@slow
def test_of_the_users_settings_only_the_way_to_the_packages_is_followed(fresh, wheels, tmp_path):
    for wheel in wheels.glob("*.whl"):
        (folder := tmp_path / "index" / wheel.name.partition("-")[0]).mkdir(parents=True, exist_ok=True)
        shutil.copy(wheel, folder)
    astray, settings = tmp_path / "astray", tmp_path / "pip.conf"
    with serving(partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)) as address:
        settings.write_text(
            f"[global]\nindex-url = {address}/wrong\nuser = true\nquiet = 2\nrequire-virtualenv = true\n"
            f"[install]\nindex-url = {address}/index\ntarget = {astray}\nprefix = {astray}\nroot = {astray}\n"
            "no-binary = :all:\nno-deps = true\ndry-run = true\n"
        )
        hostile = {
            "PIP_USER": 1,
            "PIP_TARGET": astray,
            "PIP_NO_BINARY": ":all:",
            "PYTHONHOME": sys.base_prefix,
        }
        plays(fresh, PIP_CONFIG_FILE=settings, PIP_NO_INDEX=0, PYTHONPATH=tmp_path / "index", **hostile)
    assert not astray.exists()


def failure_of(original, monkeypatch, wanted, **settings):
    monkeypatch.setattr(os, "environ", variables(PIP_RETRIES=0, **settings))
    with pytest.raises(advice.SetupError) as caught:
        install(original / ".venv", [wanted])
    return str(caught.value)


@slow
@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        ("exotic", "exotic has no wheel"),
        ("needy", "exotic has no wheel"),
        ("raw-stone", "raw-stone has no wheel"),
        ("absent", "pip finds no absent"),
    ],
)
def test_a_missing_wheel_is_told_from_a_missing_package(original, wheels, monkeypatch, wanted, words):
    assert words in failure_of(original, monkeypatch, wanted, wheels=wheels)


@slow
def test_an_index_that_does_not_answer_is_no_network(original, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        assert "no network" in failure_of(
            original, monkeypatch, "exotic", PIP_NO_INDEX=0, PIP_INDEX_URL=index
        )


@slow
def test_the_users_proxy_is_used_and_its_refusal_is_shown(original, monkeypatch):
    class Refusing(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(403 if self.path.startswith("http:") else 404)

    with serving(Refusing) as address:
        said = failure_of(
            original, monkeypatch, "exotic", PIP_NO_INDEX=0, PIP_INDEX_URL=address, PIP_PROXY=address
        )
    assert "403" in said and "proxy" in said


@pytest.mark.parametrize(
    ("system", "machine", "build", "version", "glibc", "words"),
    [
        ("darwin", "x86_64", "macosx-10.15-universal2", "3.14", "", "Install Python 3.13"),
        ("win32", "ARM64", "win-arm64", "3.13", "", "Install Python 3.13"),
        ("win32", "AMD64", "win32", "3.13", "", "Install Python 3.13"),
        ("linux", "x86_64", "linux-x86_64", "3.16", "2.41", "Install Python 3.13"),
        ("linux", "x86_64", "linux-x86_64", "3.13", "2.41", "another index"),
        ("linux", "x86_64", "linux-x86_64", "3.11", "2.17", "glibc 2.28"),
        ("linux", "aarch64", "linux-aarch64", "3.13", "2.41", "apt install g++"),
    ],
)
def test_the_advice_for_no_wheel_suits_the_machine(
    monkeypatch, system, machine, build, version, glibc, words
):
    with monkeypatch.context() as fake:
        fake.setattr(sys, "platform", system)
        fake.setattr(platform, "machine", lambda: machine)
        fake.setattr(platform, "libc_ver", lambda: ("glibc", glibc))
        fake.setattr(sysconfig, "get_platform", lambda: build)
        fake.setattr(sysconfig, "get_python_version", lambda: version)
        said = str(advice.for_pip("", NO_WHEEL_LOG))
    assert "moderngl has no wheel" in said and words in said


def test_a_project_file_that_cannot_be_read_is_named(fresh):
    edit(fresh / "pyproject.toml", "[project]", "<<<<<<<")
    status, _, said = finish(start(fresh))
    assert status == 1 and "pyproject.toml" in said


@pytest.mark.parametrize("version", ["2.7", "3.6", "3.10"])
def test_an_old_python_is_turned_away_in_a_sentence(fresh, version):
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    own = pyenv.glob(f"versions/{version}.*/bin/python") if sys.platform != "win32" else ()
    places = (*own, shutil.which(f"python{version}"))
    working = (each for each in places if each and not subprocess.run([each, "-c", ""]).returncode)
    python = next(working, None) or pytest.skip(f"there is no Python {version}")
    for script in ("play.py", "test.py", "package.py"):
        status, _, said = finish(start(fresh, script=script, python=python))
        assert status == 1 and f"needs Python 3.11 or later, and this is {version}." in said
