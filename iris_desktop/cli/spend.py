"""`iris spend`."""

import sys
from datetime import date, datetime
from typing import cast, get_args

import click

from iris_core.base.home import Home
from iris_core.base.text import plural
from iris_core.config.prices import Currency
from iris_core.config.scopes import load_config
from iris_core.config.settings import Config
from iris_core.insight.attribution import part_names
from iris_core.insight.budgets import standing
from iris_core.insight.money import money
from iris_core.insight.periods import Period, first_day, midnight, period_names
from iris_core.insight.pricing import Pricing
from iris_core.insight.sessions import short_id
from iris_core.insight.spend import Grouping, Report, Spending, break_label, rows_table
from iris_core.insight.tables import csv_text
from iris_core.journal.reader import JournalReader
from iris_desktop.cli.output import json_option, print_json, print_table, printable, wants_json
from iris_desktop.cli.sessions import open_journal, plain

_PERIODS: dict[str, Period] = {"today": "day", "week": "week", "month": "month"}
_COSTLIEST = 3
_WARNINGS = {0: "", 80: "nearly used", 100: "PASSED"}
_SIZES = {"sessions": ("steps", "project"), "results": ("characters", "tool"), "breaks": ("tokens", "cause")}


def _first_day(_context: click.Context, _option: click.Parameter, text: str | None) -> date | None:
    if text is None:
        return None
    if period := _PERIODS.get(text.strip().lower()):
        return first_day(period, date.today())
    try:
        return datetime.strptime(text.strip().replace("/", "-"), "%Y-%m-%d").date()
    except ValueError:
        raise click.BadParameter("expected a date such as 2027-01-31, or today, week or month.") from None


@click.command()
@click.option("--by", type=click.Choice(get_args(Grouping)), default="day", help="what a row is")
@click.option("--since", metavar="DATE", callback=_first_day, help="a date, or today, week or month")
@click.option("--csv", is_flag=True, help="print the rows as CSV")
@json_option
def spend(by: Grouping, since: date | None, csv: bool) -> None:
    """Show what the local sessions cost, over all time unless --since is given.

    JSON and CSV are in US dollars. The text is in the currency of your settings.
    """
    if csv and wants_json():
        raise click.UsageError("--csv and --json do not go together.")
    journal, config = open_journal(), load_config(Home.locate())
    settings = config.iris
    pricing = Pricing.of(settings, in_dollars=csv or wants_json())
    start = midnight(since) if since else 0
    report = Spending.read(journal, pricing, start).since(start)
    if csv:
        sys.stdout.buffer.write(csv_text(rows_table(by, report.rows(by), "USD")).encode())
        return
    budgets = standing(journal, settings, date.today()).budgets
    if wants_json():
        used = [
            {**cast(dict[str, object], plain(use)), "start": str(use.start), "warning": use.warning}
            for use in budgets
        ]
        print_json(_as_json(report, by) | {"budgets": used})
        return
    _print_report(report, by, since, pricing.currency)
    if budgets:
        print()
        rows = ((use.name, use.amounts, f"{use.percent}%", _WARNINGS[use.warning]) for use in budgets)
        print_table(("BUDGET", "SPENT", "USED", ""), rows)
    if report.totals.steps:
        _print_advice(journal, config)


def _print_advice(journal: JournalReader, config: Config) -> None:
    """Last, since it replays sessions and so takes longer than the figures."""
    from iris_core.insight.advice import advise

    sys.stdout.flush()
    if found := advise(journal, config)[:_COSTLIEST]:
        print()
        rows = ((each.title, each.money(config.iris.currency)) for each in found)
        print_table(("ADVICE (MORE: iris sessions advice)", ""), rows)


def _as_json(report: Report, by: Grouping) -> dict[str, object]:
    uses = "calls" if by == "tool" else "steps"
    return {
        "totals": plain(report.totals),
        "rows": [
            {by: row.name, uses: row.uses, "cost": row.cost, "saved": row.saved} for row in report.rows(by)
        ],
        "parts": report.parts(),
        "costliest": {
            kind: [dict(zip(("session", "step", "cost", *_SIZES[kind]), each, strict=True)) for each in found]
            for kind, found in report.costliest().items()
        },
        "unpriced": report.unpriced,
    }


def _print_report(report: Report, by: Grouping, since: date | None, currency: Currency) -> None:
    totals = report.totals
    if not totals.steps and not totals.side_calls:
        print(f"Nothing was spent since {since}." if since else "No session has been recorded yet.")
        return
    steps = plural("{count} step", "{count:,} steps", totals.steps)
    print(f"{money(totals.cost, currency)} {f'since {since}' if since else 'in all'}, for {steps}.")
    if not since:
        recent = {name: midnight(first_day(period, date.today())) for period, name in period_names().items()}
        costs = {name: report.spending.since(start).totals for name, start in recent.items()}
        print(" ".join(f"{name}: {money(t.cost if t.steps else 0, currency)}." for name, t in costs.items()))
    if totals.saved is not None and totals.saving is not None:
        effect = "saved" if totals.saved >= 0 else "LOST"
        print(
            f"Against native, Iris {effect} an estimated {money(abs(totals.saved), currency)} "
            f"({abs(totals.saving):.1%})."
        )
    if caveat := report.caveat():
        print(printable(caveat))
    print()
    header = (
        ("TOOL", "CALLS", "ITS RESULTS (EST.)")
        if by == "tool"
        else (by.upper(), "STEPS", "COST", "SAVED (EST.)")
    )
    rows = (
        (row.name, f"{row.uses:,}", money(row.cost, currency), money(row.saved, currency, signed=True))
        for row in report.rows(by)
    )
    print_table(header, (row[: len(header)] for row in rows))
    if totals.cost:
        print()
        parts = (
            (part_names()[key], money(cost, currency), f"{cost / totals.cost:.0%}")
            for key, cost in report.parts().items()
        )
        print_table(("SPENT ON (EST.)", "COST", "SHARE"), parts)
    for kind, found in report.costliest().items():
        if found:
            size, about = _SIZES[kind]
            label = break_label if kind == "breaks" else str
            cells = (
                (short_id(session), step, money(cost, currency), f"{amount:,}", label(name))
                for session, step, cost, amount, name in found[:_COSTLIEST]
            )
            print()
            print_table((f"COSTLIEST {kind.upper()}", "STEP", "COST", size.upper(), about.upper()), cells)
