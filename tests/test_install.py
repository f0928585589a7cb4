"""The wheel, installed outside the checkout and run from another folder."""

import os
import pwd
import re
import shutil
import signal
import stat
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from contextlib import closing, suppress
from pathlib import Path

import pytest

from harness.daemon import BIN, PATIENCE, Client, eventually
from marias import __version__
from marias.bots.solver import IMPLEMENTATION
from marias.server.admin import SOCKET_NAME

CHECKOUT = Path(__file__).parent.parent
SOURCES = ("marias", "twisted", "man", "setup.cfg", "setup.py", "README.md", "LICENSE")
LEFTOVERS = shutil.ignore_patterns("__pycache__", "dropin.cache", ".*")
DEPENDENCIES = sysconfig.get_path("purelib")
PYTHON = f"python{sys.version_info.major}.{sys.version_info.minor}"
IS_ROOT = os.geteuid() == 0
NOBODY = pwd.getpwnam("nobody")
AS_NOBODY = {"user": NOBODY.pw_uid, "group": NOBODY.pw_gid, "extra_groups": []}


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def outside():
    """A folder that, unlike pytest's own, another user can enter."""
    with tempfile.TemporaryDirectory(prefix="marias-", dir="/tmp") as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture(scope="module")
def sources(outside):
    """A copy, because building leaves files behind and picks up those of earlier builds."""
    copy = outside / "sources"
    copy.mkdir()
    for source in (path for path in CHECKOUT.iterdir() if path.name in SOURCES):
        if source.is_dir():
            shutil.copytree(source, copy / source.name, ignore=LEFTOVERS)
        else:
            shutil.copy(source, copy)
    return copy


@pytest.fixture(scope="module")
def wheel(outside, sources):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", outside, sources)
    return next(outside.glob("*.whl"))


@pytest.fixture(scope="module")
def python_for_nobody():
    """An interpreter with which root's guest can load our dependencies, if there is one."""
    probe = f"import site; site.addsitedir({DEPENDENCIES!r}); import argon2, sqlite3, twisted, venv"
    for python in (sys.executable, shutil.which(PYTHON, path=os.defpath)) if IS_ROOT else ():
        with suppress(OSError, AssertionError):
            if python:
                run(python, "-c", probe, cwd="/", **AS_NOBODY)
                return python
    return None


@pytest.fixture(scope="module")
def install(outside, wheel, python_for_nobody):
    """A read-only environment with the wheel. It borrows our dependencies, but not our marias."""
    root = outside / "install"
    run(python_for_nobody or sys.executable, "-m", "venv", "--without-pip", root, umask=0o022)
    pip = (sys.executable, "-m", "pip", "--python", root / "bin" / "python")
    run(*pip, "install", "--no-index", "--no-deps", wheel, umask=0o022)
    borrowed = root / "lib" / PYTHON / "site-packages" / "dependencies.pth"
    borrowed.write_text(DEPENDENCIES)
    run("chmod", "-R", "a+rX,a-w", root)
    yield root
    run("chmod", "-R", "u+w", root)


@pytest.fixture
def elsewhere(outside):
    folder = Path(tempfile.mkdtemp(dir=outside))
    folder.chmod(0o777)
    return folder


def twistd(install, *flags):
    return [
        *(install / "bin" / "python", BIN / "twistd", *flags),
        *("marias", "--data", "data", "--listen", "tcp:0:interface=127.0.0.1"),
    ]


def join(log):
    """Wait for the server that writes this log, and sit down at a table."""
    eventually(lambda: log.exists() and " serves " in log.read_text(), "the server")
    player = Client(int(re.search(r"starting on (\d+)", log.read_text())[1]))
    player.say("serv hello 2", "serv newClient Eva", "lobby create voleny")
    player.until("lobby joined .*")
    return player


def ask_manhole(install, folder, source):
    return run(install / "bin" / "marias", "admin", "--data", "data", "-c", source, cwd=folder)


def test_the_wheel_holds_every_file_of_the_package_and_the_man_pages(wheel):
    def files_in(folder):
        for parent, folders, names in os.walk(CHECKOUT / folder):
            folders[:] = set(folders) - LEFTOVERS(parent, folders)
            yield from (Path(parent, name) for name in set(names) - LEFTOVERS(parent, names))

    code = {str(file.relative_to(CHECKOUT)) for file in (*files_in("marias"), *files_in("twisted"))}
    # The wheel has the compiled solver in place of its sources, and no types for the linter.
    code = {name for name in code if not name.endswith((".c", ".h", ".so", ".d.ts"))}
    pages = {
        f"marias-{__version__}.data/data/share/man/man{page.suffix[1:]}/{page.name}"
        for page in files_in("man")
    }
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    compiled = {"marias/bots/solver/_native.abi3.so"} if IMPLEMENTATION == "C" else set()
    assert packed == code | pages | compiled


def test_the_command_works_from_any_folder(install, elsewhere):
    assert run(install / "bin" / "marias", "--version", cwd=elsewhere) == f"marias {__version__}\n"


def test_an_ordinary_user_serves_from_a_read_only_install(install, elsewhere, python_for_nobody):
    log = elsewhere / "output"
    with log.open("wb") as output:
        server = subprocess.Popen(
            twistd(install, "--nodaemon", "--pidfile="),
            cwd=elsewhere,
            stdout=output,
            stderr=output,
            **(AS_NOBODY if python_for_nobody else {}),
        )
    try:
        with closing(join(log)) as player:
            origin = ask_manhole(install, elsewhere, "import marias; marias.__file__")
            assert Path(origin).is_relative_to(install)
            server.terminate()
            assert player.rest()[-1] == "serv bye shutdown"
        assert server.wait(PATIENCE) in (0, -signal.SIGTERM)
    finally:
        server.kill()
    assert "Server Shut Down" in log.read_text()
    assert "Traceback" not in log.read_text()


@pytest.mark.parametrize("drops_root", [False, True], ids=["as it is", "with --uid"])
def test_the_daemon_detaches_and_stops_cleanly(install, elsewhere, python_for_nobody, drops_root):
    if drops_root and not python_for_nobody:
        pytest.skip("needs root, and a Python environment that the user nobody can read")
    user = NOBODY.pw_uid if drops_root else os.geteuid()
    pidfile, log = elsewhere / "run" / "marias.pid", elsewhere / "marias.log"
    pidfile.parent.mkdir()
    os.chown(pidfile.parent, user, -1)
    flags = ["--pidfile", pidfile, "--logfile", log, *(["--uid", "nobody"] if drops_root else [])]
    run(*twistd(install, *flags), cwd=elsewhere)
    pid = int(pidfile.read_text())
    try:
        with closing(join(log)) as player:
            identity = ask_manhole(install, elsewhere, "import os; os.getpid(), os.getuid()")
            assert identity == f"{pid, user}\n"
            data = elsewhere / "data"
            assert {path.stat().st_uid for path in (data, *data.iterdir())} == {user}
            assert stat.S_IMODE((data / SOCKET_NAME).stat().st_mode) == 0o600
            os.kill(pid, signal.SIGTERM)
            assert player.rest()[-1] == "serv bye shutdown"
        eventually(lambda: "Server Shut Down" in log.read_text(), "the last line of the log")
    except BaseException:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
        raise
    assert not pidfile.exists()
    assert "Traceback" not in log.read_text()
