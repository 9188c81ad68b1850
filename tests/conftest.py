import os
import shlex
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from hypothesis import settings

from iris_core.rig.rig import Rig
from tests.releases import BUNDLED, RELEASES, release_command

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Its threads spin for a while in each of the hundreds of processes that import numpy.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Skip the tests that need a harness.")
    parser.addoption("--harness", help=f"Test on this harness alone: {', '.join(RELEASES)}, or a command.")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """The quick tests spend half their time waiting."""
    return min(2 * os.cpu_count(), 16) if config.getoption("quick") else None


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("every_release") and not metafunc.config.getoption("harness"):
        metafunc.parametrize("harness_command", RELEASES, indirect=True, scope="session")


def pytest_configure(config):
    if config.getoption("quick"):
        config.pluginmanager.import_plugin("tests.quick")
    config.addinivalue_line("markers", "starts_harness: has a command or the window start a harness")
    config.addinivalue_line("markers", "every_release: runs once on each release of the harness")


@pytest.fixture(scope="session")
def harness_command(request):
    chosen = getattr(request, "param", None) or request.config.getoption("harness") or BUNDLED
    return release_command(chosen) if chosen in RELEASES else shlex.split(chosen)


@pytest.fixture(autouse=True)
def no_leaked_threads():
    before = set(threading.enumerate())
    yield
    # A thread that was started in C shows as a dummy for good, and tqdm and AnyIO keep theirs.
    lasting = ("Dummy", "tqdm", "AnyIO")
    new = [t for t in threading.enumerate() if t not in before and not t.name.startswith(lasting)]
    for thread in new:
        thread.join(5)
    assert [thread.name for thread in new if thread.is_alive()] == [], "the test left threads running"


@pytest.fixture(autouse=True)
def no_real_homes(tmp_path, monkeypatch):
    """Code that locates a home by itself finds the one of this test's rig."""
    monkeypatch.setenv("IRIS_HOME", str(tmp_path / "iris"))
    monkeypatch.setenv("DSH_HOME", str(tmp_path / "dsh"))
    monkeypatch.setenv("DSH_TELEMETRY_DISABLED", "1")
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")


@pytest.fixture
def keychain(no_real_homes, tmp_path, monkeypatch):
    """A keychain in a file, for this process and its children. Ask for it before `rig`."""
    from tests.keychain.file_keyring import FileKeyring

    monkeypatch.setenv("TEST_KEYCHAIN", str(tmp_path / "keychain.json"))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "file_keyring.FileKeyring")
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent / "keychain"), os.pathsep)
    monkeypatch.setattr("keyring.get_keyring", FileKeyring)
    return FileKeyring()


@pytest.fixture
def rig(tmp_path, harness_command):
    with Rig(tmp_path, command=harness_command) as rig:
        yield rig
    log = rig.home.log.read_text(encoding="utf-8") if rig.home.log.exists() else ""
    assert " ERROR " not in log


@pytest.fixture
def iris(rig):
    """Runs the `iris` command in the rig's homes."""

    def run(*arguments, status=0, **options):
        command = [sys.executable, "-m", "iris_desktop", *map(str, arguments)]
        options = {"env": rig.environment, "cwd": rig.workspace, "timeout": 150, **options}
        result = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
        assert result.returncode == status, result.stderr
        return result

    return run


@pytest.fixture
def nothing_common(rig):
    """Hides `glob`, `grep` and the other common tools, for tests that need handy hidden ones."""
    rig.configure("iris.packs.common.tools", [])
