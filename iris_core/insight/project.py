"""What applies in a project, with the layer that decided each value, and what waits for trust."""

import json
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from iris_core.base.text import tr, unhidden
from iris_core.config.inheritance import resolve
from iris_core.config.origins import Origin, split_label
from iris_core.config.profiles import GLOBAL
from iris_core.config.secrets import shown_target
from iris_core.config.trust import ProjectState
from iris_core.profiles.mode import mode_title
from iris_core.sources.contracts import contract_of
from iris_core.sources.in_force import InForce

Kind = Literal["denied", "allowlist", "entry", "field", "pinned", "pack", "keywords"]


class Decided(NamedTuple):
    kind: Kind
    id: str
    value: Any
    layer: Origin
    mode: str = GLOBAL


def decided_values(in_force: InForce) -> list[Decided]:
    modes = sorted({*in_force.modes, *(m for b in in_force.blocks for m in b.config.capabilities.profiles)})
    everywhere = [*_limits(in_force, GLOBAL), *_fields(in_force, GLOBAL)]
    found = list(everywhere)
    for mode in modes:
        own = [*_limits(in_force, mode), *_fields(in_force, mode)]
        found += [value for value in own if value._replace(mode=GLOBAL) not in everywhere]
        denied = {value.id for value in own if value.kind == "denied"}
        exceptions = (value for value in everywhere if value.kind == "denied" and value.id not in denied)
        found += [value._replace(value=False, mode=mode) for value in exceptions]
    for key, entry in in_force.configured(None).items():
        runs = {"runs": shown_target(entry), "enabled": entry.enabled}
        found.append(Decided("entry", key, runs, in_force.owners[key].origin))
    for origin, _, config in in_force.blocks:
        found += [Decided("pinned", name, True, origin) for name in config.iris.pinned]
        found += [Decided("pack", f"pack:{n}", p.tools, origin) for n, p in config.iris.packs.items()]
        found += [Decided("keywords", name, words, origin) for name, words in config.iris.keywords.items()]
    return found


def _limits(in_force: InForce, mode: str) -> Iterator[Decided]:
    ceiling = in_force.ceiling(mode)
    for name, label in sorted(ceiling.denied.items()):
        yield Decided("denied", name, True, split_label(label)[0], mode)
    for name, (members, label) in sorted(ceiling.members.items()):
        yield Decided("allowlist", name, sorted(members), split_label(label)[0], mode)


def _fields(in_force: InForce, mode: str) -> Iterator[Decided]:
    for key, entry in in_force.configured(mode).items():
        for name, field in contract_of(entry).items():
            for block in reversed(in_force.blocks):
                if field.accepts(
                    value := resolve(block.config.capabilities, mode, key, "config", name).value
                ):
                    yield Decided("field", key, {name: value}, block.origin, mode)
                    break


def waiting_lines(state: ProjectState) -> list[str]:
    """All that trusting the file would accept. Nothing is masked or cut, as the operator judges by it."""
    lines: list[str] = []
    for lift in state.lifts:
        text = tr("Allows {id} again ({mode}).")
        if lift.members:
            text = tr("No longer denies these of {id} ({mode}): {names}")
        mode = tr("every mode") if lift.layer == GLOBAL else mode_title(lift.layer)
        lines.append(text.format(id=lift.recipe, mode=mode, names=", ".join(lift.members)))
    for keys, value, scripts in state.grants:
        name = " · ".join(keys)
        if value is None:
            lines.append(tr("Removes {name}.").format(name=name))
        elif len(keys) == 1 and isinstance(value, dict):
            text = tr("Connects to {name}:") if "url" in value else tr("Runs {name}:")
            ordered = {
                key: value[key] for key in ("module", "command", "args", "url") if key in value
            } | value
            lines += [text.format(name=name), *(f"    {k}: {_json(v)}" for k, v in ordered.items())]
            if scripts:
                lines.append(
                    "    " + tr("with these files as they are now: {names}").format(names=_json(scripts))
                )
        else:
            lines.append(tr("Sets {name}: {value}").format(name=name, value=_json(value)))
    return list(map(unhidden, lines))


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
