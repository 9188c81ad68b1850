"""Denials and allowlists apart from the file that they came from, so that they can outlast it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from iris_core.base.model import Model
from iris_core.config.inheritance import allowlists_in, denials_in, resolve
from iris_core.config.profiles import GLOBAL, Capabilities, Override
from iris_core.config.renaming import Rename
from iris_core.config.settings import Config, Pack, ProjectConfig


class Lift(NamedTuple):
    """Something that was denied, and would be allowed."""

    layer: str
    recipe: str
    members: tuple[str, ...] = ()
    """Those that would be let in, if not all."""


class Limits(Model):
    capabilities: Capabilities = Capabilities()
    """It sets no field."""
    packs: dict[str, tuple[str, ...]] = {}
    """The tools that the file lists for each pack that is limited."""

    @classmethod
    def of(cls, block: Config | ProjectConfig) -> Limits:
        capabilities = _narrowed(Capabilities(), block.capabilities)
        limited = {recipe for layer in capabilities.layers for recipe in capabilities.layer(layer)}
        packs = block.iris.packs.items()
        return cls(capabilities=capabilities, packs={n: p.tools for n, p in packs if f"pack:{n}" in limited})

    def __bool__(self) -> bool:
        return any(map(self.capabilities.layer, self.capabilities.layers))

    def lags(self, rename: Rename) -> bool:
        """Whether they limit something under its old name alone."""
        layers = map(self.capabilities.layer, self.capabilities.layers)
        return any(
            rename.follow(name) not in names for names in (*layers, *self.packs.values()) for name in names
        )

    def including(self, other: Limits) -> Limits:
        """Allows only what both allow."""
        packs = {
            name: tuple(dict.fromkeys((*self.packs.get(name, ()), *other.packs.get(name, ()))))
            for name in self.packs | other.packs
        }
        return Limits(capabilities=_narrowed(self.capabilities, other.capabilities), packs=packs)

    def laid_on[Block: (Config, ProjectConfig)](self, block: Block) -> Block:
        """The settings with these limits added. A pack that they define already keeps its tools."""
        packs = {name: Pack(tools=tools) for name, tools in self.packs.items() if tools} | block.iris.packs
        capabilities = _narrowed(block.capabilities, self.capabilities)
        iris = block.iris.model_copy(update={"packs": packs})
        return block.model_copy(update={"iris": iris, "capabilities": capabilities})

    def lifted_by(self, other: Limits) -> list[Lift]:
        """What is lost if `other` takes their place."""
        lifts = []
        everywhere = list(_lifts(self.capabilities, other.capabilities, GLOBAL))
        for layer in dict.fromkeys((*self.capabilities.profiles, *other.capabilities.profiles)):
            found = _lifts(self.capabilities, other.capabilities, layer)
            lifts += [lift for lift in found if lift._replace(layer=GLOBAL) not in everywhere]
        lifts = [*everywhere, *lifts]
        for name, tools in self.packs.items():
            gone = tuple(tool for tool in tools if tool not in other.packs.get(name, ()))
            if gone and Lift(GLOBAL, f"pack:{name}") not in lifts:
                lifts.append(Lift(GLOBAL, f"pack:{name}", gone))
        return lifts


def _allowlists(capabilities: Capabilities, layer: str) -> dict[str, tuple[str, ...]]:
    return {family: members for family, (members, _) in allowlists_in(capabilities, layer).items()}


def _lifts(before: Capabilities, after: Capabilities, layer: str) -> Iterator[Lift]:
    denied, allowlists = denials_in(after, layer), _allowlists(after, layer)
    for subject, (recipe, _) in denials_in(before, layer).items():
        if subject not in denied:
            yield Lift(layer, recipe)
    for family, members in _allowlists(before, layer).items():
        if family in denied:
            continue
        if family not in allowlists:
            yield Lift(layer, family)
        elif added := tuple(sorted(set(allowlists[family]).difference(members))):
            yield Lift(layer, family, added)


def _narrowed(base: Capabilities, extra: Capabilities) -> Capabilities:
    """`base`, changed as little as it takes to allow in each mode only what both allow."""
    layers: dict[str, dict[str, Override]] = {}
    for layer in dict.fromkeys((*base.layers, *extra.layers)):
        own = layers[layer] = dict(base.layer(layer))
        so_far = Capabilities.model_construct(everywhere=layers[GLOBAL], profiles={layer: own})
        wanted, denied = denials_in(extra, layer) | denials_in(base, layer), denials_in(so_far, layer)
        changes: list[tuple[str, Mapping[str, object]]] = [
            *((recipe, {"selected": False}) for key, (recipe, _) in wanted.items() if key not in denied),
            *((recipe, {"selected": True}) for key, (recipe, _) in denied.items() if key not in wanted),
        ]
        mine, theirs = _allowlists(base, layer), _allowlists(extra, layer)
        for family, listed in (theirs | mine).items():
            allowed = set(theirs.get(family, listed))
            members = tuple(member for member in listed if member in allowed)
            if members != resolve(so_far, layer, family, "members").value:
                changes.append((family, {"members": members}))
        for recipe, values in changes:
            own[recipe] = own.get(recipe, Override()).model_copy(update=values)
    everywhere = layers.pop(GLOBAL)
    return Capabilities.model_construct(
        everywhere=everywhere, profiles={m: o for m, o in layers.items() if o}
    )
