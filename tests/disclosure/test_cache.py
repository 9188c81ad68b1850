"""A reveal never breaks the prompt cache, and what is revealed stays."""

import pytest

from iris_core.rig.prompt import cache_breaks, render
from iris_core.rig.replies import Call
from iris_core.rig.rig import FLASH, PRO
from tests.support import activate, fork_of, forward, in_code, recorded

ROUTES = [("standard", FLASH), ("standard", PRO), ("ptc", FLASH), ("ptc", PRO)]
GLOB = Call("glob", {"pattern": "*.txt"})
READ = Call("read", {"file_path": "notes.txt"})
GLOB_SCHEMA = "Glob pattern to match file paths against"


@pytest.fixture(autouse=True)
def notes(rig, nothing_common):
    (rig.workspace / "notes.txt").write_text("A line of notes that fills the history.\n" * 400)


def listed(call, mode):
    return in_code(call) if mode == "ptc" else call


def revealed(call, mode, model):
    return forward(call) if (mode, model) == ("standard", PRO) else listed(call, mode)


def everything(request):
    return request.system + str(request.tools) + request.conversation


def prefix(request):
    """What sessions share in the cache."""
    return render(request).partition("<｜User｜>")[0]


def test_late_reveals_extend_the_prompt_on_every_route(rig):
    rig.configure("iris.pinned", ["tool:web_search"])
    rig.start(rig.mcp_server("hub", [{"name": "open"}, {"name": "shut"}], "Always knock first."))
    for mode, model in ROUTES:
        chat = rig.chat(mode=mode, model=model)
        chat.say("Read", *[listed(READ, mode)] * 4)
        requests = chat.say(
            "Now more",
            listed(activate("tool:glob"), mode),
            revealed(GLOB, mode, model),
            listed(activate(["mcp:hub/open", "tool:web_fetch", "tool:subagent", "pack:goals"]), mode),
            revealed(Call("mcp__hub__open"), mode, model),
        )
        assert "notes.txt" in requests[2].result
        assert "hub/open" in requests[4].result
        assert cache_breaks(chat.requests) == []
        assert len({request.system for request in chat.requests}) == 1
        assert ("iris_call" in requests[0].tool_names) == (mode == "standard")
        assert recorded(rig, chat, "cacheBreak") == []
        # Guidance arrives with its tool, once, and a tool comes without its server's others.
        for guidance in ("Always knock first.", "create_goal may infer goal intent", "Use the glob tool"):
            assert guidance not in everything(requests[0])
            assert everything(requests[-1]).count(guidance) == 1
        assert "mcp__hub__shut" not in everything(requests[-1])


def test_forced_native_delivery_lists_the_tool_and_owns_the_break(rig):
    rig.configure("iris.delivery", "native")
    rig.start()
    chat = rig.chat(model=PRO)
    _, after, used = chat.say("Hello", activate("tool:glob"), GLOB)
    assert "glob" in after.tool_names
    assert "Use the glob tool" in after.system
    assert "notes.txt" in used.result
    assert cache_breaks(chat.requests) == [1]
    assert [(event.step, event.cause) for event in recorded(rig, chat, "cacheBreak")] == [(2, "reveal")]


def test_registration_order_does_not_change_a_byte(rig):
    tools = [{"name": f"tool_{n}", "description": f"Send report number {n}"} for n in range(30)]
    rig.configure("iris.pinned", ["mcp:a/tool_3", "mcp:b/tool_1"])
    seen = []
    for order in (1, -1):
        rig.start(*[rig.mcp_server(name, tools[::order], f"About {name}") for name in "ab"[::order]])
        request = rig.chat(model=PRO).say("Use tool_7 and tool_8")[0]
        notes = [b["text"] for b in request.messages[0]["content"] if "system-reminder" in b["text"]]
        seen.append((request.system, request.tools, notes))
    assert seen[0] == seen[1]
    assert "mcp__a__tool_7()" in seen[0][2][0]


