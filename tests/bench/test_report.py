"""The arithmetic of the report, on records whose figures can be worked out on paper."""

import pytest

from iris_core.base.errors import InputError
from iris_desktop.bench import figures
from iris_desktop.bench.commands import COMMANDS
from iris_desktop.bench.intervals import quotient, wilson
from iris_desktop.bench.records import (
    Attempt,
    Billed,
    Case,
    Catalog,
    Header,
    LivePair,
    Pair,
    Results,
    Timing,
    Trace,
    WarmPair,
    read_results,
    recording,
)
from iris_desktop.bench.report import write_report
from iris_desktop.bench.targets import judge

NATIVE = Trace(first=3000, after="tw", prompt=[3000, 3600], cached=[0, 3000], output=[10, 10], ms=[90, 10])
BROKEN = Trace(
    first=900, after="taw", prompt=[1500, 3000, 3600], cached=[0, 0, 3000], output=[10] * 3, ms=[90, 1, 20]
)


def pair(route="deepseek-v4-pro", iris=BROKEN):
    return Pair(
        catalog=Catalog(), case=Case(mode="standard", route=route, steps=40), native=NATIVE, iris=iris
    )


def report(tmp_path, *runs):
    return write_report(runs, tmp_path).read_text(encoding="utf-8")


def test_a_bill_counts_misses_hits_output_and_extra_steps():
    prices = Header.now("scripted", 0).prices
    assert figures.bill(pair("deepseek-flash"), prices).native == pytest.approx(3600 + 3000 / 50 + 20 * 4)
    assert figures.bill(pair(), prices).iris == pytest.approx(5100 + 3000 / 30 + 30 * 3)
    assert figures.cache_breaks(pair()) == figures.Versus(0, 1)
    assert figures.step_time([pair()]) == figures.Versus(10, 20)


def test_losses_and_misses_are_reported_and_nothing_unmeasured_is_met(tmp_path):
    run = Results(Header.now("scripted", 2), [pair()])
    verdicts = {target.measure: target.verdict for target in judge(run)}
    assert verdicts["First request, Standard"] == "met"
    assert verdicts["Bill of 40 steps, Standard"] == verdicts["Median step time, Standard, bare"] == "MISSED"
    assert verdicts["Bill of 40 steps, Code"] == "not run"
    text = report(tmp_path, run)
    assert "| bare | Standard | V4-Pro | 40 |  | 1.41 | +1 | 2.00 |  | 1.11 |" in text
    assert "Incomplete: 1 of 2" in text


def test_only_a_real_run_ends_the_wait_for_results(tmp_path):
    def live_pair(task, solved):
        native = Attempt(passed=True, steps=2, input=1000, cached=0, output=0, seconds=1)
        iris = native.model_copy(update={"passed": solved, "input": 250})
        return LivePair(
            task=task, hidden=True, route="deepseek-flash", mode="standard", native=native, iris=iris
        )

    live_pairs = [live_pair("a|<b>", False), *(live_pair(name, True) for name in "bcd")]
    assert "results pending" in report(tmp_path, Results(Header.now("live", 4), live_pairs))
    text = report(tmp_path, Results(Header.now("live", 4, real_model=True), live_pairs))
    assert "results pending" not in text
    assert "| Solved | 100% (51% to 100%) | 75% (30% to 95%) | -25 (-75 to +0) points |" in text
    assert "0.25 (0.25 to 0.25) times" in text
    assert r"| a\|\<b\> | 1 | 0 | 1 |" in text


def test_intervals():
    assert wilson(0.5, 100) == pytest.approx((0.5, 0.4038, 0.5962), abs=1e-4)
    assert quotient([0, 1] * 50, [1] * 100) == pytest.approx((0.5, 0.4, 0.6), abs=0.011)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-20], "line 2"),
        (lambda text: text.replace('"format":1', '"format":2'), "format"),
        (lambda text: text.replace('"taw"', '"ta"'), "differ in length"),
        (lambda text: text.replace('"first":3000', '"first":0'), "first"),
        (lambda text: text.replace('"input":1.32', '"input":0'), "no input price"),
        (lambda text: text * 2, "2 header lines"),
        (lambda _: "", "0 header lines"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(tmp_path, damage, cause):
    path = tmp_path / "scripted.jsonl"
    with recording(path, Header.now("scripted", 1)) as save:
        save(pair())
    assert read_results(path).records == [pair()]
    path.write_text(damage(path.read_text()))
    with pytest.raises(InputError, match=cause):
        read_results(path)


@pytest.mark.starts_harness
def test_every_timed_command_succeeds(rig, iris):
    iris("bench", "commands", "--quick")
    folder = rig.workspace / "iris-bench"
    assert tuple(t.command for t in read_results(folder / "commands.jsonl").of(Timing)) == COMMANDS
    assert "| iris status | 0.4 s: " in (folder / "report.md").read_text(encoding="utf-8")


def test_a_warm_pair_is_billed_at_each_route_s_prices(tmp_path):
    flash, pro = (Billed(steps=2, missed=missed, cached=3000, output=100) for missed in (1000, 2000))
    native = {"deepseek-flash": flash}
    changed = WarmPair(
        catalog=Catalog(),
        work="day",
        route="deepseek-flash",
        sessions=2,
        native=native,
        iris=native | {"deepseek-v4-pro": pro},
    )
    run = Results(Header.now("warm", 1), [changed])
    bill = figures.warm_bill(changed, run.header.prices)
    assert bill.native == pytest.approx((1000 + 3000 / 50 + 100 * 4) / 2)
    assert bill.iris - bill.native == pytest.approx((2000 + 3000 / 30 + 100 * 3) * 1.32 / 0.3 / 2)
    text = report(tmp_path, run)
    assert "| Extra steps in the day | MISSED | 0 | 1 |" in text
    assert "| Bill of the day, 527 tools, Flash | not run |" in text
