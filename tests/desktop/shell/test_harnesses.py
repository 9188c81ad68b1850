"""The window with a live harness of each release."""

import json
import shlex
from pathlib import Path

import pytest

from iris_core.protocol.levels import LEVELS
from iris_core.rig.replies import Call
from iris_core.rig.rig import PRO
from iris_desktop.kit.labels import Badge
from tests.desktop.invented import charted
from tests.support import activate, forward


def harness_check(ui):
    page = ui.page("settings")
    page.topics.setCurrentRow(page.topics.count() - 1)
    ui.settle()
    return page


@pytest.mark.starts_harness
def test_a_harness_is_tried_from_the_window(ui, harness_command):
    page = harness_check(ui)
    assert "No harness is connected." in ui.text(page)
    command = ui.named("The command that starts it")
    command.setText("no-such-dsh")
    ui.click("Try it")
    ui.wait(lambda: "No program is named no-such-dsh." in ui.text(page))

    command.setText(shlex.join(harness_command))
    ui.click("Try it")
    assert [badge.text() for badge in ui.wait(lambda: ui.shown(Badge, page), 150)] == ["works"] * len(LEVELS)
    assert "no-such-dsh" not in ui.text(page)
    ui.screenshot("harness-trial")
    ui.look("zh_CN", "dark")
    ui.screenshot("harness-trial-zh")


@pytest.mark.every_release
def test_a_live_session_is_shown_shaped_and_then_switched_off(ui, rig):
    stock = [{"name": f"bin_{n}", "description": "Counts the parts in one bin. " * 20} for n in range(60)]
    call = Call("mcp__stock__bin_7")
    chat = rig.chat(ui.meanwhile(rig.start, rig.mcp_server("stock", stock)), model=PRO)
    shaped = ui.meanwhile(chat.say, "Hello", activate(call.name), forward(call))[-1]
    version = rig.ask().harnesses[0].version
    ui.select(chat.id)
    page = charted(ui, "aperture")
    ui.wait(lambda: page.detail.detail.step == 3)
    assert "stock/bin_7" in shaped.result and page.tiles.dial.share < 0.5
    ui.screenshot(f"shaped-{version}")

    ui.click("Disable Iris")
    ui.wait(lambda: not ui.state.running[chat.id].enabled)
    native = ui.meanwhile(chat.say, "Go on", call)[-1]
    ui.wait(lambda: page.detail.detail.step == 5)
    assert "mcp__stock__bin_59" in native.tool_names and page.tiles.dial.share > 0.95
    ui.screenshot(f"switched-off-{version}")

    page = harness_check(ui)
    assert f"Harness {version} web" in ui.text(page)
    assert [badge.text() for badge in ui.shown(Badge, page)].count("works") >= 2
    ui.screenshot(f"levels-{version}")


def test_a_denial_that_cannot_be_enforced_is_said_loudly_everywhere(ui, rig, iris, harness_command):
    fault = {
        "insert": [{"id": "fault", "name": str(Path(__file__).parents[2] / "plugin" / "without_guard.mjs")}]
    }
    loud = "DENIALS ARE NOT ENFORCED: a denied tool may run. The harness lacks tools.guard."
    rig.configure("capabilities.global", {"tool:write": {"selected": False}})
    ui.meanwhile(rig.start, fault)
    ui.wait(lambda: loud in ui.text())
    assert loud in ui.meanwhile(iris, "status").stdout
    assert loud in ui.meanwhile(iris, "doctor", status=1).stdout
    harness_check(ui)
    ui.screenshot("denials-fail")
    ui.look("zh_CN", "dark")
    ui.screenshot("denials-fail-zh")

    (patch := rig.root / "fault.json").write_text(json.dumps([fault]))
    command = shlex.join([*harness_command, "--patch", str(patch)])
    report = json.loads(ui.meanwhile(iris, "doctor", "--json", "--harness", command, status=1).stdout)
    assert [check["check"] for check in report["checks"] if check["state"] != "ok"] == ["denials"]
