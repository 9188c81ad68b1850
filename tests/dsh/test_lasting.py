"""An installed Iris keeps its denials through other environments, other homes, upgrades and deletion."""

import json
import shutil
import subprocess
import sys

import pytest

from iris_core.base.files import write_atomically
from iris_core.base.home import Home
from iris_core.config.file import ConfigFile
from iris_core.control.launch import is_running, stop_bridge
from iris_core.dsh import install
from iris_core.dsh.locations import patch_file
from iris_core.dsh.plugin_copy import PluginCopy, remove_copies
from iris_core.dsh.refresh import refresh_installed
from iris_core.dsh.row import PLUGIN
from iris_core.rig.model import UNSCRIPTED
from iris_core.rig.replies import Call
from iris_core.rig.rig import Rig
from iris_desktop.bench.faults.environment import copy_iris, iris_in
from tests.support import eventually

DENY_WRITE = {"tool:write": {"selected": False}}


def write_call(target):
    return Call("write", {"file_path": str(target), "content": "written"})


def can_write(rig):
    target = rig.workspace / "written.txt"
    target.unlink(missing_ok=True)
    rig.chat().say("Go on", write_call(target), write_call(target))
    return target.exists()


def loaded_copies(harness):
    code = "return [...ctx.loader.entries()].filter((e) => e.fiber?.state === 2).map((e) => e.options.name)"
    return [name for name in harness.evaluate(code) if "/iris-desktop/plugin-" in name.replace("\\", "/")]


@pytest.mark.every_release
def test_denials_outlast_the_environment_and_any_later_iris_takes_over(tmp_path, harness_command):
    with Rig(tmp_path / "家 #1 (100%)", command=harness_command) as rig:

        def run(*command):
            subprocess.run(command, env=rig.environment, cwd=rig.workspace, check=True, capture_output=True)

        rig.configure("capabilities.global", DENY_WRITE)
        copy_iris(tmp_path / "old")
        run(*iris_in(tmp_path / "old"), "install")
        shutil.rmtree(tmp_path / "old")

        harness = rig.start(iris=False)
        assert not can_write(rig)
        assert not is_running(rig.home)

        [before] = loaded_copies(harness)
        run(sys.executable, "-m", "iris_desktop", "status")
        eventually(lambda: loaded_copies(harness) not in ([], [before]))
        assert "iris_search" in rig.chat().say("Hello")[0].tool_names
        assert not can_write(rig)

        run(sys.executable, "-m", "iris_desktop", "uninstall")
        eventually(lambda: not loaded_copies(harness))
        assert can_write(rig)
        assert not (rig.harness_home / "iris-desktop").exists()


def test_denials_end_with_an_uninstall_that_the_harness_notices_halfway(rig, monkeypatch):
    rig.configure("capabilities.global", DENY_WRITE)
    install.install(rig.home, rig.harness_home)
    harness = rig.start(iris=False)
    assert not can_write(rig)

    def remove_once_unloaded(folder):
        eventually(lambda: not loaded_copies(harness))
        remove_copies(folder)

    monkeypatch.setattr(install, "remove_copies", remove_once_unloaded)
    install.uninstall(rig.harness_home)
    assert can_write(rig)


def released_row(home, python="/gone/python", plugin="/gone/plugin/index.mjs"):
    """As Iris 0.1.0 wrote it."""
    config = {
        "command": [python, "-P", "-m", "iris_core.bridge"],
        "env": {"IRIS_HOME": str(home.data)},
        "endpoint": str(home.endpoint),
        "ceilings": str(home.ceilings),
    }
    entry = {
        "id": "iris-desktop",
        "name": plugin,
        "config": config,
    }
    return f"# Mine\n- {json.dumps({'insert': [entry]})}\n"


def test_which_rows_a_refresh_takes_over(rig, monkeypatch):
    path, current = patch_file(rig.harness_home), PluginCopy.of(rig.home, rig.harness_home)

    def after(text):
        path.write_text(text)
        refresh_installed(rig.home)
        return path.read_text()

    def written_by(version):
        config = {**current.config, "installedBy": {"version": version, "path": sys.executable}}
        return json.dumps([{"insert": [{"id": "iris-desktop", "name": "other.mjs", "config": config}]}])

    rig.harness_home.mkdir()
    assert after(released_row(rig.home)).startswith("# Mine\n")
    assert install.installed_row(rig.harness_home) == current.row["insert"][0]
    (current.folder / "index.mjs").unlink()
    refresh_installed(rig.home)
    assert not current.damaged()

    kept = ["[]", "- [iris-desktop", released_row(Home.at(rig.root / "other")), written_by("999")]
    kept.append(released_row(rig.home).replace('"name"', '"disabled": true, "name"'))
    assert list(map(after, kept)) == kept
    # A harness home is remembered, as the next shell may not name it.
    monkeypatch.setenv("DSH_HOME", str(rig.root / "elsewhere"))
    assert current.folder.name in after(written_by("0.0.1"))


