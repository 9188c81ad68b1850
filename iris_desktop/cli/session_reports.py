"""What the inspector's pages show, as text and as JSON."""

from collections import Counter
from functools import partial
from shlex import quote

import click

from iris_core.base.errors import InputError
from iris_core.base.home import Home
from iris_core.base.text import plural
from iris_core.config.scopes import load_config
from iris_core.insight import tables, words
from iris_core.insight.actions import Action
from iris_core.insight.money import money
from iris_core.insight.pricing import Pricing
from iris_core.insight.sessions import find_session, short_id
from iris_core.insight.states import State
from iris_core.insight.step_detail import require_step, step_detail
from iris_core.insight.timeline import Timeline
from iris_core.operations.bridge import running_sessions
from iris_desktop.cli.output import answer, json_option, print_json, print_table, printable, wants_json
from iris_desktop.cli.parsing import number_option
from iris_desktop.cli.sessions import ledger_of, open_journal, plain, session_argument

_ROWS = 40
step_option = number_option("--step", help="default: the last")


def open_timeline(session: str, step: int | None = None) -> tuple[Timeline, int]:
    journal = open_journal()
    timeline = Timeline.load(journal, find_session(journal, session).id)
    if step:
        require_step(timeline, step)
    return timeline, step or timeline.last


def _figure(value: float | None, form: str = ",") -> str:
    return "unknown" if value is None else format(value, form)


@click.command()
@session_argument
@step_option
@json_option
def show(session: str, step: int | None) -> None:
    timeline, at = open_timeline(session, step)
    row, capabilities = timeline.session, tables.capabilities_table(timeline, at).records()
    states = Counter(str(capability["state"]) for capability in capabilities)
    if wants_json():
        about = {"session": plain(row), "subagents": plain(list(timeline.subagents)), "step": at}
        print_json(about | {"states": states, "capabilities": capabilities})
        return
    print(printable(f"{row.id}  {row.title}"))
    print(printable(f"Mode {row.mode or '-'}, workspace {row.workspace}, step {at} of {timeline.last}."))
    if timeline.subagents:
        print("Subagents:", printable(", ".join(short_id(child.id) for child in timeline.subagents)))
    print("Capabilities:", ", ".join(f"{count:,} {state}" for state, count in states.most_common()) or "none")
    notable = [c for c in capabilities if c["state"] != "hidden"]
    notable.sort(key=lambda c: (c["calls"], State[str(c["state"]).upper()]), reverse=True)
    if notable:
        names = ("id", "state", "owner", "characters", "calls")
        print()
        print_table([name.upper() for name in names], [[c[name] for name in names] for c in notable[:_ROWS]])
    if len(notable) > _ROWS:
        print(f"… and {len(notable) - _ROWS:,} more. `iris export --table capabilities` lists them all.")


@click.command()
@session_argument
@step_option
@json_option
def step(session: str, step: int | None) -> None:
    detail = step_detail(*open_timeline(session, step))
    if wants_json():
        print_json(plain(detail))
        return
    extra = ", spent on reaching a capability" if detail.extra else ""
    print(printable(f"Step {detail.step}, turn {detail.turn}, {detail.model}{extra}."))
    available = plural("{count} capability", "{count:,} capabilities", detail.available)
    print(f"{detail.visible:,} of {available} visible.")
    print(f"Prompt and tools: {detail.aperture:,} characters, against {detail.native:,} native.")
    counts = (
        f"{count:,} {name.removesuffix('_tokens').replace('_', ' ')}"
        for name, count in detail.tokens.items()
        if count is not None
    )
    print("Tokens:", ", ".join(counts) or "not reported", end="\n\n")
    parts = [(words.layer_label(key), size) for key, size in detail.parts.items()]
    print_table(
        ("PART", "CHARACTERS"), [(name, f"{size:,}") for name, size in (*parts, ("Total", detail.total))]
    )
    if detail.changes:
        print()
        changes = [
            (c.id, f"{c.before.name} → {c.after.name}".lower(), c.cause) for c in detail.changes[:_ROWS]
        ]
        print_table(("CAPABILITY", "CHANGE", "BECAUSE"), changes)
    if detail.changed > _ROWS:
        print(f"… and {detail.changed - _ROWS:,} more.")
    calls = [f"Called {name}{', which failed' if failed else ''}." for name, failed in detail.calls]
    if lines := [*(happened.text for happened in detail.happened), *calls]:
        print("", *map(printable, lines), sep="\n")


