"""A missing seam or an error costs one level, loses no message, and is said once."""

import json

import pytest

from iris_core.catalog.denials import DENIED
from iris_core.rig.prompt import cache_breaks
from iris_core.rig.replies import Call
from iris_core.rig.rig import PRO
from tests.plugin.support import CHANGES, change, levels, warnings
from tests.support import activate, eventually, forward, in_code, recorded

GLOB = Call("glob", {"pattern": "*.none"})
GREP = Call("grep", {"pattern": "x"})


@pytest.fixture(autouse=True)
def denial(rig):
    rig.configure("capabilities.global", {"tool:grep": {"selected": False}})


def native_request(rig, **options):
    """What goes out with Iris off: all but the denied tool."""
    rig.configure("iris.enabled", False)
    request = rig.chat(**options).say("Hello")[0]
    rig.configure("iris.enabled", True)
    return request


def assert_native(chat, native):
    first, used, denied = chat.say("My words", GLOB, GREP)
    assert "My words" in first.conversation
    assert first.tool_names == used.tool_names == native.tool_names
    assert used.result == "No files found"
    assert DENIED in denied.result


def test_an_error_before_the_request_leaves_it_native(rig):
    rig.skill("pdf", "Fill in forms")
    harness = rig.start()
    native = native_request(rig)
    spoilt = [
        ("tools", "schemas"),
        ("tools", "register"),
        ("systemPrompt", "assemble"),
        ("skills", "snapshot"),
    ]
    for service, name in [*spoilt, ("session", "deriveMessages")]:
        change(harness, "spoil", service=service, name=name)
        for _ in range(2):
            assert_native(rig.chat(), native)
        assert levels(rig, harness, shaping="fails")["shaping"].values["error"] == f"{name} is spoilt"
        assert sum('"shaping"' in line and f"{name} is spoilt" in line for line in warnings(harness)) == 1
        change(harness, "mend")
        assert "iris_search" in rig.chat().say("Hello")[0].tool_names
        levels(rig, harness, shaping="works", recording="works", denials="works")


def test_an_error_in_sending_the_copy_sends_the_harnesss_own_request(rig):
    harness = rig.start()
    native = native_request(rig, model=PRO)
    chat = rig.chat(model=PRO)
    chat.say("Hello", activate("glob"), forward(GLOB))
    change(harness, "spoil", service="llm", name="stream")
    own, after = chat.say("My words", GLOB)
    assert "My words" in own.conversation
    assert "glob" in own.tool_names
    assert (after.result, after.tool_names) == ("No files found", native.tool_names)
    assert recorded(rig, chat, "stance")[-1].stance == "unsupported"
    assert levels(rig, harness, shaping="fails")["shaping"].reason == "error"


def test_a_missing_seam_of_shaping_leaves_recording_and_denials(rig):
    harness = rig.start()
    native = native_request(rig)
    change(harness, "remove", service="llm", name="stream")
    chat = rig.chat()
    assert_native(chat, native)
    found = levels(rig, harness, shaping="fails", recording="works", denials="works")
    assert (found["shaping"].reason, found["shaping"].values) == ("missing", {"seam": "llm.stream"})
    assert recorded(rig, chat, "stance")[-1].stance == "unsupported"
    assert len(warnings(harness)) == 1


def test_a_request_hook_that_is_never_called_is_noticed(rig):
    harness = rig.start()
    native = native_request(rig)
    change(harness, "silence", event="llm/stream")
    assert sorted(rig.chat().say("Hello", GLOB)[1].tool_names) == native.tool_names
    assert_native(rig.chat(), native)
    levels(rig, harness, shaping="fails", recording="fails", denials="works")


def test_shaping_does_without_the_seams_that_only_save_time(rig):
    harness = rig.start()
    change(harness, "remove", service="tools", name="restrict")
    for event in ("agent/created", "agent/inbox/claimed", "tools/pre-execute"):
        change(harness, "silence", event=event)
    chat = rig.chat(model=PRO)
    first, _, used, denied = chat.say("Set a reminder", activate("glob"), forward(GLOB), GREP)
    assert "schedule_create" in first.conversation
    assert "schedule_create" not in first.tool_names
    assert used.result == "No files found"
    assert DENIED in denied.result
    assert cache_breaks(chat.requests) == []
    assert warnings(harness) == []


def test_an_unknown_sdk_leaves_code_mode_alone_native(rig):
    harness = rig.start()
    change(harness, "foreignSdk")
    native = native_request(rig, mode="ptc")
    first, used, denied = rig.chat(mode="ptc").say("Hello", in_code(GLOB), in_code(GREP))
    assert first.system == native.system
    assert [bool(request.results[0].get("is_error")) for request in (used, denied)] == [False, True]
    assert "iris_search" in rig.chat().say("Hello")[0].tool_names
    assert levels(rig, harness, code="fails", shaping="works")["code"].reason == "missing"


def test_a_denial_that_does_not_hold_is_said_loudly(rig):
    harness = rig.start()
    change(harness, "addsToolBack", name="grep")
    assert "grep" in rig.chat().say("Hello")[0].tool_names
    found = levels(rig, harness, denials="fails", shaping="fails")["denials"]
    assert (found.reason, found.values["names"]) == ("ineffective", "grep")
    eventually(lambda: any("DENIALS MAY NOT BE ENFORCED" in line for line in warnings(harness)))


def test_a_harness_with_no_guard_is_said_loudly_and_still_refuses(rig):
    early = rig.root / "no-guard.mjs"
    early.write_text(
        f"import {{ changes }} from {json.dumps(CHANGES)}; export const inject = ['tools'];"
        "export const apply = (ctx) => changes.remove(ctx, {service: 'tools', name: 'guard'});"
    )
    harness = rig.start({"insert": [{"id": "no-guard", "name": str(early)}]})
    assert DENIED in rig.chat().say("Hello", GREP)[1].result
    assert levels(rig, harness, denials="fails", shaping="works")["denials"].values == {"seam": "tools.guard"}
    assert "DENIALS MAY NOT BE ENFORCED" in warnings(harness)[0]
