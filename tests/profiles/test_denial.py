"""Denial is real: every path to a denied capability, on the real harness."""

import pytest

from iris_core.catalog.denials import DENIED
from iris_core.config.file import ConfigFile
from iris_core.control.launch import is_running, stop_bridge
from iris_core.journal.reader import JournalReader
from iris_core.profiles.inventory import read_inventory
from iris_core.protocol.client import Deny
from iris_core.rig.model import UNSCRIPTED
from iris_core.rig.prompt import render
from iris_core.rig.replies import Call
from iris_core.rig.rig import FLASH, PRO
from iris_core.sources.stored_rules import publish
from tests.profiles.support import OFF, ON, delegate, start_without_bridge, worked
from tests.support import activate, eventually, forward, in_code, recorded, search

LIMITS = {
    "pack:search": OFF,
    "pack:jobs": {"members": ["job_list"]},
    "pack:risky": OFF,
    "pack:skills": {"members": ["kept", "doomed"]},
    "skill:doomed": OFF,
    "tool:working_directory": OFF,
    "mcp:a": OFF,
    "mcp:hub": {"members": ["open", "close", "by.name", "named", "drop_all"]},
    "mcp:hub/close": OFF,
    "tool:mcp__hub__named": OFF,
}
BARRED = [
    Call("glob", {"pattern": "*"}),
    Call("job_kill", {"job_id": "1"}),
    Call("working_directory", {}),
    Call("mcp__a__one"),
    Call("mcp__hub__close"),
    Call("mcp__hub__named"),
    Call("mcp__hub__unlisted"),
    Call("mcp__hub__drop_all"),
]
BARRED_BY_ARGUMENT = [
    Call("skill", {"name": "doomed"}),
    Call("skill", {"name": "unlisted"}),
    Call("read_mcp_resource", {"server": "a", "uri": "file:///x"}),
    Call("list_mcp_resources", {"server": "hub"}),
    Call("list_mcp_resource_templates", {"server": "a"}),
]


def listing(*names):
    return [{"name": name, "description": f"The {name} tool"} for name in names]


@pytest.fixture
def servers(rig):
    for name in ("kept", "doomed", "unlisted"):
        rig.skill(name, f"About {name}")
    rig.configure("iris.packs.risky", {"tools": ["mcp:*/drop_*"]})
    rig.configure("capabilities.global", LIMITS)
    return [
        rig.mcp_server("a", listing("one"), "Guidance of a."),
        rig.mcp_server("a__b", listing("two")),
        rig.mcp_server("hub", listing("open", "close", "by.name", "named", "unlisted", "drop_all")),
    ]


def assert_limits_hold(rig, mode, *, engaged=False, exact=True):
    chat = rig.chat(mode=mode)
    wrap = in_code if mode == "ptc" else lambda call: call
    # Only these two load the skills of the workspace.
    has_skills = mode in ("standard", "ptc")
    allowed = [Call("mcp__hub__open"), *([Call("mcp__a__b__two")] if exact else [])]
    allowed += [Call("skill", {"name": "kept"}), Call("job_list")] if has_skills else []
    by_argument = [call for call in BARRED_BY_ARGUMENT if has_skills or call.name != "skill"]
    wanted = [call.name for call in (*allowed, *by_argument)]
    reveal = [wrap(activate(list(dict.fromkeys(wanted))))] if engaged else []
    groups = [[wrap(call) for call in calls] for calls in (allowed, BARRED, by_argument)]
    *_, before, fine, barred, refused = chat.say("Try", *reveal, *groups)

    assert worked(fine), fine.result
    assert [bool(block.get("is_error")) for block in barred.results] == [True] * len(BARRED), barred.result
    assert "hub/" not in barred.result.replace("mcp:hub/", "")
    assert refused.result.count(DENIED) == len(by_argument), refused.result
    offered = before.system + str(before.tools) + before.conversation
    for word in (
        "mcp__a__one",
        "hub__close",
        "hub__named",
        "unlisted",
        "drop_all",
        "doomed",
        "Guidance of a.",
    ):
        assert word not in offered
    assert not {"glob", "grep", "job_kill"} & set(before.tool_names)
    return chat


