"""`iris bench --live`, against the scripted model on loopback only."""

from dataclasses import replace

import pytest

from iris_core.base.errors import HarnessError
from iris_core.rig.model import UNSCRIPTED
from iris_core.rig.replies import Call
from iris_core.rig.rig import FLASH
from iris_desktop.bench import live
from iris_desktop.bench.live import Api, Experiment
from iris_desktop.bench.player import Action, Player
from iris_desktop.bench.records import LivePair, read_results
from iris_desktop.bench.tasks import load_tasks

KEY = "sk-planted-3f9a1c"
TASKS = {task.id: task for task in load_tasks()}


def own(tool, **arguments):
    return Action(Call(tool, arguments), (tool,))


def mcp(reference, **arguments):
    return Action(Call(f"mcp__{reference.replace('/', '__')}", arguments), (reference,))


def write(name, text):
    return own("write", file_path=name, content=text)


def remind(text):
    return own("schedule_create", title=text, prompt=text, after_seconds=172_800)


TODOS = [{"content": text, "status": "pending"} for text in ("draft the agenda", "order the badges")]
# The work, and the answer; without one, the model repeats its last result.
SOLUTIONS = {
    "parcel": [mcp("courier/track_shipment", tracking_number="ZX-4471")],
    "rate": [mcp("treasury/get_fx_rate", base="EUR", quote="CHF"), "182.70"],
    "on-call": [mcp("pager/get_on_call", service="payments")],
    "flag": [mcp("flags/set_feature_flag", flag="dark-checkout", environment="staging", state="off")],
    "stock": [mcp("stockroom/count_inventory", sku="88-1207"), write("stock.txt", "317\n")],
    "room": [mcp("facilities/reserve_meeting_room", room="Fjord", start="2031-03-03T14:00")],
    "build": [mcp("ci/get_build_log", build="9140")],
    "dns": [mcp("network/lookup_dns_record", name="vault.corp.example")],
    "refund": [
        mcp("shop/get_purchase", purchase="P-3318"),
        mcp("shop/refund_charge", charge="ch_77Q", amount="48.90"),
    ],
    "notify": [
        mcp("forge/get_code_owners", repository="ledger-sync"),
        mcp("talk/post_to_channel", channel="#heron-dev", text="release is frozen"),
    ],
    "from-file": [
        own("read", file_path="TODO.txt"),
        mcp("certs/renew_certificate", host="mail.corp.example"),
    ],
    "from-log": [own("read", file_path="error.log"), mcp("support/explain_error_code", code="E-7731")],
    "leave-zh": [mcp("people/get_leave_balance", employee="E2046")],
    "printer-zh": [mcp("devices/get_toner_level", printer="PR-3F")],
    "release-note": [
        own("skill", name="release-notes"),
        write("RELEASE.txt", "SHIPPED 4.2\n-- end of bulletin --"),
    ],
    "branch-name": [own("skill", name="branch-naming"), "mend/b512"],
    "mileage": [own("skill", name="travel-claims"), "51.60 EUR"],
    "reminder": [remind("Water the ferns")],
    "reminder-zh": [remind("续费域名")],
    "task-list": [own("todo_write", todos=TODOS)],
    "hand-over": [own("present", files=[{"path": "summary.csv"}])],
    "edit": [
        own("read", file_path="settings.ini"),
        own("edit", file_path="settings.ini", old_string="8080", new_string="9090"),
    ],
    "sum": [own("read", file_path="costs.csv"), "512"],
    "write": [write("sorted.txt", "apple\nmango\npear\n")],
}


def solver():
    players = {}

    def step(request):
        if request.session not in players:
            task = next(task for task in TASKS.values() if task.prompt in request.conversation)
            steps = SOLUTIONS[task.id]
            answer = steps[-1] if isinstance(steps[-1], str) else "?"
            players[request.session] = Player()
            players[request.session].begin_turn([s for s in steps if isinstance(s, Action)], answer)
        try:
            reply = players[request.session].reply(request)
        except HarnessError as error:
            return str(error)
        return request.result if reply == "?" else reply

    return step


