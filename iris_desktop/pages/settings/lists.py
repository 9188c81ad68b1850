"""The sections that hold lists: pins, packs and search words."""

from typing import Any

from iris_core.base.text import tr
from iris_core.catalog.packs import built_in_packs, pack_table
from iris_core.config.file import put
from iris_core.config.settings import Pack
from iris_core.insight.actions import Action
from iris_desktop.kit.table import Column
from iris_desktop.pages.settings.entries import EntriesSection
from iris_desktop.pages.settings.entry_form import Entry, EntryForm, Input
from iris_desktop.state import AppState

Values = dict[str, Any] | None


def _name_column(title: str, width: int = 0) -> Column[Entry]:
    return Column(title, lambda entry: entry[0], width=width, mono=True)


def _words_column(title: str, key: str) -> Column[Entry]:
    return Column(title, lambda entry: ", ".join(entry[1][key]))


def _id_input() -> Input:
    return Input(
        "",
        tr("Capability id"),
        tr("Such as tool:grep, skill:pdf, mcp:github/create_issue or pack:web."),
        required=True,
    )


def pins(state: AppState) -> EntriesSection:
    form = EntryForm(
        tr("Pinned capabilities"),
        tr("These are visible from a session's first step, unless a Profile denies them."),
        key="pinned",
        name=_id_input(),
        inputs=(),
        entries=lambda pinned: {name: {} for name in pinned},
        store=lambda yaml, name, values: Action("unpin" if values is None else "pin", name).edit(yaml),
    )
    return EntriesSection(state, form, [_name_column(tr("Capability id"))])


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
        if entry[0] not in built_in:
            return tr("Yours")
        return tr("Edited") if entry[1]["edited"] else tr("Built in")

    form = EntryForm(
        tr("Packs"),
        tr("A pack is a family of tools that can be revealed together. Sessions start with the core pack."),
        key="packs",
        name=Input("", tr("Name"), required=True),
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
        entries=entries,
        store=store,
    )
    columns = [
        _name_column(tr("Name"), 130),
        _words_column(tr("Tools"), "tools"),
        Column(tr("Origin"), origin, width=90),
    ]
    return EntriesSection(state, form, columns, built_in)


def keywords(state: AppState) -> EntriesSection:
    form = EntryForm(
        tr("Search words"),
        tr("More words by which the model's search finds a capability."),
        key="keywords",
        name=_id_input(),
        inputs=(Input("words", tr("Search words"), tr("Between commas."), list),),
        entries=lambda found: {name: {"words": words} for name, words in found.items()},
        store=lambda document, name, values: put(
            document, ("iris", "keywords", name), values and values["words"]
        ),
    )
    columns = [_name_column(tr("Capability id"), 280), _words_column(tr("Search words"), "words")]
    return EntriesSection(state, form, columns)
