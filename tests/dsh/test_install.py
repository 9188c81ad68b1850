"""Getting the plugin into a harness, and out again."""

import json
import subprocess
import sys
from itertools import takewhile

import pytest
from deepseek_harness import DeepSeekHarness

from iris_core.base.errors import HarnessError
from iris_core.dsh import install
from iris_core.journal.reader import JournalReader
from iris_core.protocol.client import Switch
from iris_core.rig.model import UNSCRIPTED
from iris_core.rig.replies import Call
from iris_core.rig.rig import FLASH, PRO
from tests.support import activate, eventually

USERS_PATCH = """\
# My own patches
- id: session-title-llm   # no titles, please
  disabled: !!js "process.platform !== 'plan9'"

# The end
"""
GLOB = Call("glob", {"pattern": "*"})


@pytest.mark.parametrize(
    "text",
    [
        USERS_PATCH,
        USERS_PATCH.replace("\n", "\r\n"),
        "\ufeff" + USERS_PATCH,
        "# Nothing yet\n[]\n",
        "[] # none\n",
        "---\n  - id: a\n    config:\n      text: |\n        中文\n...\n",
        '[{id: a, disabled: !!js "1 > 2"}, # flow\n {id: b}]\n',
        "- &row {id: a}\n- *row\n",
    ],
)
def test_the_users_patch_file_comes_back_byte_for_byte(rig, text):
    path = install.patch_file(rig.root)
    path.write_bytes(text.encode())
    assert install.install(rig.home, rig.root)
    installed = path.read_bytes()
    assert install.installed_row(rig.root)["config"]["env"] == {"IRIS_HOME": str(rig.home.data)}
    assert not install.install(rig.home, rig.root)
    assert path.read_bytes() == installed
    assert install.uninstall(rig.root)
    assert not install.uninstall(rig.root)
    assert path.read_bytes() == text.encode()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- insert:\n    - id: iris-desktop\n      name: old\n# mine\n- id: a\n", "# mine\n- id: a\n"),
        ("- insert:\n    - id: iris-desktop\n    - id: mine\n", "- insert:\n    - id: mine\n"),
        ("- insert:\n    - id: iris-desktop\n", "[]\n"),
    ],
)
def test_a_row_that_was_reformatted_is_still_removed(tmp_path, before, after):
    install.patch_file(tmp_path).write_text(before)
    assert install.uninstall(tmp_path)
    assert install.patch_file(tmp_path).read_text() == after


@pytest.mark.parametrize(("text", "cause"), [("id: a\n", "list of patch rows"), ("- a\n- [b\n", "line 3")])
def test_a_broken_patch_file_is_left_alone(rig, text, cause):
    install.patch_file(rig.root).write_text(text)
    with pytest.raises(HarnessError, match=cause):
        install.install(rig.home, rig.root)
    assert install.patch_file(rig.root).read_text() == text


def test_install_and_uninstall_on_a_running_harness(rig, iris):
    def loaded():
        return harness.evaluate("return [...ctx.registry.values()].some(({ name }) => name === 'iris')")

    rig.harness_home.mkdir()
    install.patch_file(rig.harness_home).write_text(USERS_PATCH)
    # The row remembers the home: the harness's own environment does not name it.
    harness = rig.start(iris=False, environment={"IRIS_HOME": ""})
    old, blank = rig.chat(), rig.chat()
    native = old.say("Before Iris")[0]

    iris("install")
    eventually(loaded)
    assert old.say("Observed")[0].tools == native.tools
    assert "iris_search" in blank.say("Hello")[0].tool_names
    assert {s.id: s.reason for s in rig.ask().sessions} == {old.id: "history", blank.id: "adaptive"}
    rig.ask(Switch(session=old.id, enabled=True))
    assert "iris_search" in old.say("Switched")[0].tool_names
    report = json.loads(iris("doctor", "--json").stdout)
    assert [check["check"] for check in report["checks"] if check["state"] != "ok"] in ([], ["window"])

    used = [rig.chat(mode=mode, model=model) for mode, model in (("standard", FLASH), ("standard", PRO))]
    for chat in used:
        chat.say("Search the web", activate("glob"), GLOB)

    iris("uninstall")
    assert install.patch_file(rig.harness_home).read_text() == USERS_PATCH
    eventually(lambda: not loaded())
    after = blank.say("Without Iris")[0]
    assert sorted(after.tool_names) == native.tool_names

    harness.close()
    rig.start(iris=False)
    for chat in used:
        start, called = rig.chat(resume=chat.id).say("Continue", GLOB)
        assert "Search the web" in start.conversation
        assert "workflow" in start.tool_names
        assert not called.results[0].get("is_error")


@pytest.mark.filterwarnings("ignore:unclosed file:ResourceWarning")  # The SDK leaves its pipes open.
@pytest.mark.starts_harness
def test_iris_dsh_serves_the_headless_and_sdk_profiles(rig, iris):
    quiet = rig.root / "quiet.json"
    quiet.write_text('[{"id": "session-title-llm", "disabled": true}]')
    rig.model.script(UNSCRIPTED, [activate("glob"), GLOB, "All done."])
    assert "All done." in iris("dsh", "headless", "--patch", quiet, "Do it").stdout
    assert not install.patch_file(rig.harness_home).exists()
    [requests] = rig.model.requests.values()
    assert ["glob" in request.tool_names for request in requests] == [False, True, True]

    rig.model.script(UNSCRIPTED, [activate("glob"), GLOB, "All done."])
    iris("install")
    with DeepSeekHarness(
        model=FLASH,
        dsh_home=str(rig.harness_home),
        env=rig.environment,
        cwd=str(rig.workspace),
        patches=[str(quiet)],
    ) as sdk:
        assert sdk.run("Do it", session_id="through-sdk").final_response == "All done."
    assert ["glob" in request.tool_names for request in rig.model.requests["through-sdk"]] == [
        False,
        True,
        True,
    ]
    with JournalReader(rig.home.journal) as journal:
        assert {(row.harness, row.steps) for row in journal.sessions()} == {("headless", 3), ("sdk", 3)}


@pytest.mark.starts_harness
def test_the_headless_demo_tells_its_story_and_leaves_nothing(rig):
    result = subprocess.run(
        [sys.executable, "-m", "iris_desktop", "demo", "--headless"],
        env=rig.environment,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert "scripted model" in result.stdout
    assert result.stdout.index("Times loaded: 0") < result.stdout.index("Times loaded: 1")
    assert '"words":5' in result.stdout
    assert not rig.home.data.exists()
    assert not rig.harness_home.exists()
    assert [*(rig.root / "user").iterdir(), *(rig.root / "temp").iterdir()] == []


@pytest.mark.starts_harness
def test_iris_dsh_starts_the_web_profile_with_all_that_its_ui_needs(rig):
    command = [sys.executable, "-m", "iris_desktop", "dsh", "web", "--no-open", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, env=rig.environment, cwd=rig.workspace, **pipes) as web:
        try:
            started = "".join(takewhile(lambda line: "dsh web: http" not in line, web.stdout))
            eventually(lambda: rig.home.endpoint.exists() and rig.ask().harnesses)
        finally:
            web.terminate()
        assert "workspace-controller" not in started + web.stdout.read()
