"""`iris bench` on the real harness, and the fairness of its scripted model."""

import json
import xml.etree.ElementTree as ET

import pytest

from iris_core.base.errors import HarnessError, InputError
from iris_core.rig.replies import Call
from iris_core.rig.rig import PRO
from iris_desktop.bench import figures, matrix, scripted
from iris_desktop.bench.catalog import count_tools, generated_servers, read_servers
from iris_desktop.bench.player import Action, Player
from iris_desktop.bench.records import Catalog, Pair, read_results

TOOLS = [
    {"id": "a", "server": "lab <b>", "name": "weigh", "description": "Weigh a sample"},
    {"id": "b", "server": "lab <b>2", "name": "freeze", "description": "Freeze a specimen"},
    {"id": "c", "name": "x" * 70, "input_schema": {"properties": {"n": {"exclusiveMinimum": True}}}},
]


def write_catalog(path, tools):
    path.write_text("\n".join(map(json.dumps, tools)), encoding="utf-8")
    return path


@pytest.mark.starts_harness
def test_a_quick_run_pairs_every_mode_and_route_and_its_report_comes_from_the_file(rig, iris, tmp_path):
    done = iris("bench", "--quick", "--catalog", write_catalog(tmp_path / "a&b.jsonl", TOOLS))
    assert "c is given no parameters" in done.stderr
    assert "100%" in done.stderr
    folder = rig.workspace / "iris-bench"
    results = read_results(folder / "scripted.jsonl")
    pairs = [pair for pair in results.of(Pair) if not pair.case.cold]
    assert len(results.records) == results.header.planned
    assert {pair.case.mode for pair in pairs} == set(matrix.MODES)
    assert {pair.case.route for pair in pairs} == set(matrix.ROUTES)
    for pair in pairs:
        assert len(pair.native.after) == pair.case.steps
        assert pair.iris.after.replace("s", "").replace("a", "") == pair.native.after
        assert pair.native.cached[0] == pair.iris.cached[0] == 0
        assert figures.cache_breaks(pair) == figures.Versus(0, 0)
        assert (
            bool(pair.iris.reaches)
            == (pair.iris.first < pair.native.first / 2)
            == (pair.case.mode != "minimal")
        )
    assert [(r.tool[:11], r.offered, r.extra) for r in pairs[-1].iris.reaches] == [
        ("mcp__lab__b", True, 0),
        ("mcp__lab__b", False, 1),
    ]

    iris("bench", "report", folder / "scripted.jsonl", "--out", tmp_path / "again")
    for name in ("report.md", "plot.svg"):
        assert (tmp_path / "again" / name).read_bytes() == (folder / name).read_bytes()
    assert "results pending" in (folder / "report.md").read_text(encoding="utf-8")
    assert "a&b.jsonl" in "".join(ET.parse(folder / "plot.svg").getroot().itertext())
    before = (folder / "scripted.jsonl").read_bytes()
    assert "--replace" in iris("bench", "--quick", status=1).stderr
    assert (folder / "scripted.jsonl").read_bytes() == before


def test_the_model_does_not_use_a_tool_that_no_request_told_it_of(rig):
    rig.start(rig.mcp_server("lab", [{"name": "weigh", "description": "Weigh a sample"}]))
    player, failures = Player(), []

    def step(request):
        try:
            return player.reply(request)
        except HarnessError as error:
            failures.append(str(error))
            return "Stopped."

    weigh = Call("mcp__lab__weigh")
    player.begin_turn([Action(weigh, ("zzzz",))], "Done.")
    assert len(rig.chat(model=PRO).say("Hello", *[step] * 9)) == 2
    assert failures == ["The scripted model could not reach the tool mcp__lab__weigh."]

    player = Player()
    player.begin_turn([Action(weigh, ("zzzz", "weigh"))], "Done.")
    last = rig.chat(model=PRO).say("Hello", *[step] * 9)[-1]
    called = [b["name"] for m in last.messages for b in m["content"] if b["type"] == "tool_use"]
    assert called == ["iris_search", "iris_search", "iris_call"]
    assert [(reach.offered, reach.extra) for reach in player.reaches] == [(False, 2)]


def test_the_usual_plan_covers_every_size_length_mode_and_route():
    plan = matrix.usual(Catalog(tools=527))
    for size in matrix.SIZES:
        assert len({(case.mode, case.route) for case in plan[Catalog(tools=size)]}) == 8
    assert {case.steps for case in plan[Catalog()]} == {5, 40, 400}
    assert len(matrix.full(Catalog(tools=527))[Catalog(tools=5000)]) == 24


@pytest.mark.parametrize("count", [0, 1, 527, 10_000])
def test_a_generated_catalog_has_the_size_asked_for(count):
    servers = generated_servers(count)
    assert count_tools(servers) == count == len({(s, t["name"]) for s in servers for t in servers[s]})


def test_bad_input_is_refused_before_anything_starts(rig, iris, tmp_path, monkeypatch):
    twice = write_catalog(tmp_path / "twice.jsonl", [TOOLS[0], {**TOOLS[0], "id": "other"}])
    with pytest.raises(InputError, match="same name"):
        read_servers(twice, print)
    many = write_catalog(tmp_path / "many.jsonl", [{"id": f"t{n}", "server": f"s{n}"} for n in range(201)])
    assert "more than 200 servers" in iris("bench", "--catalog", many, status=1).stderr
    assert "0<=x<=10000" in iris("bench", "--tools", "10001", status=2).stderr
    assert "--live" in iris("bench", "--yes", status=2).stderr
    assert not (rig.workspace / "iris-bench").exists()
    monkeypatch.setattr(scripted, "find_spec", lambda _: None)
    with pytest.raises(InputError, match=r"iris-desktop\[bench\]"):
        scripted.require_judge()
