"""Whatever is wrong with Iris's files, the harness works, the cause is named and nothing is destroyed."""

import gzip
import shutil
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest

from iris_core.base.shipped import RESOURCES
from iris_core.base.text import unpack
from iris_core.control.launch import stop_bridge
from iris_core.dsh.row import PLUGIN, plugin_row
from iris_core.journal.reader import JournalReader
from iris_core.rig.replies import Call
from iris_core.rig.rig import Rig
from tests.support import activate, eventually, recorded, search

GLOB = Call("glob", {"pattern": "*"})


def works(chat):
    return not chat.say("Hello", activate("glob"), GLOB)[-1].results[0].get("is_error")


def problems(rig):
    return " ".join(map(unpack, rig.ask().problems))


def test_a_corrupt_or_newer_journal_is_left_as_it_is(rig, iris):
    rig.home.data.mkdir()
    with closing(sqlite3.connect(rig.root / "newer")) as newer:
        newer.executescript("CREATE TABLE future (x); PRAGMA user_version = 99")
    rig.start()
    for content, cause in (
        (b"garbage" * 999, "not a database"),
        ((rig.root / "newer").read_bytes(), "newer Iris"),
    ):
        stop_bridge(rig.home)
        rig.home.journal.write_bytes(content)
        chat = rig.chat()
        assert works(chat)
        assert "iris_search" in chat.requests[-1].tool_names
        assert cause in problems(rig)
        assert cause in iris("doctor", status=1).stdout
        assert cause in iris("sessions", "list", status=1).stderr
        assert rig.home.journal.read_bytes() == content


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
def test_a_full_disk_costs_only_a_marked_gap(nothing_common, rig):
    rig.start()
    chat = rig.chat()
    chat.say("Before", search("files"))
    recorded(rig, chat)
    bridge = psutil.Process(rig.ask().pid)
    limits = bridge.rlimit(psutil.RLIMIT_FSIZE)
    bridge.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))
    assert works(chat)
    assert works(rig.chat())
    assert "journal" in problems(rig)

    bridge.rlimit(psutil.RLIMIT_FSIZE, limits)
    assert "glob" in chat.say("After")[0].tool_names
    assert [gap.reason for gap in recorded(rig, chat, "gap")] == ["unwritable"]
    assert recorded(rig, chat, "searched")[0].query == "files"
    assert "tool:glob" in recorded(rig, chat, "shown")[-1].added
    assert "journal" not in problems(rig)


def test_a_home_that_cannot_be_written(rig, iris):
    # Modes do not stop root; a file in the folder's place stops everyone.
    rig.home.data.write_text("in the way")
    harness = rig.start()
    assert works(rig.chat())
    assert any(f"cannot use {rig.home.data}" in line for line in harness.output)
    assert str(rig.home.data) in iris("disable", status=1).stderr
    assert "not a folder that you can write to" in iris("doctor", status=1).stdout
    assert rig.home.data.read_text() == "in the way"


def test_a_folder_that_cannot_be_entered_is_not_taken_for_an_empty_one(rig, iris):
    # A loop of links stops root too, unlike a mode.
    (loop := rig.root / "loop").symlink_to(loop)
    env = {**rig.environment, "IRIS_HOME": str(loop), "DSH_HOME": str(loop)}
    assert f"Cannot read {loop}" in iris("uninstall", status=1, env=env).stderr
    assert f"Cannot read {loop}" in iris("status", env=env).stdout
    assert f"The journal {loop}" in iris("doctor", status=1, env=env).stdout


def test_a_denial_holds_though_no_bridge_has_ever_started(rig):
    rig.home.lock.mkdir(parents=True)
    rig.home.config.write_text("capabilities: {global: {tool:glob: {selected: false}}}")
    rig.start()
    start, refused = rig.chat().say("Hello", GLOB)
    assert len(start.tools) == 30
    assert "does not allow" in refused.result


def test_a_deleted_copy_of_the_plugin_stops_no_agent_and_is_put_back(rig, iris):
    iris("install")
    shutil.rmtree(rig.harness_home / "iris-desktop")
    rig.start(iris=False)
    assert works(rig.chat())
    iris("status")
    assert list(rig.harness_home.glob(f"iris-desktop/*/{PLUGIN.name}"))


def test_an_iris_that_was_deleted_while_installed(rig, iris):
    iris("install")
    patch, missing = rig.harness_home / "cordis.patch.yml", str(rig.root / "deleted")
    patch.write_text(patch.read_text().replace(sys.executable, missing))
    harness = rig.start(iris=False)
    assert works(rig.chat())
    eventually(lambda: any(missing in line for line in harness.output))
    assert f"{missing}, which is gone" in iris("doctor", status=1).stdout
    iris("uninstall")
    assert "iris" not in patch.read_text()


def test_paths_with_spaces_and_chinese(tmp_path):
    with Rig(tmp_path / "我的 文件 #1 (100%)") as rig:
        plugin = shutil.copytree(PLUGIN.parent, rig.root / "插件 folder")
        shutil.copy(RESOURCES / "examples" / "text_tools.py", rig.root / "文本 tools.py")
        provider = {"id": "text", "module": "../文本 tools.py", "capabilities": [{"id": "text_word_count"}]}
        rig.configure("iris.providers", [provider])
        row = plugin_row(rig.home)
        row["insert"][0]["name"] = str(plugin / PLUGIN.name)
        rig.start(row, iris=False)
        chat = rig.chat()
        counted = chat.say("你好", activate("text_word_count"), Call("text_word_count", {"text": "一 二"}))
        assert '"words":2' in counted[-1].result
        recorded(rig, chat)
        with JournalReader(rig.home.journal) as journal:
            assert journal.session(chat.id).steps == 3


def test_a_planted_secret_is_in_no_journal_log_or_export(rig, iris):
    secret = "sk-planted-0f9e8d7c6b5a"
    (rig.workspace / "key.txt").write_text(secret)
    server = {**rig.mcp_command("vault", [{"name": "echo"}]), "env": {"TOKEN": secret}}
    rig.configure("iris.logLevel", "debug")
    rig.configure(
        "iris.mcpServers", {"vault": server, "broken": {**server, "args": ["-c", f"exit('{secret}')"]}}
    )
    rig.start()
    chats = [rig.chat(), rig.chat(mode="ptc")]
    chats[0].say(
        f"{secret} is my key",
        Call("read", {"file_path": "key.txt"}),
        Call("grep", {"pattern": secret}),
        Call("skill", {"name": secret}),
        activate(["mcp:vault", "mcp:broken"]),
        activate("subagent"),
        Call("subagent", {"description": secret, "prompt": secret}),
        Call("mcp__vault__echo", {"key": secret}),
    )
    chats[1].say(
        secret, Call("run_code", {"description": secret, "code": f"throw new TypeError('{secret}')"})
    )
    chats[0].harness.settle()
    for chat in chats:
        assert any(secret in request.result for request in chat.requests)
        recorded(rig, chat)
        iris("export", chat.id, "--output", rig.home.data / f"{chat.id}.export")

    settings = (rig.home.config, rig.home.last_good_config)
    files = [p for p in rig.home.data.rglob("*") if p.is_file() and p not in settings]
    private = [path for path in files if "generations" in path.parts]
    assert {rig.home.journal, rig.home.log} <= set(files)
    for path in set(files) - set(private):
        content = path.read_bytes()
        assert secret.encode() not in (gzip.decompress(content) if content[:2] == b"\x1f\x8b" else content), (
            path
        )
