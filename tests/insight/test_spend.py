import csv
import io
import json
import time
from datetime import UTC, date, datetime, timedelta

import pytest

from iris_core.base.errors import ConfigError
from iris_core.config.file import ConfigFile
from iris_core.config.prices import billing_provider
from iris_core.config.settings import Settings
from iris_core.insight.budgets import standing
from iris_core.insight.columns import TOKENS
from iris_core.insight.ledger import Ledger
from iris_core.insight.money import cents, money
from iris_core.insight.periods import first_day, midnight
from iris_core.insight.pricing import Pricing
from iris_core.insight.spend import Spending
from iris_core.insight.timeline import Timeline
from iris_core.journal.writer import JournalWriter
from iris_desktop.bench.year import write_year
from tests.spending import spend_on

MONDAY_PEAK, SATURDAY = "2027-01-04T02:00", "2027-01-09T02:00"
OWN = {"input": 1, "cacheRead": 0.1, "output": 2}


def utc(moment):
    return datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp()


def report(journal, since=0, **settings):
    return Spending.read(journal, Pricing.of(Settings.model_validate(settings)), since).since(since)


@pytest.mark.parametrize(
    ("moment", "route", "settings", "cost"),
    [
        (MONDAY_PEAK, {}, {}, 0.3),
        (SATURDAY, {}, {}, 0.15),
        ("2027-01-04T00:59:59", {}, {}, 0.15),
        ("2027-01-04T03:59:59", {}, {}, 0.3),
        ("2027-01-04T04:00", {}, {}, 0.15),
        ("2027-01-08T09:59", {}, {}, 0.3),
        ("2027-02-08T02:00", {}, {}, 0.15),
        (MONDAY_PEAK, {"model": "deepseek-v4-flash"}, {}, 0.3),
        (MONDAY_PEAK, {"model": "deepseek-v4-pro", "provider": "deepseek-account"}, {}, 1.32),
        (SATURDAY, {"provider": None}, {}, 0.15),
        (MONDAY_PEAK, {"provider": "gateway"}, {}, None),
        (SATURDAY, {"provider": "gateway"}, {"prices": {"gateway/deepseek-flash": OWN}}, 1),
        (SATURDAY, {}, {"prices": {"gateway/deepseek-flash": OWN}}, 0.15),
        (SATURDAY, {"provider": None}, {"prices": {"deepseek-flash": OWN}}, 1),
        (SATURDAY, {}, {"prices": {"deepseek-flash": OWN | {"offPeak": True}}}, 0.5),
        (MONDAY_PEAK, {"model": "deepseek-v4-pro"}, {"currency": "CNY"}, 9),
        (MONDAY_PEAK, {}, {"currency": "CNY", "yuanPerDollar": 7, "prices": {"deepseek-flash": OWN}}, 7),
        (
            MONDAY_PEAK,
            {},
            {"yuanPerDollar": 8, "prices": {"deepseek-flash": OWN | {"currency": "CNY"}}},
            1 / 8,
        ),
        (MONDAY_PEAK, {}, {"peakHours": {"holidays": ["2027-01-03..2027-01-04"]}}, 0.15),
        (SATURDAY, {}, {"peakHours": {"days": ["Friday"], "utcOffset": -5, "hours": ["20:30-24:00"]}}, 0.3),
    ],
)
def test_a_million_tokens_cost_the_rate_of_their_provider_model_and_hour(
    journal, moment, route, settings, cost
):
    spend_on(journal, "one", utc(moment), **route)
    assert report(journal, **settings).totals.cost == (cost and pytest.approx(cost))


@pytest.mark.parametrize(
    ("provider", "host", "billed_by"),
    [
        *(("deepseek-official", host, "deepseek-official") for host in ("api.deepseek.com", "", "[::1]")),
        *(("deepseek-account", host, host) for host in ("notdeepseek.com", "api.deepseek.com.example")),
        ("openrouter", "gateway.test", "openrouter"),
    ],
)
def test_a_gateway_goes_by_its_host(provider, host, billed_by):
    assert billing_provider(provider, host) == billed_by


def test_a_step_that_is_under_way_wants_no_price(journal):
    spend_on(journal, "one", utc(SATURDAY))
    spend_on(journal, "two", utc(SATURDAY), **dict.fromkeys(TOKENS), seconds=None)
    assert report(journal).unpriced == ()
    assert "price" not in report(journal).caveat()


def test_a_schedule_is_read_as_typed_and_refused_with_its_cause(tmp_path):
    file = ConfigFile(tmp_path / "config.yaml")
    file.path.write_text("iris:\n  peakHours: {hours: [9:00 - 12:00], holidays: [2028-01-03], days: [Mon]}\n")
    assert file.load().iris.peak_hours.holidays == ("2028-01-03",)
    for text, cause in (
        ("hours: [22:00-02:00]", "within one day"),
        ("holidays: [2028-02-30]", "a date such as"),
    ):
        file.path.write_text(f"iris:\n  peakHours: {{{text}}}\n")
        with pytest.raises(ConfigError, match=cause):
            file.load()