@pytest.mark.skipif(sys.platform != "linux", reason="the XDG variables are Linux's")
def test_programs_with_other_environments_share_one_config(rig, iris):
    folders = {f"XDG_{name}_HOME": "" for name in ("CONFIG", "DATA", "CACHE")}
    plain = {**rig.environment, **folders, "IRIS_HOME": ""}
    shell = {**plain, "XDG_CONFIG_HOME": str(rig.root / "dotfiles")}
    config = rig.root / "dotfiles" / "iris-desktop" / "config.yaml"
    ConfigFile(config).set(["capabilities", "global"], DENY_WRITE)
    iris("install", env=shell)
    try:
        harness = rig.start(iris=False, environment={**plain, "XDG_DATA_HOME": str(rig.root / "other")})
        assert not can_write(rig)
        iris("policy", "preserve", env=plain)
        assert "preserve" in config.read_text()
        assert not can_write(rig)

        ConfigFile(rig.root / "user" / ".config" / "iris-desktop" / "config.yaml").set(
            ["iris", "enabled"], False
        )
        doctor = iris("doctor", env=plain, status=1)
        assert "is ignored" in doctor.stdout and "is ignored" in doctor.stderr
        harness.close()
    finally:
        iris("stop", env=shell)


@pytest.mark.starts_harness
def test_iris_dsh_enforces_its_own_home_whatever_is_installed(rig, iris):
    installed, target = Home.at(rig.root / "installed"), rig.workspace / "written.txt"
    install.install(installed, rig.harness_home)
    rig.configure("capabilities.global", DENY_WRITE)
    quiet = rig.root / "quiet.json"
    quiet.write_text('[{"id": "session-title-llm", "disabled": true}]')
    rig.model.script(UNSCRIPTED, [write_call(target), write_call(target), "All done."])
    try:
        assert "All done." in iris("dsh", "headless", "--patch", quiet, "Do it").stdout
        assert not target.exists()
        assert not is_running(installed)
    finally:
        stop_bridge(installed)
    assert "another home of Iris" in iris("doctor", status=1).stdout


def test_installing_from_another_home_ends_no_denial_by_accident(rig, iris):
    rig.configure("capabilities.global", DENY_WRITE)
    install.install(rig.home, rig.harness_home)
    row, other = (
        install.installed_row(rig.harness_home),
        {**rig.environment, "IRIS_HOME": str(rig.root / "b")},
    )
    assert "iris uninstall" in iris("install", env=other, status=1).stderr
    assert install.installed_row(rig.harness_home) == row
    shutil.copy(rig.home.config, rig.root / "b")
    assert install.install(Home.at(rig.root / "b"), rig.harness_home)


def test_installing_and_uninstalling_leave_an_attached_iris_in_force(rig, iris):
    rig.configure("capabilities.global", DENY_WRITE)
    iris("install")
    harness = rig.start()
    assert not loaded_copies(harness)
    iris("uninstall")
    listed = "return [...ctx.loader.entries()].some((entry) => entry.options.id === 'iris-desktop')"
    eventually(lambda: not harness.evaluate(listed))
    assert not can_write(rig)
    assert "iris_search" in rig.chat().say("Hello")[0].tool_names


@pytest.mark.starts_harness
def test_a_harness_alone_upgrades_the_row_of_an_iris_that_was_upgraded_in_place(rig):
    rig.configure("capabilities.global", DENY_WRITE)
    rig.harness_home.mkdir()
    patch_file(rig.harness_home).write_text(released_row(rig.home, sys.executable, str(PLUGIN)))
    harness = rig.start(iris=False)
    assert not can_write(rig)
    eventually(lambda: loaded_copies(harness))
    assert not can_write(rig)
    assert "iris_search" in rig.chat().say("Hello")[0].tool_names


WATCH_GUARD = """
const call = { name: 'write', arguments: {}, agent: ctx.agents.get(args) };
globalThis.lapses = 0;
(function look() {
  if (!ctx.tools.guardReason(call)) lapses++;
  setTimeout(look).unref();
})();
"""


@pytest.mark.every_release
@pytest.mark.parametrize("older_is_gone", [False, True])
def test_no_denial_lapses_while_a_newer_copy_loads(rig, older_is_gone):
    rig.configure("capabilities.global", DENY_WRITE)
    install.install(rig.home, rig.harness_home)
    harness = rig.start(iris=False)
    [before] = loaded_copies(harness)
    chat = rig.chat()
    chat.say("Hello")
    harness.evaluate(WATCH_GUARD, chat.id)

    path, folder = patch_file(rig.harness_home), PluginCopy.of(rig.home, rig.harness_home).folder
    newer = shutil.copytree(folder, folder.with_name("plugin-newer"))
    if older_is_gone:  # As after two upgrades in quick succession.
        shutil.rmtree(folder)
    write_atomically(path, path.read_text().replace(folder.name, newer.name))
    eventually(lambda: loaded_copies(harness) not in ([], [before]))
    assert "iris_search" in chat.say("Go on")[0].tool_names
    assert harness.evaluate("return lapses") == 0