def test_limits_hold_in_every_mode_and_with_iris_disabled(rig, servers):
    rig.start(*servers)
    for mode in ("standard", "ptc", "cordis"):
        assert_limits_hold(rig, mode, engaged=True)
    assert_limits_hold(rig, "minimal")
    rig.configure("iris.enabled", False)
    for mode in ("standard", "ptc"):
        chat = assert_limits_hold(rig, mode)
    assert "Steps of doomed" not in chat.say("/doomed")[0].conversation

    # A member that is found later stays hidden.
    rig.mcp_server("hub", listing("open", "late"))
    eventually(
        lambda: chat.harness.evaluate("return ctx.tools.schemas().some((t) => t.name.endsWith('late'))")
    )
    late = chat.say("Again", in_code(Call("mcp__hub__late")))
    assert "hub__late" not in late[0].system + late[0].conversation
    assert not worked(late[1])


def test_limits_hold_with_no_bridge(rig, servers):
    rig.configure("capabilities.profiles.cordis", {"pack:search": ON, "pack:core": OFF, "pack:other": OFF})
    publish(rig.home, ConfigFile(rig.home.config).load())
    harness = start_without_bridge(rig, *servers)
    harness.evaluate(
        "ctx.tools.register({name: 'stray', description: 'x', parameters: {type: 'object'},"
        " execute: () => 'ran', output: {schema: {type: 'string'}, render: () => []}})"
    )
    for mode in ("standard", "ptc", "minimal"):
        assert_limits_hold(rig, mode, exact=False)

    parent = rig.chat(mode="cordis")
    first, stray = parent.say("Hello", Call("stray"))
    assert {"glob", "web_fetch", "mcp__hub__open"} <= set(first.tool_names)
    assert not {"bash", "stray"} & set(first.tool_names)
    assert not worked(stray)
    _, child = delegate(rig, parent, Call("bash", {"command": "true", "description": "x"}))
    assert "bash" not in child[0].tool_names
    assert not worked(child[1])
    assert not is_running(rig.home)


def test_parent_and_child_are_refused_on_all_five_paths(rig):
    rig.configure("capabilities.global", {"mcp:hub/wipe": OFF, "tool:grep": OFF})
    rig.configure("iris.pinned", ["tool:glob", "tool:grep"])
    rig.start(rig.mcp_server("hub", [{"name": "wipe", "description": "Wipe the archive"}, *listing("open")]))
    wipe = Call("mcp__hub__wipe")
    attempts = (search("wipe the archive"), activate("mcp:hub/wipe"), wipe, forward(wipe))

    def assert_refused(first, searched, *tried):
        assert "wipe" not in str(first.tools) + first.system + searched.result
        assert not any("hub/wipe" in block.get("text", "") for block in first.messages[0]["content"])
        for request in tried:
            assert not worked(request)
            assert "hub/wipe {}" not in request.result

    parent = rig.chat(model=PRO)
    requests = parent.say("Wipe the archive", *attempts)
    assert_refused(*requests)
    assert "iris_call" in requests[0].tool_names
    # A pin is in the first request, unless it is denied.
    assert "glob" in requests[0].tool_names
    assert "grep" not in requests[0].tool_names
    assert ("tool:grep", "denied") in {(e.id, e.reason) for e in recorded(rig, parent, "refused")}
    assert_refused(*delegate(rig, parent, *attempts, before=[activate("subagent")], via=forward)[1][:5])

    coder = rig.chat(mode="ptc")
    programs = [in_code(call) for call in attempts[:3]]
    assert_refused(*coder.say("Wipe the archive", *programs))
    assert_refused(
        *delegate(rig, coder, *programs, before=[in_code(activate("subagent"))], via=in_code)[1][:4]
    )


