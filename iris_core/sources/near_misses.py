"""Denials that deny nothing, since they are a slip away from the name that was meant."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache

from iris_core.base.errors import JournalError
from iris_core.base.text import tr
from iris_core.catalog.packs import OTHER_TOOLS
from iris_core.config.entries import entries
from iris_core.config.origins import origin_title
from iris_core.config.profiles import MODE_IDS
from iris_core.journal.queries import seen_ids, seen_modes
from iris_core.journal.reader import JournalReader
from iris_core.protocol.ids import Id, tool_id
from iris_core.sources.in_force import InForce
from iris_core.sources.renames import present_and_gone

_MOST = 5


class SeenNames:
    """The ids and modes that any session has had."""

    def __init__(self, journal: JournalReader | None = None) -> None:
        self.ids: set[str] = set()
        self.modes: set[str] = set()
        self._journal = journal

    def add(self, ids: Iterable[str], mode: str | None) -> bool:
        """Whether any is new."""
        before = len(self.ids) + len(self.modes)
        self.ids.update(ids)
        self.modes.update([mode] if mode else [])
        return len(self.ids) + len(self.modes) > before

    def complete(self) -> None:
        """The journal is read once, and only when some name is in doubt."""
        if journal := self._journal:
            self._journal = None
            with suppress(JournalError):
                self.ids.update(seen_ids(journal))
                self.modes.update(seen_modes(journal))


def near_misses(in_force: InForce, seen: SeenNames) -> list[str]:
    """Of the global settings; in a project, of the project's."""
    origins = ("project", "private") if in_force.folder else ("global",)
    found: list[str] = []
    for origin, limits in in_force.limits:
        capabilities = limits.capabilities
        if origin not in origins or not limits:
            continue
        where = origin_title(origin)
        if modes := capabilities.profiles.keys() - MODE_IDS.keys():
            seen.complete()
        for mode in sorted(modes - seen.modes):
            if meant := _nearest(mode, _candidates([*MODE_IDS, *seen.modes])):
                text = tr("In {where}, no mode is named {name}, so its denials apply to nothing. {question}")
                found.append(
                    text.format(where=where, name=mode, question=_question(MODE_IDS.get(meant, meant)))
                )
        layers = map(capabilities.layer, capabilities.layers)
        limited = {
            i for layer in layers for i, o in layer.items() if o.selected is False or o.members is not None
        }
        for rename in in_force.former_names:
            if followed := sorted(i for i in limited if rename.follow(i) != i):
                limited.difference_update(followed)
                if origin == "project":
                    continue  # The rest of the team may still use the old name.
                text = tr("{old} is now {new}, so {name} in {where} holds for that. Write {id} instead.")
                name = followed[0]
                found.append(
                    text.format(
                        old=rename.old, new=rename.new, name=name, where=where, id=rename.follow(name)
                    )
                )
        declared = _declared_ids(in_force, limits.packs)
        meanings = _misspelt(limited, declared, seen)
        for name, meant in (meanings | dict(_left_behind(in_force, limited, declared, seen))).items():
            text = tr("In {where}, {name} denies nothing, since nothing has that name. {question}")
            found.append(text.format(where=where, name=name, question=_question(meant)))
    return found[:_MOST]


def _question(meant: str) -> str:
    return tr("Did you mean {name}?").format(name=meant)


def _declared_ids(in_force: InForce, packs: Iterable[str]) -> set[str]:
    table, config = in_force.packs.packs, in_force.config
    named = (tool for pack in table.values() for tool in pack.tools if "*" not in tool)
    written = [*config.projects.values(), *(state.written for state in in_force.files.values())]
    return {
        *(OTHER_TOOLS, "tool:run_code", "tool:skill", *(f"pack:{name}" for name in (*table, *packs))),
        *(tool if Id(tool).name else tool_id(tool) for tool in named),
        *(key for block in written for key in entries(block.iris)),
        *(i for source in in_force.sources for i in (source.key, *(c.id for c in source.capabilities))),
    }


def _misspelt(limited: set[str], declared: set[str], seen: SeenNames) -> dict[str, str]:
    if not (doubtful := limited - declared - seen.ids):
        return {}
    seen.complete()
    return _meanings(frozenset(doubtful), frozenset(declared | seen.ids))


@lru_cache(8)
def _meanings(doubtful: frozenset[str], names: frozenset[str]) -> dict[str, str]:
    """Every change of settings asks again, and waits for the answer."""
    known, found = {*names, *filter(None, (Id(i).server for i in names))}, {}
    subjects = {Id(i).registered: i for i in sorted(known)}
    by_name = {_folded(Id(i).name): i for i in sorted(known, key=lambda i: (Id(i).kind == "tool", i))}
    ids, servers = _candidates(known), _candidates(i for i in known if Id(i).is_server)
    for name in sorted(i for i in doubtful if Id(i).registered not in subjects)[: 10 * _MOST]:
        parts = Id(tool_id(Id(name).name) if Id(name).kind == "tool" else name)
        if parts.server and parts.server not in known:
            # Its tools are unknown, so only the server's name can be judged.
            server = _nearest(parts.server, servers)
            meant = server and server + parts.removeprefix(parts.server)
        else:
            meant = _nearest(parts, ids)
        # The right name under the wrong kind, as in `tool:create_issue` or `pack:github`.
        if meant := meant or ("" if parts.is_server_tool else by_name.get(_folded(parts.name), "")):
            found[name] = meant
    return found


def _left_behind(
    in_force: InForce, limited: set[str], declared: set[str], seen: SeenNames
) -> Iterator[tuple[str, str]]:
    """Denials of a tool whose server is gone, while another offers a tool of that name."""
    present, gone = present_and_gone(in_force.home)
    if orphans := sorted(i for i in limited if Id(i).server in gone and Id(i).is_server_tool):
        seen.complete()
        offered = {Id(i).name: i for i in sorted((declared | seen.ids) - limited) if Id(i).server in present}
        yield from ((name, offered[Id(name).name]) for name in orphans if Id(name).name in offered)


def _folded(name: str) -> str:
    return name.casefold().replace("-", "").replace("_", "")


def _candidates(names: Iterable[str]) -> dict[str, str]:
    """Each name as it is compared. There may be thousands, so this is done once for all doubtful names."""
    return {name: _folded(name) for name in sorted(names)}


def _nearest(name: str, candidates: Mapping[str, str]) -> str:
    """One that differs in case, in separators, or by a slip or two. Names that differ in a digit are two."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    own = Id(name).name or name
    slips = 0 if len(own) < 3 else 1 if len(own) < 9 else 2
    digits = [c for c in name if c.isdigit()]
    found = process.extract(_folded(name), candidates, scorer=OSA.distance, score_cutoff=slips)
    return next((other for _, _, other in found if [c for c in other if c.isdigit()] == digits), "")
