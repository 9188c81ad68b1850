import itertools

import pytest

from iris_core.config.prices import PeakHours, Price, list_prices
from iris_core.insight.ledger import Ledger
from iris_core.insight.pricing import Pricing
from iris_core.insight.tables import ledger_table
from iris_core.insight.timeline import Timeline
from iris_core.insight.why import why
from iris_core.insight.words import break_words
from iris_core.journal.reader import JournalReader
from iris_core.rig.model import UNSCRIPTED
from iris_core.rig.prompt import cache_breaks
from iris_core.rig.replies import Call
from iris_core.rig.rig import FLASH, PRO, Rig
from iris_desktop.bench.catalog import generated_servers
from iris_desktop.bench.estimate import check_estimates
from iris_desktop.bench.synthetic import SyntheticSession
from tests.support import activate, eventually, forward, recorded, search

TOOLS = [{"name": f"act_{n}", "description": f"Does thing {n} to the widget. " * 12} for n in range(100)]
READ = Call("read", {"file_path": "notes.txt"})


def ledger_of(rig, chat):
    recorded(rig, chat)
    with JournalReader(rig.home.journal) as journal:
        return Ledger.of(Timeline.load(journal, chat.id), Pricing(), journal)


def rename(rig, chat, name):
    """Gives the server's last tool a new name, and takes steps until the harness has it."""
    rig.mcp_server("big", [*TOOLS, {"name": name, "description": "Ticks"}])

    def arrived():
        chat.say("Go on")
        timeline = ledger_of(rig, chat).timeline
        return any(c.id == f"mcp:big/{name}" for c in timeline.catalog(timeline.last - 1))

    eventually(arrived)


def test_the_estimated_saving_is_what_paired_sessions_were_billed():
    cases = [("model", FLASH), ("compaction", FLASH), ("switch", PRO)]
    pairs = list(check_estimates(generated_servers(40), 20, cases))
    assert [pair for pair in pairs if abs(pair.error) > 3] == []
    cold, warm = pairs[:2]
    assert cold.billed > warm.billed + 0.1
    [switched] = [pair for pair in pairs if (pair.work, pair.cache) == ("switch", "cold")]
    assert switched.billed < 0 and switched.estimated < 0


def test_a_new_prefix_on_a_warm_day_is_a_loss(rig):
    """The native prefix is cached for both models. Iris's is new, and again at the change of model."""
    rig.start(rig.mcp_server("big", TOOLS[:20]))

    def session(words, *calls):
        chat = rig.chat(model=FLASH)
        chat.say(words, *calls)
        chat.select_model(PRO)
        chat.say("Go on")
        ledger = ledger_of(rig, chat)
        return ledger, ledger.totals()

    rig.configure("iris.enabled", False)
    session("The day's first")
    act = Call("mcp__big__act_3")
    _, native = session("Natively", act)
    rig.configure("iris.enabled", True)
    ledger, totals = session("With Iris", search("act_3"), activate("mcp:big/act_3"), forward(act))
    assert native.saved == 0 and totals.saving < -1
    assert totals.native_cost == pytest.approx(native.cost, rel=0.1)
    assert totals.steps - totals.extra_steps == native.steps
    assert [(found.event.cause, found.charged_to) for found in ledger.breaks()] == [
        ("model", "both-iris-more")
    ]
    *parts, (label, net) = totals.balance()
    assert (label, sum(amount for _, amount in parts)) == ("Net loss", pytest.approx(net))
    assert totals.extra_cost > 0 and totals.breaks_cost > -net / 2


def test_a_task_costs_what_it_its_subagents_and_its_side_calls_were_billed(rig):
    (rig.workspace / "notes.txt").write_text("lorem ipsum dolor\n" * 400)
    harness = rig.start({"id": "session-title-llm", "disabled": False})
    chat = rig.chat()
    chat.say("Hello")
    eventually(lambda: len(rig.model.billed) == 2)
    rig.model.script(UNSCRIPTED, [READ] * 4)
    task = Call("subagent", {"description": "Read", "prompt": "Read the notes"})
    chat.say("Delegate", READ, activate("tool:subagent"), forward(task))
    harness.settle()
    chat.command("/compact")
    # The bundled harness has no reviewer. This is the request that later releases make.
    review = """for await (const _ of ctx.get('llm').stream({ ...args, purpose: 'auto-review',
        messages: [{ role: 'user', content: [{ type: 'text', text: 'May it run?' }] }] }));"""
    harness.ask(
        "evaluate", code=review, args={"provider": "deepseek-official", "model": PRO, "sessionId": chat.id}
    )

    def whole():
        with JournalReader(rig.home.journal) as journal:
            ledger = Ledger.of(
                Timeline.load(journal, chat.id), Pricing(peak=PeakHours(off_peak_share=1)), journal
            )
        totals = ledger.totals()
        return totals.steps + totals.side_calls == len(rig.model.billed) and (ledger, totals)

    (ledger, totals), prices = eventually(whole), list_prices()
    billed = sum(
        used.uncached * prices[model].input
        + used.cached * prices[model].cache_read
        + used.output * prices[model].output
        for model, used in rig.model.billed
    )
    assert totals.cost == pytest.approx(billed / 1e6)
    assert ledger.own.side_calls.purpose == ("session-title", "compaction", "auto-review")
    assert totals.subagent_cost > 0 and ledger.totals(1).subagent_cost is None


