import os
import subprocess
import sys

import pytest
from hypothesis import settings

from iris_core.rig.rig import Rig

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_real_homes(tmp_path, monkeypatch):
    """Code that locates a home by itself finds the one of this test's rig."""
    monkeypatch.setenv("IRIS_HOME", str(tmp_path / "iris"))
    monkeypatch.setenv("DSH_HOME", str(tmp_path / "dsh"))
    monkeypatch.setenv("DSH_TELEMETRY_DISABLED", "1")


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path) as rig:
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