def test_every_view_adds_up_to_the_ledgers_of_the_tasks(journal):
    write_year(journal, 12, 12 * 260)
    found = report(journal)
    tasks = [row.id for row in journal.sessions() if not row.origin]
    ledgers = {task: Ledger.of(Timeline.load(journal, task), Pricing(), journal) for task in tasks}
    for figure in ("cost", "native_cost", "extra_cost", "steps", "output_tokens"):
        each = [getattr(ledger.totals(), figure) for ledger in ledgers.values()]
        assert getattr(found.totals, figure) == pytest.approx(sum(each))
    for by in ("day", "project", "model"):
        assert sum(row.cost for row in found.rows(by)) == pytest.approx(found.totals.cost)
        assert sum(row.saved for row in found.rows(by)) == pytest.approx(found.totals.saved)
    parts = found.parts()
    assert sum(parts.values()) == pytest.approx(found.totals.cost) and min(parts.values()) > 0
    assert sum(row.cost for row in found.rows("tool")) == pytest.approx(parts["results"], rel=0.03)
    costliest = found.costliest()
    assert {each.session: each.cost for each in costliest["sessions"]} == pytest.approx(
        {task: ledger.totals().cost for task, ledger in ledgers.items()}
    )
    assert {(each.step, each.about) for each in costliest["breaks"]} == {(250, "compaction")}
    result = costliest["results"][0]
    assert (result.about, result.size) in [
        (call.capability, call.result_size)
        for call in journal.calls(result.session)
        if call.step == result.step
    ]


def test_a_period_holds_its_own_requests_and_no_imported_ones(journal):
    today = date(2027, 1, 4)
    spend_on(journal, "late", midnight(today) - 1, midnight(today), project="/work/shop")
    spend_on(journal, "child", midnight(today) + 1, parent="late", project="/elsewhere")
    spend_on(journal, "old", midnight(today) - 40 * 86_400)
    spend_on(journal, "old's child", midnight(today) + 5, parent="old")
    spend_on(journal, "theirs", midnight(today) + 9, imported=True)
    found = report(journal, midnight(today), prices={"deepseek-flash": OWN})
    assert [(row.name, row.cost) for row in found.rows("project")] == [("/work/shop", 2), ("shop", 1)]
    assert [(row.name, row.uses) for row in found.rows("day")] == [("2027-01-04", 3)]
    assert [each.session for each in found.costliest()["sessions"]] == ["late", "old"]
    assert first_day("week", today + timedelta(6)) == today


def test_budgets_warn_at_four_fifths_and_at_the_whole_and_begin_anew(journal, tmp_path):
    today, shop = date(2027, 3, 30), str(tmp_path.resolve() / "shop")
    spend_on(journal, "one", midnight(today) - 5, *[midnight(today)] * 4, project=shop)
    spend_on(journal, "two", midnight(today), project="other", provider="gateway", model="free")
    budgets = {
        "day": 5,
        "month": 5,
        "projects": {shop: {"month": 10}, "shop": {"day": 5.01}, "no": {"day": 1}},
    }
    settings = Settings.model_validate({"prices": {"deepseek-flash": OWN}, "budgets": budgets})
    now = standing(journal, settings, today)
    assert (now.today, now.is_whole) == (4, False)
    assert [(use.percent, use.warning) for use in now.budgets] == [
        (100, 100),
        (80, 80),
        (79, 0),
        (50, 0),
        (0, 0),
    ]
    tomorrow = standing(journal, settings, today + timedelta(1))
    assert (tomorrow.today, [use.key for use in tomorrow.budgets if use.warning]) == (0, [now.budgets[0].key])
    assert not any(use.spent for use in standing(journal, settings, today + timedelta(2)).budgets)


def test_the_command(rig, iris):
    assert json.loads(iris("spend", "--json").stdout)["rows"] == []
    assert "No session" in iris("spend", "--by", "tool").stdout
    with JournalWriter(rig.home.journal) as journal:
        spend_on(journal, "old", utc("2026-01-05T02:00"), project="=店铺")
        spend_on(journal, "new", time.time(), model="mine")
    ConfigFile(rig.home.config).set(
        ["iris"], {"currency": "CNY", "yuanPerDollar": 7, "prices": {"mine": OWN}, "budgets": {"month": 8}}
    )
    whole = json.loads(iris("spend", "--by", "model", "--json").stdout)
    assert whole["totals"]["cost"] == pytest.approx(1.3)
    assert [(row["model"], row["cost"]) for row in whole["rows"]] == [("mine", 1), ("deepseek-flash", 0.3)]
    assert whole["budgets"][0]["warning"] == 80
    rows = list(csv.DictReader(io.StringIO(iris("spend", "--by", "project", "--csv").stdout)))
    assert [(row["project"], row["cost_usd"]) for row in rows] == [("shop", "1.0"), ("'=店铺", "0.3")]
    text = iris("spend", "--since", "2026/2/1").stdout
    assert "¥7.00 since 2026-02-01" in text and "¥7.00 of ¥8.00" in text
    assert "expected a date" in iris("spend", "--since", "soon", status=2).stderr


def test_amounts():
    amounts = (None, 0, 1234.5, 0.25, 0.01234, -0.00251, 0.000051, 1e-12)
    assert list(map(money, amounts)) == [
        "–",
        "$0",
        "$1,234.50",
        "$0.25",
        "$0.012",
        "−$0.0025",
        "<$0.0001",
        "$0",
    ]
    assert (cents(0.000051), cents(-1e-9, signed=True), money(2, "CNY", signed=True)) == (
        "0.005¢",
        "0.000¢",
        "+¥2.00",
    )