@pytest.mark.every_release
def test_a_gateway_behind_the_base_url_does_not_get_deepseeks_price(rig):
    url = rig.model.url.replace("127.0.0.1", "gateway.test")
    harness = rig.start(environment={"DEEPSEEK_BASE_URL": url, "NO_PROXY": "*", "no_proxy": "*"})
    every_name_is_loopback = """const dns = process.getBuiltinModule('node:dns'), { lookup } = dns;
        dns.lookup = (_, ...rest) => lookup('127.0.0.1', ...rest);"""
    harness.ask("evaluate", code=every_name_is_loopback)
    chat = rig.chat()
    chat.say("Hello")
    chat.say("Go on")
    chat.command("/compact")
    ledger = eventually(lambda: (found := ledger_of(rig, chat)).totals().side_calls and found)
    assert (ledger.unpriced, ledger.totals().cost) == ((f"gateway.test/{FLASH}",), None)


@pytest.mark.every_release
def test_a_reply_is_counted_while_its_step_waits_and_if_the_step_never_ends(rig):
    harness = rig.start()
    chat = rig.chat()
    chat.begin("Ask me", Call("ask_user_question", {"questions": [{"id": "q", "question": "Which?"}]}))
    with JournalReader(rig.home.journal) as journal:
        eventually(lambda: any(step.output_tokens for step in journal.steps(chat.id)))
        harness.process.kill()
        eventually(lambda: not rig.ask().sessions)
        [step], [(_, billed)] = journal.steps(chat.id), rig.model.billed
        totals = Ledger.of(Timeline.load(journal, chat.id), Pricing(), journal).totals()
    assert step.seconds is None and totals.cost > 0
    assert (totals.input_tokens, totals.output_tokens) == (billed.uncached, billed.output)


@pytest.mark.parametrize("model", [FLASH, PRO])
def test_a_tool_whose_name_keeps_changing_is_named_wherever_it_breaks_the_cache(rig, model):
    rig.start(rig.mcp_server("big", [*TOOLS, {"name": "tick_0", "description": "Ticks"}]))
    names, ledgers = (f"tick_{n}" for n in itertools.count(1)), {}
    for exposure in ("hidden", "pinned", "native"):
        rig.configure("iris.pinned", ["mcp:big"] if exposure == "pinned" else [])
        rig.configure("iris.enabled", exposure != "native")
        chat = rig.chat(model=model)
        chat.say("Hello")
        for name in itertools.islice(names, 2):
            rename(rig, chat, name)
        ledger = ledgers[exposure] = ledger_of(rig, chat)
        assert [b.event.step - 1 for b in ledger.breaks()] == cache_breaks(chat.requests)
        for found in ledger.breaks():
            assert found.charged_to == "both" and found.tokens > 0
            assert "mcp__big__tick_" in break_words(found.event)
    hidden, native = ledgers["hidden"], ledgers["native"]
    assert not hidden.breaks() and ledgers["pinned"].breaks() and len(native.breaks()) == 2
    # What Iris spared is charged to the native side: the two dearest steps after the first are its breaks.
    spared, suffered = (sum(sorted(costs[1:])[-2:]) for costs in (hidden.native_cost, native.cost))
    print(model, f"error {spared / suffered - 1:+.1%}")
    assert spared == pytest.approx(suffered, rel=0.1)
    assert why(hidden.timeline, "mcp:big/tick_0", hidden.timeline.last).reason == "removed"
    assert why(hidden.timeline, "mcp:big/tick_2", 1).reason == "later"


def test_missing_usage_stays_missing(tmp_path):
    with Rig(tmp_path, report_usage=False) as rig:
        rig.start()
        chat = rig.chat()
        chat.say("Hello", activate("tool:grep"))
        ledger = ledger_of(rig, chat)
    totals = ledger.totals()
    assert (totals.steps, totals.unreported_steps) == (2, 2)
    assert {totals.input_tokens, totals.cache_hit, totals.cost, totals.native_cost, totals.saving} == {None}
    assert {row["costUsd"] for row in ledger_table(ledger).records()} == {None}
    assert "no usage for 2 steps" in ledger.caveat()


def test_cost_is_the_reported_tokens_at_the_operators_prices(journal):
    SyntheticSession().write(journal, 3)
    tokens = "input_tokens = 1000, cache_read_tokens = 3000, cache_write_tokens = 1000, output_tokens = 10"
    journal.query(f"UPDATE steps SET {tokens}, model = 'other'")
    journal.query("UPDATE steps SET input_tokens = NULL, cache_read_tokens = NULL WHERE step = 2")
    timeline = Timeline.load(journal, "synthetic")
    unpriced = Ledger.of(timeline, Pricing())
    assert (unpriced.totals().cost, unpriced.totals().cache_hit) == (None, 0.6)
    assert "No price is set for other" in unpriced.caveat()
    totals = Ledger.of(
        timeline, Pricing({"other": Price(input=2, cache_read=1, cache_write=4, output=100)})
    ).totals()
    assert (totals.cost, totals.unreported_steps) == (pytest.approx(2 * 0.010), 1)


def test_an_expired_cache_is_charged_to_both_sides(journal):
    SyntheticSession(capabilities=4).write(journal, 5)
    cold = "input_tokens = input_tokens + cache_read_tokens, cache_read_tokens = 0"
    journal.query(f"UPDATE steps SET {cold} WHERE step = 4")
    native = Ledger.of(Timeline.load(journal, "synthetic"), Pricing()).own.native
    assert (native.cached > 0).tolist() == [False, True, True, False, True]
