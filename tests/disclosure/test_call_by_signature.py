"""`iris_call` on a tool whose signature the model was given: its activation and its call in one step."""

import sqlite3
from contextlib import closing

import pytest

from iris_core.rig.prompt import cache_breaks, render
from iris_core.rig.replies import Call
from iris_core.rig.rig import FLASH, PRO
from tests.support import forward, in_code, recorded, search

SAMPLE = {"type": "object", "properties": {"sample": {"type": "string", "description": "Its barcode"}}}
FAILURE = {"isError": True, "content": [{"type": "text", "text": "No such unit"}]}


def tool(name, description, **more):
    return {
        "name": name,
        "description": description,
        "inputSchema": {**SAMPLE, "required": ["sample"]},
        **more,
    }


def call(name, server="lab", **arguments):
    return forward(Call(f"mcp__{server}__{name}", arguments or {"sample": "7"}))


LAB = [
    tool("weigh", "Weigh a specimen"),
    tool("delete_slide", "Throw a slide away"),
    tool("freeze", "Freeze a culture"),
    tool("stain", "Stain a tissue"),
    tool("spin", "Spin the centrifuge", result=FAILURE),
    *(tool(f"other_{letter}", "Something else") for letter in "wxyz"),
]


@pytest.mark.every_release
def test_a_signature_is_enough_on_both_routes_but_for_the_exceptions(rig):
    rig.start(rig.mcp_server("lab", LAB))
    for model in (FLASH, PRO):
        chat = rig.chat(model=model)
        start, ran, again = chat.say("Weigh the specimen", call("weigh"), call("weigh"))
        assert "- mcp__lab__weigh(sample): Weigh a specimen" in start.conversation
        assert ran.result == again.result == 'lab/weigh {"sample": "7"}'
        assert "Its barcode" not in render(again)
        assert chat.say("Next", search("freeze"), call("freeze"))[-1].result.startswith("lab/freeze")
        assert chat.say("Next", forward(Call("glob", {"pattern": "*.none"})))[-1].result == "No files found"

        for before, refused, reason in (
            ([], [call("other_x")], "it was hidden"),
            ([search("stain")], [call("stain", colour="red")], "a required argument is missing"),
            ([search("slide")], [call("delete_slide")] * 2, "its definition must be read first"),
        ):
            name = refused[0].arguments["name"]
            *_, answered, retried = chat.say("Next", *before, refused, forward(Call(name, {"sample": "7"})))
            assert f"{name} was not run: {reason}" in answered.result
            assert "lab/" not in answered.result
            assert f'"{name}"' in render(answered).rpartition("was not run")[2]
            assert retried.result.startswith("lab/")

        for failing, text in (
            (call("spin"), "Spin the centrifuge"),
            (forward(Call("grep", {})), "ripgrep syntax"),
        ):
            *_, failed = chat.say("Next", search("spin"), failing)
            assert text in render(failed).rpartition("full definition follows")[2]

        *_, direct = chat.say("Next", search("other_y"), Call("mcp__lab__other_y", {"sample": "7"}))
        assert "The failed call was not run" in direct.result

        assert cache_breaks(chat.requests) == []
        called = [
            i for event in recorded(rig, chat, "activated") if event.cause == "model" for i in event.ids
        ]
        assert called == ["mcp:lab/weigh", "mcp:lab/freeze", "mcp:lab/spin"]


def test_guidance_and_creation_come_first_and_a_provider_is_mounted_by_the_call(rig):
    (rig.root / "text.py").write_text("def count_words(text: str) -> int:\n    return len(text.split())\n")
    declared = [{"id": "count_words", "description": "Count words"}]
    rig.configure("iris.providers", [{"id": "text", "module": "../text.py", "capabilities": declared}])
    rig.start(rig.mcp_server("hub", [tool("open", "Open the gate")], "Always knock first."))
    chat = rig.chat(mode="cordis", model=PRO)
    start, answered, ran = chat.say("Open the gate", call("open", "hub"), call("open", "hub"))
    assert "mcp__hub__open(sample) [activate first]" in start.conversation
    assert "was not run" in answered.result
    assert "Always knock first." in answered.latest
    assert ran.result.startswith("hub/open")

    inspect = forward(Call("cordis_inspect_list"))
    *_, answered, ran = chat.say("Next", search("cordis_inspect_list"), inspect, inspect)
    assert "was not run" in answered.result
    assert not ran.results[0].get("is_error")

    *_, counted = chat.say("Next", search("count words"), forward(Call("count_words", {"text": "a b c"})))
    assert counted.result == "3"


def test_code_mode_starts_with_the_common_tools_and_stages_the_rest(rig):
    rig.start(rig.mcp_server("lab", LAB))
    todo = Call("todo_write", {"todos": [{"content": "Weigh", "status": "pending"}]})
    weigh = in_code(Call("mcp__lab__weigh", {"sample": "7"}))
    start, listed, staged, ran = rig.chat(mode="ptc").say("Weigh the specimen", in_code(todo), weigh, weigh)
    assert "\n  grep: {" in start.system
    assert "- todo_write(todos: " in start.system
    assert "load with iris_activate:\n- mcp__lab__weigh(sample)" in start.conversation
    assert not listed.results[0].get("is_error")
    assert staged.results[0]["is_error"]
    assert "lab/weigh" in ran.result


def test_a_project_learns_its_tools_after_a_pause_and_others_do_not(rig):
    def first(**options):
        return rig.chat(**options).say("Hello")[0]

    rig.start(rig.mcp_server("lab", LAB))
    usual = first().tools
    for _ in range(3):
        chat = rig.chat()
        chat.say("Next", search("weigh slide"), call("weigh"), call("delete_slide"), call("delete_slide"))
        recorded(rig, chat)
    assert first().tools == usual

    recorded(rig, chat)
    with closing(sqlite3.connect(rig.home.journal)) as journal, journal:
        journal.execute("UPDATE sessions SET started = started - 86400, updated = updated - 86400")
    chat = rig.chat()
    start, ran = chat.say("Hello", [call("weigh"), Call("mcp__lab__delete_slide", {"sample": "7"})])
    assert "mcp__lab__delete_slide" in start.tool_names
    assert ran.result.count("lab/") == 2
    [learned] = recorded(rig, chat, "learned")
    assert [(tool.id, tool.sessions) for tool in learned.tools] == [
        ("mcp:lab/delete_slide", 3),
        ("mcp:lab/weigh", 3),
    ]
    assert first().tools == start.tools

    (elsewhere := rig.root / "elsewhere").mkdir()
    assert first(workspace=elsewhere).tools == usual
    rig.configure("iris.learning.enabled", False)
    assert first().tools == usual
    assert chat.say("Go on")[0].tools == start.tools
