"""The sections that hold lists: pins, packs, search words and prices."""

from typing import Any

from iris_core.config.file import put
from iris_core.config.history import LIST_PRICES, with_list_prices
from iris_core.config.settings import Pack
from iris_core.packs import built_in_packs, pack_table
from iris_core.text import tr
from iris_desktop.kit.table import Column
from iris_desktop.pages.settings.entries import EntriesSection, Entry, Input
from iris_desktop.state import AppState

Values = dict[str, Any] | None


def _name_column(title: str, width: int = 0) -> Column[Entry]:
    return Column(title, lambda entry: entry[0], width=width, mono=True)


def _words_column(title: str, key: str) -> Column[Entry]:
    return Column(title, lambda entry: ", ".join(entry[1][key]))


def _id_input() -> Input:
    return Input(
        "", tr("Capability id"), tr("Such as tool:grep, skill:pdf, mcp:github/create_issue or pack:web.")
    )


def pins(state: AppState) -> EntriesSection:
    def store(document: Any, name: str, values: Values) -> None:
        pinned = (document.get("iris") or {}).get("pinned") or []
        # In place, which keeps the comments in the list.
        if name in pinned:
            pinned.remove(name)
        if values is not None:
            pinned.append(name)
        put(document, ("iris", "pinned"), pinned or None)

    return EntriesSection(
        state,
        tr("Pinned capabilities"),
        tr("These are visible from a session's first step, unless a Profile denies them."),
        key="pinned",
        name=_id_input(),
        inputs=(),
        columns=[_name_column(tr("Capability id"))],
        entries=lambda pinned: {name: {} for name in pinned},
        store=store,
    )


def packs(state: AppState) -> EntriesSection:
    built_in = built_in_packs().packs

    def store(document: Any, name: str, values: Values) -> None:
        """Only what differs from the built-in pack is written, so that the rest follows later releases."""
        default = built_in.get(name, Pack()).model_dump(mode="json")
        changed = {key: value for key, value in (values or {}).items() if value != default[key]}
        kept = values is not None and (changed or name not in built_in)
        put(document, ("iris", "packs", name), changed if kept else None)

    def entries(edits: dict[str, Pack]) -> dict[str, dict[str, Any]]:
        table = pack_table(edits).packs
        return {
            name: {**pack.model_dump(mode="json"), "edited": name in edits} for name, pack in table.items()
        }

    def origin(entry: Entry) -> str:
        return (
            tr("Yours")
            if entry[0] not in built_in
            else tr("Edited")
            if entry[1]["edited"]
            else tr("Built in")
        )

    return EntriesSection(
        state,
        tr("Packs"),
        tr("A pack is a family of tools that can be revealed together. Sessions start with the core pack."),
        key="packs",
        name=Input("", tr("Name")),
        inputs=(
            Input("description", tr("Description")),
            Input("tools", tr("Tools"), tr("Names or ids, between commas. * is a wildcard."), list),
            Input("keywords", tr("Search words"), kind=list),
            Input(
                "guidance",
                tr("Guidance"),
                tr("Prompt sections that stay hidden until one of the tools is revealed."),
                list,
            ),
            Input("cues", tr("Cues"), tr("What reveals the pack unasked, such as job or call:NAME."), list),
            Input("explicit", tr("Reveal it only when it is activated by name"), kind=bool),
        ),
        columns=[
            _name_column(tr("Name"), 130),
            _words_column(tr("Tools"), "tools"),
            Column(tr("Origin"), origin, width=90),
        ],
        entries=entries,
        store=store,
        built_in=built_in,
    )


def keywords(state: AppState) -> EntriesSection:
    return EntriesSection(
        state,
        tr("Search words"),
        tr("More words by which the model's search finds a capability."),
        key="keywords",
        name=_id_input(),
        inputs=(Input("words", tr("Search words"), tr("Between commas."), list),),
        columns=[_name_column(tr("Capability id"), 280), _words_column(tr("Search words"), "words")],
        entries=lambda found: {name: {"words": words} for name, words in found.items()},
        store=lambda document, name, values: put(
            document, ("iris", "keywords", name), values and values["words"]
        ),
    )


def prices(state: AppState) -> EntriesSection:
    inputs = (
        Input("input", tr("Not in the cache"), kind=float),
        Input("cacheRead", tr("Read from the cache"), kind=float),
        Input(
            "cacheWrite", tr("Written to the cache"), tr("If it is empty, the first price applies."), float
        ),
        Input("output", tr("Output"), kind=float),
    )

    def column(each: Input) -> Column[Entry]:
        return Column(
            each.name,
            lambda entry: entry[1][each.key],
            width=100 if each.key == "output" else 150,
            numeric=True,
        )

    def store(document: Any, name: str, values: Values) -> None:
        given = values and {key: value for key, value in values.items() if value is not None}
        put(document, ("iris", "prices", name), given)

    return EntriesSection(
        state,
        tr("Prices"),
        tr("US dollars for a million tokens. Costs and savings are worked out from these."),
        key="prices",
        name=Input("", tr("Model")),
        inputs=inputs,
        columns=[_name_column(tr("Model")), *map(column, inputs)],
        entries=lambda found: {model: price.model_dump() for model, price in with_list_prices(found).items()},
        store=store,
        built_in=LIST_PRICES,
    )