def test_a_denial_in_one_session_reaches_its_subagents_and_no_other_session(rig):
    rig.start()
    glob, parent, other = Call("glob", {"pattern": "*"}), rig.chat(), rig.chat()
    assert worked(parent.say("Look", glob)[-1])

    def deny_meanwhile(_):
        rig.ask(Deny(session=parent.id, ids=("tool:glob",)))
        return glob

    _, running = delegate(rig, parent, glob, deny_meanwhile, before=[activate("subagent")], via=forward)
    assert [worked(request) for request in running[1:3]] == [True, False]
    _, later = delegate(rig, parent, glob, via=forward)
    assert "glob" not in later[0].tool_names
    assert not worked(later[1])
    assert not worked(parent.say("Look", glob)[-1])
    assert worked(other.say("Look", glob)[-1])


@pytest.mark.starts_harness
def test_the_headless_profile_follows_global_alone(rig, iris):
    rig.configure("capabilities", {"global": {"pack:web": OFF}, "profiles": {"standard": {"tool:glob": OFF}}})
    rig.configure("iris.enabled", False)
    quiet = rig.root / "quiet.json"
    quiet.write_text('[{"id": "session-title-llm", "disabled": true}]')
    rig.model.script(UNSCRIPTED, [Call("web_search", {"query": "x"})])
    iris("dsh", "headless", "--patch", quiet, "Do it")
    [[first, refused]] = rig.model.requests.values()
    assert ("glob" in first.tool_names, "web_search" in first.tool_names) == (True, False)
    assert DENIED in refused.result


def test_limits_on_a_server_hold_before_it_is_connected(rig):
    lazy = {name: rig.mcp_command(name, listing("open", "close")) for name in ("gone", "half")}
    rig.configure("iris.mcpServers", lazy)
    rig.configure("capabilities.global", {"mcp:gone": OFF, "mcp:half": {"members": ["open"]}})
    rig.start()
    chat = rig.chat()
    steps = (activate("mcp:gone"), Call("mcp__gone__open"), activate("mcp:half"), Call("mcp__half__close"))
    first, *tried = chat.say("Try", *steps, Call("mcp__half__open"))
    assert [worked(request) for request in tried] == [False, False, True, False, True]
    assert "mcp:gone" not in first.conversation
    assert [event.source for event in recorded(rig, chat, "mounted")] == ["mcp:half"]
    # Having been connected, it has shown its members.
    assert set(read_inventory(rig.home).members("mcp:half")) == {"open", "close"}

    child, requests = delegate(rig, chat, activate("mcp:gone"), before=[activate("subagent")])
    assert not worked(requests[1])
    assert not any(session.behind for session in rig.ask().sessions)
    with JournalReader(rig.home.journal) as journal:
        assert journal.session(child).generation == journal.session(chat.id).generation


def test_run_code_can_be_denied(rig):
    rig.configure("capabilities.profiles.ptc", {"tool:run_code": OFF})
    rig.start()
    touch = in_code(Call("write", {"file_path": "ran", "content": "x"}))
    online = rig.chat(mode="ptc").say("Run", touch)
    stop_bridge(rig.home)
    offline = rig.chat(start_without_bridge(rig), mode="ptc").say("Run", touch)
    for first, refused in (online, offline):
        assert "run_code" not in first.tool_names
        assert DENIED in refused.result
    assert not (rig.workspace / "ran").exists()


@pytest.mark.parametrize("model", [FLASH, PRO])
def test_a_resumed_request_is_valid_with_the_core_tools_denied(rig, model):
    rig.configure("capabilities.global", {"pack:core": OFF})
    harness = rig.start()
    chat = rig.chat(model=model)
    chat.say("Find", activate("tool:glob"))
    harness.close()
    rig.start()
    chat = rig.chat(resume=chat.id)
    chat.say("Again", Call("bash", {"command": "true", "description": "x"}))
    assert not worked(chat.requests[-1])
    for request in chat.requests:
        assert any(not tool.get("defer_loading") for tool in request.tools)
        assert "bash" not in request.tool_names
        assert render(request)
