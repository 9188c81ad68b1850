"""Which sessions Iris shapes, and what they start with."""

import pytest

from iris_core.protocol.client import Reveal, Switch
from iris_core.rig.prompt import cache_breaks, render
from iris_core.rig.replies import Call
from iris_core.rig.rig import FLASH, PRO
from tests.support import activate, in_code, program, recorded, search

MODES = ("minimal", "standard", "ptc", "cordis")
CORE = ["bash", "edit", "read", "write", "iris_search", "iris_activate", "iris_call"]
CREATION = {"cordis_inspect_list", "cordis_inspect_query", "plugin_manager"}
CUSTOM_MODE = {
    "insert": [
        {
            "id": "preset-mine",
            "name": "@deepseek-ai/dsh-agent-preset",
            "config": {
                "id": "mine",
                "plugins": [
                    {"id": "fs", "name": "@deepseek-ai/dsh-tool-fs"},
                    {"id": "web", "name": "@deepseek-ai/dsh-tool-web"},
                ],
            },
        }
    ]
}


def surface(request):
    return request.system, request.tools


def first(rig, harness, mode, model=FLASH, text="Hello"):
    return rig.chat(harness, mode=mode, model=model).say(text)[0]


def test_native_wherever_iris_stands_back_and_small_elsewhere(rig):
    plain, shaped = rig.start(CUSTOM_MODE, iris=False), rig.start(CUSTOM_MODE)
    native = {mode: first(rig, plain, mode) for mode in (*MODES, "mine")}

    for mode in ("minimal", "mine"):
        assert surface(first(rig, shaped, mode)) == surface(native[mode])
    wordy = "Search the web, grep the code, set a reminder, ask the user, show an image, start a subagent."
    for mode, limit in (("standard", 0.36), ("ptc", 0.44), ("cordis", 0.33)):
        for model in (FLASH, PRO):
            request = first(rig, shaped, mode, model, wordy)
            assert request.size - len(wordy) <= limit * native[mode].size
        # The persona and the deployment prose are native: Iris only leaves paragraphs out.
        prose = first(rig, shaped, mode).system.partition("```ts")[0]
        assert set(prose.split("\n\n")) <= {*native[mode].system.split("\n\n"), ""}

    for keys, value in (("iris.policy", "preserve"), ("iris.policy", "auto"), ("iris.enabled", False)):
        rig.configure(keys, value)
        for mode in MODES if value != "auto" else ():
            request = first(rig, shaped, mode)
            assert surface(request) == surface(native[mode])
            assert len(request.messages[0]["content"]) == len(native[mode].messages[0]["content"])

    rig.configure("iris.enabled", True)
    for policy in ("adaptive", "adaptive-code", "adaptive-creator"):
        rig.configure("iris.policy", policy)
        assert surface(first(rig, shaped, "minimal")) == surface(native["minimal"])
        assert first(rig, shaped, "mine").tool_names == CORE[1:]


@pytest.mark.parametrize("model", [FLASH, PRO])
def test_the_switch_reaches_running_sessions_and_each_can_be_switched_alone(rig, model, nothing_common):
    native = first(rig, rig.start(iris=False), "standard", model)
    rig.start()
    one, other = rig.chat(model=model), rig.chat(model=model)
    one.say("Hello", activate("tool:glob"))
    other.say("Hello")

    def switch_off(_):
        rig.configure("iris.enabled", False)
        return search("a control that is under way still answers")

    before, after = one.say("Go on", switch_off)
    assert "iris_search" in before.tool_names
    assert surface(after) == surface(native)
    assert not after.results[0].get("is_error")
    one.say("Use one", Call("todo_write", {"todos": [{"content": "x", "status": "pending"}]}))

    rig.configure("iris.enabled", True)
    assert set(one.say("Again")[0].tool_names) == {*CORE, "glob", "todo_write"}
    assert [event.cause for event in recorded(rig, one, "cacheBreak")] == ["switch", "switch"]

    rig.ask(Switch(session=other.id, enabled=False))
    assert surface(other.say("Alone")[0]) == surface(native)
    assert "iris_search" in one.say("Not me")[0].tool_names
    rig.ask(Reveal(session=one.id, ids=("tool:web_fetch",)))
    assert "Fetch the content of a specific" in render(one.say("And now")[0])


