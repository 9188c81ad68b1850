"""`iris bench cards` and the working day, on the real harness."""

import json

import pytest

from iris_core.rig.rig import FLASH
from iris_desktop.bench import figures, warm
from iris_desktop.bench.records import Catalog, Header


def write(path, *lines):
    path.write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")
    return path


@pytest.mark.starts_harness
def test_a_task_counts_only_if_a_needed_tool_runs_from_the_first_request(iris, tmp_path):
    tools = [("lab", "weigh", "Weigh a specimen"), ("sky", "forecast", "Forecast the weather")]
    catalog = [
        {"id": name, "server": server, "name": name, "description": text} for server, name, text in tools
    ]
    tasks = [
        {"query": "Weigh the specimen", "relevant": "weigh"},
        {"query": "Umbrella?", "relevant": "forecast"},
    ]
    done = iris(
        *("bench", "cards", "--json", "--catalog", write(tmp_path / "tools.jsonl", *catalog)),
        *("--tasks", write(tmp_path / "tasks.jsonl", *tasks)),
        *("--messages", write(tmp_path / "messages.jsonl", {"query": "Fix the failing test"})),
    )
    report = json.loads(done.stdout)
    assert (report["out_of_reach"], report["cards_a_task"], report["cards_a_message"]) == (50, 0.5, 0)


def test_a_warm_day_and_a_change_of_model_take_no_extra_step_and_cost_less(monkeypatch):
    monkeypatch.setattr(warm, "PAIRS", (("day", FLASH), ("model", FLASH)))
    for pair in warm.play_days([Catalog()], {}, 1):
        steps = figures.warm_steps(pair)
        assert steps.iris == steps.native
        assert figures.warm_bill(pair, Header.now("warm", 0).prices).ratio < 1