@pytest.mark.parametrize(("mode", "model"), ROUTES[:2] + ROUTES[3:])
def test_the_aperture_survives_restart_fork_and_compaction(rig, mode, model):
    def check(chat):
        before, after = chat.say("Go on", revealed(GLOB, mode, model))
        assert everything(before).count(GLOB_SCHEMA) == 1
        assert "schedule_create" not in before.system + str(before.tools)
        assert "notes.txt" in after.result
        return before

    harness = rig.start()
    chat = rig.chat(mode=mode, model=model)
    chat.say("Hello", listed(activate("tool:glob"), mode), *[listed(READ, mode)] * 3)
    check(chat)

    harness.close()
    rig.start()
    chat = rig.chat(resume=chat.id)
    check(chat)
    assert cache_breaks(chat.requests) == []

    fork = fork_of(chat)
    check(fork)
    assert cache_breaks([*chat.requests, *fork.requests]) == []

    chat.command("/compact")
    compacted = check(chat)
    assert "Use the glob tool" in compacted.conversation
    assert prefix(compacted) == prefix(rig.chat(mode=mode, model=model).say("Hello")[0])
    assert [event.cause for event in recorded(rig, chat, "cacheBreak")] == ["compaction"]


def test_pruning_and_compaction_in_the_middle_of_a_turn(rig):
    small = {"id": PRO, "contextWindow": 96_000, "maxTokens": 1000}
    harness = rig.start({"id": "llm-deepseek", "config": {"models": [small]}})
    harness.evaluate("globalThis.seen = new Set(); ctx.on('session/event', (_, e) => seen.add(e.type))")
    rig.model.report_usage = False
    chat = rig.chat(model=PRO)
    requests = chat.say("Hello", activate("tool:glob"), *[READ] * 40, forward(GLOB))
    assert {"compaction/prune", "compaction/summary"} <= set(harness.evaluate("return [...seen]"))
    assert all(GLOB_SCHEMA in everything(request) for request in requests[1:])
    assert "notes.txt" in requests[-1].result
    assert len(set(map(prefix, requests))) == 1


def test_a_change_of_model_finds_the_prefix_that_other_sessions_left_warm(rig):
    rig.start()
    warm = {model: prefix(rig.chat(model=model).say("Hello")[0]) for model in (FLASH, PRO)}
    chat = rig.chat(model=FLASH)
    chat.say("Hello", activate("tool:glob"), GLOB)
    for model in (PRO, FLASH):
        chat.select_model(model)
        before, after = chat.say("More", revealed(GLOB, "standard", model))
        # On Flash the harness keeps the last system text, which names the other model, as it does natively.
        assert prefix(before) == warm[model].replace(f"the {FLASH} model", f"the {PRO} model")
        assert GLOB_SCHEMA in render(before)
        assert "notes.txt" in after.result
        assert cache_breaks([before, after]) == []
    assert [event.cause for event in recorded(rig, chat, "cacheBreak")] == ["model", "model"]


def test_another_plugins_section_is_left_alone(rig):
    harness = rig.start()
    harness.evaluate("""
        globalThis.mood = 'calm';
        const glob = (scope) => (ctx.tools.get('glob', scope) ? 'exists' : 'is absent');
        const text = ({scope}) => `Mood: ${mood}; glob ${glob(scope)}.`;
        ctx.get('systemPrompt').section({name: 'other:mood', order: 700, text});
    """)
    chat = rig.chat(model=PRO)
    requests = chat.say("Hello", activate("tool:glob"), forward(GLOB))
    assert "Mood: calm; glob exists." in requests[0].system
    assert cache_breaks(requests) == []
    harness.evaluate("mood = 'bold'")
    assert "Mood: bold; glob exists." in chat.say("Again")[0].system
    [broken] = recorded(rig, chat, "cacheBreak")
    assert broken.cause == "system"
    assert "other:mood" in broken.names
