"""One harness's tool definitions, and the catalogs that its sessions share."""

import asyncio
from collections import OrderedDict
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from iris_core.base.errors import BridgeError
from iris_core.base.text import tr
from iris_core.catalog import texts
from iris_core.catalog.catalog import Catalog, tool_capability
from iris_core.catalog.packs import PackTable
from iris_core.catalog.source import Source
from iris_core.protocol.capability import Capability
from iris_core.protocol.harness import MAX_CAPABILITIES, Define, Survey
from iris_core.protocol.ids import Id
from iris_core.search.index import Index
from iris_core.search.library import Library

_KEPT = 8


@dataclass
class Prepared:
    catalog: Catalog
    packs: PackTable
    tools: Sequence[Capability] = ()
    """As the harness defined them. They are remembered for as long as a session has them."""
    hashes: dict[str, str] = field(init=False)
    """Id: the hash of the capability's text in the journal."""
    _index: asyncio.Future[Index] | None = None

    def __post_init__(self) -> None:
        self.hashes = {i: texts.hash_of(texts.encode(c)) for i, c in self.catalog.capabilities.items()}

    def index(self, library: Library) -> asyncio.Future[Index]:
        """Built in a thread on first use, so that other sessions keep stepping."""
        if not self._index:
            self._index = asyncio.ensure_future(asyncio.to_thread(library.index, self.catalog.searchable))
        return self._index


class Catalogs:
    def __init__(self) -> None:
        self._tools: WeakValueDictionary[str, Capability] = WeakValueDictionary()
        self._sent: dict[str, Capability] = {}
        self._sent_before: dict[str, Capability] = {}
        """A question that is still waiting for its turn may name these."""
        self._prepared: OrderedDict[Hashable, asyncio.Future[Prepared]] = OrderedDict()

    def define(self, message: Define) -> None:
        if message.anew:
            self._sent, self._sent_before = {}, self._sent
        if len(self._sent) + len(message.tools) > 2 * MAX_CAPABILITIES:
            raise BridgeError(tr("A harness may offer at most {limit} tools.").format(limit=MAX_CAPABILITIES))
        for key, facts in message.tools.items():
            self._sent[key] = self._tools[key] = self._tools.get(key) or tool_capability(facts)

    async def prepare(
        self, survey: Survey, sources: tuple[Source, ...], mounted: Collection[str], packs: PackTable
    ) -> Prepared:
        servers = frozenset(filter(None, (Id(section).section_server for section in survey.sections)))
        # The result holds `packs`, so their id cannot be reused while the entry lasts.
        key = (frozenset(survey.tools), survey.skills, servers, sources, frozenset(mounted), id(packs))
        if key not in self._prepared:
            if not all(name in self._tools for name in survey.tools):
                raise BridgeError(tr("The survey names a tool that was never defined."))
            tools = [self._tools[name] for name in survey.tools]
            self._prepared[key] = asyncio.ensure_future(
                asyncio.to_thread(
                    lambda: Prepared(
                        Catalog(tools, survey.skills, packs, servers, sources, mounted), packs, tools
                    )
                )
            )
            if len(self._prepared) > _KEPT:
                self._prepared.popitem(last=False)
        self._prepared.move_to_end(key)
        return await asyncio.shield(self._prepared[key])