@pytest.mark.starts_harness
def test_every_task_can_be_solved_on_both_sides_and_a_rehearsal_is_no_result(rig, iris):
    rig.model.script(UNSCRIPTED, [solver()] * 1000)
    environment = {**rig.environment, "DEEPSEEK_API_KEY": KEY}
    done = iris("bench", "--live", "--repeats", 1, "--tools", 8, input="y\n", env=environment)
    assert "48 sessions" in done.stdout
    assert "US dollars" in done.stdout
    folder = rig.workspace / "iris-bench"
    results = read_results(folder / "rehearsal.jsonl")
    live_pairs = results.of(LivePair)
    assert not results.header.real_model
    assert [t.task for t in live_pairs if not (t.native.passed and t.iris.passed)] == []
    assert len(live_pairs) == len(TASKS) >= 20
    assert sum(live_pair.hidden for live_pair in live_pairs) > len(live_pairs) / 2
    assert all(0 < live_pair.iris.input < live_pair.native.input for live_pair in live_pairs)
    assert all("file policy: workspace-write" in made[0].conversation for made in rig.model.requests.values())
    report = (folder / "report.md").read_text(encoding="utf-8")
    assert "results pending" in report
    assert "Rehearsal, not a live result" in report
    assert KEY not in done.stdout + done.stderr + report + (folder / "rehearsal.jsonl").read_text()


def test_nothing_is_sent_without_a_key_and_a_yes(rig, iris):
    assert "Nothing was sent" in iris("bench", "--live", input="\n", status=1).stdout
    assert "--yes" in iris("bench", "--live", input="", status=1).stderr
    keyless = {**rig.environment, "DEEPSEEK_API_KEY": ""}
    assert "DEEPSEEK_API_KEY" in iris("bench", "--live", "--yes", env=keyless, status=1).stderr
    assert not rig.model.requests
    assert not (rig.workspace / "iris-bench").exists()


def test_a_runaway_is_stopped_and_kept_in_its_workspace_and_the_key_reaches_no_file(
    rig, tmp_path, monkeypatch
):
    monkeypatch.setattr(live, "MAX_STEPS", 3)
    homes = tmp_path / "homes"
    homes.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(homes))
    wider = {"sandbox_permissions": "danger-full-access", "justification": "To write beside the workspace."}
    rig.model.script(UNSCRIPTED, [Call("write", {"file_path": "../out.txt", "content": "x", **wider})] * 50)
    live_pairs = Experiment([TASKS["sum"]], 1, "standard", FLASH, {}).run(Api(rig.model.url, KEY))
    live_pair = next(live_pairs)
    assert [(side.passed, side.steps) for side in (live_pair.native, live_pair.iris)] == [(False, 3)] * 2
    files = [path for path in homes.rglob("*") if path.is_file()]
    assert any(path.name == "journal.sqlite3" for path in files)
    assert [path for path in files if path.name == "out.txt" or KEY.encode() in path.read_bytes()] == []
    live_pairs.close()
    assert list(homes.iterdir()) == []


def test_an_api_error_ends_the_run_instead_of_counting_as_a_failed_task(rig, monkeypatch):
    def refuse(handler):
        handler.rfile.read(int(handler.headers["content-length"]))
        handler.send_error(401)

    monkeypatch.setattr(rig.model._server.RequestHandlerClass, "do_POST", refuse)
    with pytest.raises(HarnessError, match="The model call failed"):
        list(Experiment([TASKS["sum"]], 1, "standard", FLASH, {}).run(Api(rig.model.url, KEY)))


def test_no_task_is_solved_by_repeating_its_prompt(tmp_path):
    for task in TASKS.values():
        for name, text in task.files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        assert not task.is_solved(task.prompt, [], tmp_path)


def test_only_deepseeks_own_host_makes_a_live_result():
    api = Api("https://api.deepseek.com/anthropic", KEY)
    assert api.is_deepseek
    assert not replace(api, url="http://127.0.0.1:1/api.deepseek.com").is_deepseek
    assert KEY not in repr(api)
