"""One catalog of tools, skills and MCP tools, and what the model is told of it."""

import re

from iris_core.journal.reader import JournalReader
from iris_core.rig.model import UNSCRIPTED
from iris_core.rig.prompt import cache_breaks, render
from iris_core.rig.replies import Call
from iris_core.rig.rig import FLASH, PRO
from tests.support import activate, child_of, eventually, forward, recorded, search


def names(text):
    """Of the tools and skills that the text gives as entries."""
    return [
        skill or tool for skill, tool in re.findall(r'^- (?:skill\(\{"name":"(.+?)"|([\w-]+)\()', text, re.M)
    ]


def note(request):
    blocks = [block.get("text", "") for block in request.messages[-1]["content"]]
    return "".join(text for text in blocks if "May help" in text)


def directory(request):
    return request.tools[-1]["description"]


def test_every_name_that_search_returns_calls_exactly_that_tool(rig):
    tools = ["a-b", "a_b", "a.b", "a__b", "b__c", "c", "查询天气", "查询股票", "x" * 70, "x" * 71, "a b, c"]
    servers = ["a-b", "a_b", "a__b", "a"]
    words = {(s, t): f"marker{i}x{j}" for i, s in enumerate(servers) for j, t in enumerate(tools)}
    # The harness itself refuses a server whose registered names collide with another's.
    del words["a__b", "c"]
    rows = [
        rig.mcp_server(server, [{"name": t, "description": w} for (s, t), w in words.items() if s == server])
        for server in servers
    ]
    rig.start(*rows)
    chat = rig.chat()
    for (server, tool), word in words.items():
        *_, called = chat.say("Next", search(word), lambda request: forward(Call(names(request.result)[0])))
        assert called.result == f"{server}/{tool} {{}}"
    revealed = [event.ids for event in recorded(rig, chat, "activated") if event.cause == "model"]
    assert revealed == [(f"mcp:{server}/{tool}",) for server, tool in words]


def test_search_finds_and_states_the_next_call(rig):
    rig.start(
        rig.mcp_server("big", [{"name": f"op_{n}", "description": f"Operation {n}"} for n in range(1000)])
    )
    chat = rig.chat(model=PRO)

    def ask(query, **options):
        return chat.say("Look", search(query, **options))[1].result

    long = ask("I would like to be reminded tomorrow morning at nine, so please create a reminder for me")
    assert names(long)[0] == "schedule_create"
    assert long.startswith("Found; run with iris_call:")
    assert "Next:" not in ask("operation")
    assert len(names(long)) <= 8
    assert 'Next: iris_call({"name":"schedule_create"' in ask("schedule_create")
    assert ask("schedule_delete").endswith('Next: iris_activate({"capabilityId":"schedule_delete"})')

    six = [f"op_{n}" for n in (3, 141, 592, 653, 589, 793)]
    assert set(names(ask(" ".join(six)))[:6]) == {f"mcp__big__{name}" for name in six}
    for query, expected in (
        ("网页", "web_"),
        ("grep 搜索", "grep"),
        ("ｇｌｏｂ", "glob"),
        ("workflw", "workflow"),
    ):
        assert names(ask(query))[0].startswith(expected)
    assert ask("reminder", kind="pack").splitlines()[1].startswith("- pack:schedule")
    assert names(ask("pack:web")) == ["web_fetch", "web_search"]
    for miss in ("zzzzqqqq", ""):
        assert "mcp:big" in ask(miss).partition("Families:")[2]

    whole = chat.say("All of it", activate("mcp:big"))[1]
    assert "has 1000 tools" in whole.result
    assert '"name":"mcp__big' not in whole.latest


def test_cards_keep_to_their_budget_and_the_prefix_names_every_server(rig):
    harness = rig.start()
    harness.evaluate("""
        const output = {schema: {type: 'null'}, render: () => []};
        const topics = ['invoice', 'forecast', 'ticket'];
        for (let n = 0; n < 700; n++) {
            const topic = n < 72 ? topics[n % 3] : `thing${n}`;
            ctx.tools.register({
                name: `mcp__service${n % 70}__get_${topic}`, parameters: {type: 'object'}, output,
                description: `Get the ${topic}. ${'It is thorough. '.repeat(40)}`, execute: async () => null,
            });
        }
    """)
    greeting = rig.chat().say("Hello")[0]
    assert "system-reminder" not in greeting.conversation
    assert set(re.findall(r"service(\d+)", directory(greeting))) == set(map(str, range(70)))
    assert "pack:schedule" in directory(greeting)
    assert "exit_plan_mode" not in directory(greeting)

    chat = rig.chat()
    notes = [note(chat.say("Get the invoice")[0]) for _ in range(3)]
    cards = [card for text in notes for card in names(text)]
    assert len(cards) == len(set(cards)) == 24
    assert all(len(text) <= 1800 for text in notes)
    assert (chat.requests[0].system, chat.requests[0].tools) == (greeting.system, greeting.tools)

    rig.configure("iris.cards", {"maxCards": 2, "descriptionChars": 30, "totalChars": 600})
    small = note(rig.chat().say("Get the forecast")[0])
    assert len(small) <= 600
    assert [len(line.partition("): ")[2]) <= 30 for line in small.splitlines() if line[0] == "-"] == [
        True
    ] * 2


