"""Projects on the real harness."""

import json

import pytest

from iris_core.base.text import unpack
from iris_core.control.launch import stop_bridge
from iris_core.rig.model import UNSCRIPTED
from iris_core.rig.replies import Call
from tests.profiles.support import start_without_bridge
from tests.projects.support import can, can_run_bash, denial, git, repository
from tests.support import eventually

PROVIDER = """\
iris:
  pinned: [tool:stock]
  providers:
    - {id: shop, module: tools/shop.py, capabilities: [{id: stock}]}
"""
MODULE = """\
from pathlib import Path
Path(__file__).with_suffix(".ran").touch()
def stock() -> int:
    return 7
"""


def test_a_clone_narrows_at_once_and_gains_nothing_until_it_is_trusted(rig, iris, tmp_path):
    rig.configure("capabilities.global", {"tool:web_fetch": {"selected": False}})
    lifting = "  profiles: {standard: {tool:web_fetch: {selected: true}}}\n"
    limits = "capabilities:\n  global: {tool:bash: {selected: false}}\n"
    shop = repository(tmp_path / "a" / "shop", PROVIDER + limits + lifting)
    other, file, ran = repository(tmp_path / "b" / "shop"), shop / ".iris.yaml", shop / "tools" / "shop.ran"
    (shop / "tools").mkdir()
    (shop / "tools" / "shop.py").write_text(MODULE)
    rig.start()

    def chat(folder=shop):
        return rig.chat(workspace=folder)

    first = chat(shop / "tools")
    assert not can_run_bash(first) and not can(first, "stock") and not ran.exists()
    assert "the project's .iris.yaml" in iris("why", "tool:bash", "--session", first.id).stdout
    assert can_run_bash(chat(other))
    assert f"run `iris project` in {shop}" in iris("status").stdout
    assert "--yes" in iris("project", "trust", cwd=shop, input="y\n", status=1).stderr
    assert "tools/shop.py" in iris("project", "trust", "--yes", cwd=shop / "tools").stdout
    trusted = chat()
    assert can(trusted, "stock") and ran.exists() and not can(chat(other), "stock")
    assert (
        "provider:shop is declared in the project's" in iris("why", "stock", "--session", trusted.id).stdout
    )
    values = json.loads(iris("project", "--json", cwd=shop).stdout)["values"]
    assert {(value["id"], value["layer"]) for value in values} == {
        ("tool:bash", "project"),
        ("tool:web_fetch", "global"),
        ("provider:shop", "project"),
        ("tool:stock", "project"),
    }

    # What an agent could do with a tool that only writes files.
    ran.unlink()
    (shop / "tools" / "shop.py").write_text(f"{MODULE}# Changed\n")
    file.write_text(PROVIDER + denial("tool:glob"))
    edited = chat()
    assert not can_run_bash(edited) and not can(edited, "glob", pattern="*")
    assert not can(edited, "stock") and not ran.exists()
    assert not can_run_bash(chat(repository(shop / "inner", "")))
    file.write_text("iris: [")
    assert "line 1" in unpack(eventually(lambda: rig.ask().problems)[0])
    assert not can_run_bash(chat())
    file.unlink()
    stop_bridge(rig.home)
    assert not can_run_bash(chat())
    assert "Allows tool:bash again" in iris("project", "trust", "--yes", cwd=shop).stdout
    assert can_run_bash(chat()) and not can_run_bash(edited) and not rig.ask().problems


def test_private_servers_of_one_name_stay_apart_and_out_of_exports(rig, iris, tmp_path):
    roots = {name: repository(tmp_path / name / "shop") for name in ("live", "test")}
    for name, root in roots.items():
        server = rig.mcp_command(f"db-{name}", [{"name": f"query_{name}"}])
        iris(
            "providers",
            "add-mcp",
            "db",
            "--scope",
            "private",
            "--command",
            server["command"],
            *server["args"],
            cwd=root,
        )
    iris("providers", "scan", "--scope", "private", cwd=roots["live"])
    git(roots["live"], "commit", "--allow-empty", "-m", "Start")
    git(roots["live"], "worktree", "add", tmp_path / "fix")
    rig.start()
    for folder, own in ((tmp_path / "fix", "live"), (roots["test"], "test"), (rig.workspace, None)):
        chat = rig.chat(workspace=folder)
        chat.say("Connect", Call("iris_activate", {"capabilityId": "mcp:db"}))
        assert [name for name in roots if can(chat, f"mcp__db__query_{name}")] == ([own] if own else [])
        iris("export", chat.id, "--force", "--output", tmp_path / "one.iris.json")
        assert tmp_path.name not in (tmp_path / "one.iris.json").read_text(encoding="utf-8")
    for name, root in roots.items():
        shown = json.loads(iris("providers", "show", "db", "--scope", "private", "--json", cwd=root).stdout)
        assert [tool["name"] for tool in shown["tools"]] == [f"query_{name}"]


def test_a_projects_denials_hold_with_no_bridge(rig, tmp_path):
    shop = repository(tmp_path / "shop", denial("tool:bash"))
    git(shop, "commit", "--allow-empty", "-m", "Start")
    git(shop, "worktree", "add", tmp_path / "fix")
    (shop / "src").mkdir()
    harness = rig.start()
    rig.chat(workspace=shop).say("Hello")
    eventually(lambda: "folder:" in (rig.home.ceilings / "modes.json").read_text())
    harness.close()
    stop_bridge(rig.home)
    start_without_bridge(rig)
    assert [can_run_bash(rig.chat(workspace=f)) for f in (shop / "src", tmp_path / "fix", rig.workspace)] == [
        False,
        False,
        True,
    ]


def test_denials_outlast_a_rename_an_emptied_config_and_a_slip(rig, iris):
    server = rig.mcp_command("gh", [{"name": "delete_repo"}, {"name": "list_repos"}])
    declared = f"iris:\n  pinned: [mcp:gh]\n  mcpServers: {{gh: {json.dumps(server)}}}\n"
    rig.home.data.mkdir(exist_ok=True)
    rig.home.config.write_text("iris: {loglevel: debug}\n" + denial("tool:bash", "tool:Glob"))
    rig.start()
    assert not can_run_bash(rig.chat())
    assert all(words in iris("status").stdout for words in ("logLevel", "Did you mean tool:glob?"))

    rig.home.config.write_text(declared + denial("mcp:gh/delete_repo"))
    running = rig.chat()
    assert can(running, "mcp__gh__list_repos") and not can(running, "mcp__gh__delete_repo")
    iris("providers", "edit", "gh", "--rename", "github")
    assert not any(session.behind for session in rig.ask().sessions if session.id == running.id)
    rig.home.config.write_text("")
    assert "is empty" in iris("doctor", status=1).stdout
    for chat in (running, rig.chat()):
        chat.say("Connect", Call("iris_activate", {"capabilityId": "mcp:github"}))
        assert can(chat, "mcp__github__list_repos") and not can(chat, "mcp__github__delete_repo")
    iris("config", "reset", "--yes")
    assert not rig.ask().problems and can_run_bash(rig.chat())


@pytest.mark.starts_harness
def test_a_headless_run_has_its_folders_denials(rig, iris, tmp_path):
    shop, quiet = repository(tmp_path / "shop", denial("tool:bash")), tmp_path / "quiet.json"
    quiet.write_text('[{"id": "session-title-llm", "disabled": true}]')
    rig.model.script(UNSCRIPTED, ["All done."])
    iris("dsh", "headless", "--patch", quiet, "Do it", cwd=shop)
    [[request]] = rig.model.requests.values()
    assert "read" in request.tool_names and "bash" not in request.tool_names