def test_a_blank_session_that_changes_mode_follows_the_new_one(rig):
    harness = rig.start()
    for start, mode, tools in (("minimal", "standard", CORE), ("standard", "ptc", ["run_code"])):
        chat = rig.chat(mode=start)
        harness.ask("selectMode", sessionId=chat.id, mode=mode)
        request = chat.say("Hello")[0]
        assert request.tool_names == tools
        assert "schedule_create" not in request.system
    chat = rig.chat(mode="standard")
    harness.ask("selectMode", sessionId=chat.id, mode="minimal")
    assert chat.say("Hello")[0].tool_names == ["bash", "read_image", "working_directory"]


@pytest.mark.parametrize("model", [FLASH, PRO])
def test_code_mode_stages_a_binding_for_the_next_step(rig, model, nothing_common):
    (rig.workspace / "a.txt").write_text("needle")
    rig.start()
    chat = rig.chat(mode="ptc", model=model)
    same_program = (
        "await tools.iris_activate({capabilityId: ['tool:glob', 'tool:subagent']});"
        "const own = await tools.subagent({description: 'x', prompt: 'x'}).catch((error) => error.message);"
        "return [typeof tools.glob, own]"
    )
    start, staged, used, recovered, retried, mistake = chat.say(
        "Hello",
        program(same_program),
        in_code(Call("glob", {"pattern": "*.txt"})),
        in_code(Call("grep", {"pattern": "needle"})),
        in_code(Call("grep", {"pattern": "needle"})),
        program("const helper = 1; helper()"),
    )
    assert "glob: {" not in start.system
    assert "undefined" in staged.result
    assert "unknown tool" in staged.result
    assert "interface ToolArgsMap {\n  /** Find files" in staged.latest
    assert "a.txt" in used.result
    assert recovered.results[0]["is_error"]
    assert "grep is ready" in recovered.result
    assert "needle" in retried.result
    assert "iris" not in mistake.result
    assert {request.system for request in chat.requests} == {start.system}
    assert cache_breaks(chat.requests) == []


def test_creation_tools_wait_for_explicit_intent(rig):
    rig.start()
    requests = rig.chat(mode="cordis").say(
        "Is there a plugin that inspects things?",
        search("zzzz qqqq"),
        search("manage plugins"),
        Call("cordis_inspect_list"),
        activate("pack:creator"),
        Call("cordis_inspect_list"),
    )
    assert all(name in str(requests[0].tools) for name in CREATION)
    assert "- cordis" not in requests[0].conversation
    assert all(CREATION.isdisjoint(request.tool_names) for request in requests[:4])
    assert "iris_activate" in requests[3].result
    assert set(requests[4].tool_names) >= CREATION
    assert not requests[5].results[0].get("is_error")
    # The mode is the ceiling: Standard has no creation tools to reveal.
    refused = rig.chat().say("Hello", activate("tool:plugin_manager"))[1]
    assert refused.results[0]["is_error"]
    assert CREATION.isdisjoint(refused.tool_names)


def test_pins_edited_packs_and_the_legacy_interface(rig):
    rig.configure("iris.pinned", ["tool:grep", "pack:mine", "tool:absent"])
    rig.configure("iris.packs", {"core": {"tools": ["read"]}, "mine": {"tools": ["web_*"]}})
    rig.start()
    names = ["grep", "read", "web_fetch", "web_search", "iris_search", "iris_activate", "iris_call"]
    assert rig.chat().say("Hello")[0].tool_names == names

    rig.configure("iris.legacyInterface", True)
    start, answer = rig.chat().say("Set a reminder", Call("iris_recommend", {"query": "reminder schedule"}))
    assert "iris_recommend" in start.tool_names
    assert "system-reminder" not in start.conversation
    assert answer.result.count("- schedule_") == 3
