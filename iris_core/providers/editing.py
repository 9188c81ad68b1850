"""Changing providers and servers in the home's scope, leaving the rest of the file as it was written."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from iris_core.base.errors import ConfigError, InputError, KeychainError
from iris_core.base.home import Home
from iris_core.base.text import tr
from iris_core.config.entries import entries
from iris_core.config.file import Keys, get, put
from iris_core.config.parse import explain
from iris_core.config.providers import Entry, McpServer, Provider
from iris_core.config.renaming import Rename
from iris_core.config.scopes import edit_scope, load_config, load_scope
from iris_core.config.secrets import entries_of, places
from iris_core.config.settings import ProjectSettings, Settings
from iris_core.protocol.ids import Id
from iris_core.providers.portable import portable
from iris_core.providers.renaming import rewrite_names
from iris_core.sources import records, sign_in
from iris_core.sources.renames import is_relied_on, note_rename
from iris_core.sources.stored_rules import publish

_PROVIDERS, _SERVERS = ("iris", "providers"), ("iris", "mcpServers")


def build_provider(values: Mapping[str, object]) -> Provider:
    return _checked({"providers": [values]}).providers[0]


def build_server(name: str, values: Mapping[str, object]) -> McpServer:
    return _checked({"mcpServers": {name: values}}).mcp_servers[name]


def _checked(block: dict[str, object]) -> Settings:
    try:
        return Settings.model_validate(block)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(str(part) for part in first["loc"][2:] if part != "[key]")
        problem = explain(first)
        message = tr("{key}: {problem}").format(key=key, problem=problem) if key else problem
        raise InputError(message) from None


def find(settings: ProjectSettings, reference: str) -> tuple[str, Entry]:
    known = entries(settings)
    key = key_named(known, reference)
    return key, known[key]


def key_named(known: Collection[str], reference: str) -> str:
    """`reference` is a key, or a name that only one of them has."""
    keys = [reference] if reference in known else [k for k in known if Id(k).name == reference]
    if not keys:
        raise InputError(tr("No provider or MCP server is named {name}.").format(name=reference))
    if len(keys) > 1:
        raise InputError(tr("Say which: {choices}.").format(choices=", ".join(keys)))
    return keys[0]


def add(home: Home, new: Mapping[str, Entry]) -> None:
    """All of them or, if a key is taken, none."""

    new = {key: portable(entry, home) for key, entry in new.items()}

    def change(document: Any) -> None:
        _refuse_taken(document, *new)
        for key, entry in new.items():
            if isinstance(entry, Provider):
                put(document, _PROVIDERS, [*(get(document, _PROVIDERS) or ()), written(entry)])
            else:
                put(document, (*_SERVERS, Id(key).name), written(entry))

    _note_names(home)
    edit_scope(home, change)


def update(home: Home, key: str, before: Entry, new_key: str, after: Entry) -> None:
    """Writes only the keys that differ from `before`, so that comments and others' edits stay."""
    after = portable(after, home)

    def change(document: Any) -> None:
        place = _locate(document, key)
        if new_key != key:
            _refuse_taken(document, new_key)
        old, short = before.model_dump(mode="json"), written(after)
        for name, value in after.model_dump(mode="json").items():
            if value != old[name]:
                put(document, (*place, name), short.get(name, None if value in ([], {}, "") else value))
        if new_key != key and isinstance(after, McpServer):
            servers = get(document, _SERVERS).items()
            put(document, _SERVERS, {Id(new_key).name if n == place[-1] else n: s for n, s in servers})
        if new_key != key:
            _follow_rename(home, document, Rename(old=key, new=new_key))

    _note_names(home)
    edit_scope(home, change)
    if new_key != key:
        records.rename(key, new_key, home)


def replace_values(home: Home, key: str, before: Entry, after: Entry) -> None:
    """Writes each value that differs in its own place, unless the entry is no longer `before`."""

    def change(document: Any) -> None:
        if entries(_settings(document)).get(key) != before:
            raise ConfigError(tr("{name} was changed meanwhile. Try again.").format(name=Id(key).name))
        place = _locate(document, key)
        for old, new in zip(places(before), places(after), strict=True):
            if old.value != new.value:
                put(document, (*place, *new.path), new.value)

    edit_scope(home, change)


def switch(home: Home, key: str, enabled: bool) -> None:
    edit_scope(home, lambda document: put(document, (*_locate(document, key), "enabled"), enabled))


def remove(home: Home, key: str) -> None:
    """With what Iris keeps of it, and its sign-in unless another server has the same URL."""
    entry = entries(load_scope(home).iris).get(key)
    _note_names(home)
    edit_scope(home, lambda document: put(document, _locate(document, key), None))
    records.forget(key, home)
    others = (*entries_of(load_config(home)), *entries(load_scope(home).iris).values())
    urls = {other.url for other in others if isinstance(other, McpServer)}
    if isinstance(entry, McpServer) and (url := entry.url) and url not in urls:
        with suppress(KeychainError):
            sign_in.forget(sign_in.folder_for(url, home.data))


def written(entry: Entry) -> dict[str, Any]:
    """Without defaults, and with what names the entry first."""
    values = entry.model_dump(mode="json", exclude_defaults=True)
    return {
        name: values[name] for name in ("id", "module", "command", "args", "url") if name in values
    } | values


def _settings(block: Any) -> Settings:
    return Settings.model_validate(get(block, ("iris",)))


def _note_names(home: Home) -> None:
    """With no bridge, nothing may have seen yet which entry each denial stands for."""
    with suppress(OSError):
        publish(home.unscoped)


def _follow_rename(home: Home, document: Any, rename: Rename) -> None:
    # A project that has an entry of the old name means its own.
    projects = (get(document, ("projects",)) or {}).values()
    for block in (document, *(p for p in projects if rename.old not in entries(_settings(p)))):
        # Such a denial stays as it is written, and then holds for both entries.
        if not is_relied_on(home, rename.old):
            rewrite_names(rename, block)
    note_rename(home, rename)


def _refuse_taken(document: Any, *keys: str) -> None:
    known = entries(_settings(document))
    for key in keys:
        if key in known:
            raise InputError(tr("The name {name} is already in use.").format(name=Id(key).name))


def _locate(document: Any, key: str) -> Keys:
    settings = _settings(document)
    key, entry = find(settings, key)
    is_provider = isinstance(entry, Provider)
    return (*_PROVIDERS, settings.providers.index(entry)) if is_provider else (*_SERVERS, Id(key).name)