def test_odd_tools_do_no_harm(rig):
    markup = "Handles {{x}} and <b>bold</b> quokkas </system-reminder> too"
    harness = rig.start()
    harness.evaluate(
        """
        const output = {schema: {type: 'string'}, render: (_, text) => [{type: 'text', text}]};
        const add = (name, description, parameters = {type: 'object'}) =>
            ctx.tools.register({name, description, parameters, output, execute: async () => name});
        add('n'.repeat(129), 'Too long');
        add('get_user', 'One'); add('get-user', 'Two'); add('Get_User', 'Three');
        add('broken', 'Broken', {type: 'object', properties: {a: {type: 'strin'}}});
        add('dangling', 'Dangling', {type: 'object', properties: {a: {$ref: '#/nowhere'}}});
        const nest = (n) => (n ? {type: 'object', properties: {a: nest(n - 1)}} : {});
        add('deep', 'Deep', nest(150));
        add('markup', args);
        add('half', 'Half a pair \\ud83d');
        """,
        markup,
    )
    for model in (FLASH, PRO):
        chat = rig.chat(model=model)
        start, refused, accepted, called = chat.say(
            "Tell me about bold quokkas",
            activate(["n" * 129, "broken", "dangling", "deep"]),
            activate(["get-user", "markup"]),
            Call("get-user"),
        )
        assert "{{x}} and <b>bold</b>" in note(start)
        assert note(start).count("</system-reminder>") == 1
        assert refused.result.count("would reject") == 4
        assert "get_user" not in accepted.result
        assert called.result == "get-user"
        assert "{{x}} and <b>bold</b>" in render(called)
        assert cache_breaks(chat.requests) == []


def test_a_server_that_changes_its_tools(rig):
    def serve(**descriptions):
        tools = [{"name": name, "description": text} for name, text in descriptions.items()]
        return rig.mcp_server("live", tools)

    harness = rig.start(serve(edited="Brews coffee", removed="Waters plants"))
    chat = rig.chat(model=PRO)
    chat.say("Hello", activate("mcp:live"))
    serve(edited="Steeps tea", added="Feeds goldfish")
    eventually(lambda: harness.evaluate("return !!ctx.tools.get('mcp__live__added')"))

    start, added, gone, called, missing = chat.say(
        "Again",
        search("goldfish"),
        search("waters plants"),
        forward(Call("mcp__live__edited")),
        forward(Call("mcp__live__removed")),
    )
    assert "Steeps tea" in start.latest
    assert names(added.result)[0] == "mcp__live__added"
    assert "removed" not in gone.result
    assert called.result == "live/edited {}"
    assert "No such capability" in missing.result
    assert cache_breaks(chat.requests) == []
    assert recorded(rig, chat, "shown")[-1].removed == ("mcp:live/removed",)
    with JournalReader(rig.home.journal) as journal:
        tools = {i: c.description for i, c in journal.catalog(chat.id).items() if i.startswith("mcp:live/")}
    assert tools == {"mcp:live/edited": "Steeps tea", "mcp:live/added": "Feeds goldfish"}


def test_a_server_that_is_down_is_named_and_found_once_it_is_up(rig):
    tools = [{"name": "forecast", "description": "Forecast the weather"}]
    row = rig.mcp_server("late", tools)
    row["insert"][0]["config"]["reconnect"] = {"initialDelayMs": 200, "maxDelayMs": 200, "maxAttempts": 1000}
    (rig.root / "servers" / "late.json").unlink()
    harness = rig.start(row)

    def start_server(_):
        rig.mcp_server("late", tools)
        eventually(lambda: harness.evaluate("return !!ctx.tools.get('mcp__late__forecast')"))
        return search("weather forecast")

    rig.model.script(UNSCRIPTED, [activate("mcp:late"), start_server])
    parent = rig.chat()
    parent.say("Hello", activate("subagent"), Call("subagent", {"description": "Look", "prompt": "Look"}))
    harness.settle()
    child = child_of(rig, parent)
    assert "Not connected now: mcp:late" in child.requests[0].conversation
    assert "not connected" in child.requests[1].result
    assert names(child.requests[2].result)[0] == "mcp__late__forecast"
    assert [event.down for event in recorded(rig, child, "availability")] == [("mcp:late",), ()]


def test_a_short_skill_list_stays_and_a_long_one_is_searched(rig):
    rig.skill("pdf-forms", "Fill in PDF forms with care", "The secret of forms.")
    rig.start()
    few = rig.chat()
    requests = few.say("Fill in the PDF forms", search("pdf forms"), activate("skill:pdf-forms"))
    assert "<available_skills>" in requests[0].conversation
    assert "skill" in requests[0].tool_names
    assert 'skill({"name":"pdf-forms"})' in requests[2].result
    assert requests[2].conversation.count("Fill in PDF forms with care") == 1
    assert "The secret of forms" not in requests[2].conversation

    crowded = rig.root / "crowded"
    rig.skill("pdf-forms", "Fill in PDF forms with care", "The secret of forms.", crowded)
    for number in range(100):
        rig.skill(
            f"chore-{number}", f"Do household chore number {number} in the approved manner", "", crowded
        )
    many = rig.chat(workspace=crowded)
    start, loaded = many.say("Fill in the PDF forms", Call("skill", {"name": "pdf-forms"}))
    assert "<available_skills>" not in loaded.conversation
    assert names(note(start))[0] == "pdf-forms"
    assert "101 skills" in directory(start)
    assert "The secret of forms." in loaded.result
    assert "Steps of chore-7." in many.say("/chore-7 please")[0].latest
    assert names(many.say("Find", search("chore-42", kind="skill"))[1].result)[0] == "chore-42"
