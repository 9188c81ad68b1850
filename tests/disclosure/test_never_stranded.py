"""What the harness tells the model to use is there without a search."""

from iris_core.rig.model import UNSCRIPTED
from iris_core.rig.prompt import cache_breaks, render
from iris_core.rig.replies import Call
from iris_core.rig.rig import FLASH, PRO
from tests.support import activate, child_of, recorded


def test_plan_mode_passes_through_and_brings_its_exit(rig):
    rig.start()
    for model in (FLASH, PRO):
        chat = rig.chat(model=model)
        assert "exit_plan_mode" not in chat.say("Hello")[0].tool_names
        chat.command("/plan")
        planning = chat.say("Plan it")[0]
        assert "You are in plan mode" in planning.system + planning.conversation
        assert '"exit_plan_mode"' in render(planning)
        assert "- ask_user_question(" in str(planning.tools)
        # Only the route that cannot append system text loses its cache, as it would natively.
        assert cache_breaks(chat.requests) == ([1] if model == PRO else [])
        assert [event.cause for event in recorded(rig, chat, "cacheBreak")] == (
            ["system"] if model == PRO else []
        )


def test_job_tools_appear_with_a_background_job(rig):
    harness = rig.start()
    for command in ("sleep 30", "true"):
        _, foreground, background, *_ = rig.chat().say(
            "Hello",
            Call("bash", {"command": "true", "description": "Wait"}),
            Call("bash", {"command": command, "description": "Wait", "run_in_background": True}),
        )
        assert "job_output" not in foreground.tool_names
        assert {"job_output", "job_list", "job_kill"} <= set(background.tool_names)
        assert "Track every background job" in background.latest
    assert not [line for line in harness.output if line.startswith("iris:")]


def test_goal_tools_appear_in_a_goal_round(rig):
    rig.start()
    chat = rig.chat()
    chat.say("Hello")

    def stop(_):
        chat.harness.begin("cancel", sessionId=chat.id)
        return "Stopping."

    rig.model.script(chat.id, [stop])
    chat.command("/goal Tidy the house")
    chat.harness.settle()
    assert {"get_goal", "update_goal"} <= set(chat.requests[1].tool_names)


def test_each_subagent_has_its_own_aperture_and_can_report(rig):
    harness = rig.start()
    for tool, inherits in (("subagent", False), ("subagent_fork", True)):
        parent = rig.chat()
        parent.say("Hello", activate(["glob", tool]))
        rig.model.script(UNSCRIPTED, [activate("grep")])
        started = parent.say("Delegate", Call(tool, {"description": "Look", "prompt": "Look around"}))[1]
        harness.settle()
        child = child_of(rig, parent)
        assert "send_message" in child.requests[0].conversation
        assert "send_message" in child.requests[0].tool_names
        assert ("glob" in child.requests[0].tool_names) == inherits
        assert "workflow" not in child.requests[0].tool_names
        assert "grep" in child.requests[1].tool_names
        assert "grep" not in parent.say("And me?")[0].tool_names
        assert {"send_message", "list_agents", "interrupt_agent"} <= set(started.tool_names)