@click.command()
@session_argument
@json_option
def ledger(session: str) -> None:
    book = ledger_of(open_timeline(session)[0], in_dollars=wants_json())
    amount = partial(money, currency=book.pricing.currency)
    totals, breaks = book.totals(), book.breaks()
    if wants_json():
        rows = {"breaks": tables.breaks_table(book).records(), "steps": tables.ledger_table(book).records()}
        print_json({"totals": plain(totals), "unpriced": book.unpriced} | rows)
        return
    steps = plural("{count} step", "{count:,} steps", totals.steps)
    print(f"{steps}, {totals.extra_steps:,} spent on reaching capabilities.\n")
    parts = {"Subagents": totals.subagent_cost, "Titles, compaction, review": totals.side_call_cost}
    figures = [
        ("Input tokens, cache misses", _figure(totals.input_tokens), "reported"),
        ("Input tokens, cache hits", _figure(totals.cache_read_tokens), "reported"),
        ("Output tokens", _figure(totals.output_tokens), "reported"),
        ("Cache hit rate", _figure(totals.cache_hit, ".1%"), "reported"),
        ("Cost", amount(totals.cost), "at the prices in force"),
        *((name, amount(part), "part of the cost") for name, part in parts.items() if part),
        ("Native cost", amount(totals.native_cost), "estimate"),
        *((label, amount(part, signed=True), "estimate") for label, part in totals.balance()),
        ("Saving against native", _figure(totals.saving, ".1%"), "estimate"),
    ]
    print_table(("FIGURE", "VALUE", "BASIS"), figures)
    if caveat := book.caveat():
        print(f"\n{printable(caveat)}")
    if breaks:
        count = plural("{count} cache break", "{count:,} cache breaks", len(breaks))
        print(f"\n{count}, the last {_ROWS} below." if len(breaks) > _ROWS else f"\n{count}.")
        print_table(
            ("STEP", "TOKENS", "CHARGED TO", "CAUSE"),
            [(b.event.step, _figure(b.tokens), b.payer, words.break_words(b.event)) for b in breaks[-_ROWS:]],
        )


@click.command()
@number_option("--apply", help="apply the advice with this number")
@json_option
def advice(apply: int | None) -> None:
    from iris_core.insight.advice import advise

    config = load_config(Home.locate())
    pricing = Pricing.of(config.iris, in_dollars=wants_json())
    found = advise(open_journal(), config, pricing)
    if apply:
        _apply(found[apply - 1].action if apply <= len(found) else None, apply)
    elif wants_json():
        listed = ({"title": each.title, "text": each.text, "advice": plain(each)} for each in found)
        print_json({"advice": [{"number": number, **each} for number, each in enumerate(listed, 1)]})
    elif not found:
        print("Nothing to advise from the recent sessions.")
    else:
        for number, each in enumerate(found, 1):
            saved = f" {worth}." if (worth := each.money(pricing.currency)) else ""
            print(f"{number}. {printable(each.title)}\n   {printable(each.text)}{saved}")
            if action := each.action:
                print("  ", f"iris sessions advice --apply {number}" if action.is_setting else _how(action))


def _apply(action: Action | None, number: int) -> None:
    from iris_core.operations.settings import edit_config

    if not action:
        raise InputError(f"There is no advice {number} that can be applied.")
    if not action.is_setting:
        raise InputError(f"A denial goes through a plan: {_how(action)}")
    edit_config(Home.locate(), action.edit)
    answer({"applied": plain(action)}, printable(f"Applied to {action.target}: {action.label}."))


@click.command()
@click.argument("capability")
@click.option("--session", default="last", help="an id, the start of one, or `last`")
@step_option
@json_option
def explain(capability: str, session: str, step: int | None) -> None:
    """Explain why CAPABILITY, an id such as tool:grep or a name, was in or out of reach."""
    from iris_core.insight.why import why
    from iris_core.operations.projects import read_in_force

    timeline, at = open_timeline(session, step)
    live = timeline.session.id in running_sessions(Home.locate())
    settings = read_in_force(Home.locate(), timeline.session.root)
    found = why(timeline, capability, at, live=live, journal=open_journal(), settings=settings)
    mend = [_how(found.mend)] if found.mend else []
    answer(plain(found), printable(f"{found.id} at step {found.step}: {found.text}"), *mend)


def _how(action: Action) -> str:
    pin = f"add {action.target} to `iris.pinned` in config.yaml"
    return printable(
        {
            "reveal": f"Reveal it on the Capabilities page, or {pin}.",
            "pin": f"To have it from the first request, {pin}.",
            "keywords": f"Add “{action.words}” under {action.target} in `iris.keywords` in config.yaml.",
            "allow": f"iris profile plan --mode {quote(action.mode)} --on {quote(action.target)}",
            "deny": f"iris profile plan --mode {quote(action.mode)} --off {quote(action.target)}",
            "providers": f"Look at {action.target} with `iris providers`, or in the harness's own settings.",
        }[action.kind]
    )
