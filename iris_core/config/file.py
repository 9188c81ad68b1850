"""Reading a settings file, and changing it without disturbing what the user wrote."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic.alias_generators import to_snake

from iris_core.base.errors import ConfigError
from iris_core.base.files import private_folder, reading, write_atomically
from iris_core.base.text import tr
from iris_core.config.parse import MAX_BYTES, check, read_yaml, yaml_errors
from iris_core.config.settings import VERSION, Config
from iris_core.config.yaml_editor import rewritten
from iris_core.config.yaml_reader import YamlText

_LOCK_SECONDS = 10
# The keys in these blocks are the user's own names, in which spelling matters.
_NAMED = (
    *("packs", "keywords", "mcp_servers", "prices", "env", "headers"),
    *("config", "fields", "profiles", "projects"),
)
Keys = Sequence[str | int]


def revision_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


@contextmanager
def locked(lock: Path, guarded: Path | None = None, seconds: float = _LOCK_SECONDS) -> Iterator[None]:
    """Takes turns with other writers. A failure to write becomes an error that names the cause."""
    from filelock import FileLock, Timeout

    try:
        with FileLock(private_folder(lock.parent) / lock.name, seconds):
            yield
    except Timeout as error:
        raise ConfigError(tr("Another program keeps {path} locked.").format(path=guarded or lock)) from error
    except OSError as error:
        message, path = tr("Cannot write {path}: {reason}"), guarded or error.filename or lock.parent
        raise ConfigError(message.format(path=path, reason=error.strerror)) from error


def get(document: Any, keys: Keys) -> Any:
    """A nested value, or `None`."""
    for key in _as_spelt(document, keys):
        document = _child(document, key)
    return document


def put(document: Any, keys: Keys, value: object) -> None:
    """Sets a nested key, making the blocks above it; `None` removes it. A short tuple goes on one line."""
    if value is None and get(document, keys) is None:
        return
    *above, last = _as_spelt(document, keys)
    for key in above:
        document[key] = _child(document, key) or {}
        document = document[key]
    if value is None:
        del document[last]
    else:
        document[last] = value


def _child(block: Any, key: str | int) -> Any:
    return block[key] if block and (isinstance(key, int) or key in block) else None


def _as_spelt(block: Any, keys: Keys) -> Iterator[str | int]:
    """A file may say `log_level` for `logLevel`."""
    is_name = False
    for key in keys:
        field = "" if is_name or isinstance(key, int) else to_snake(key)
        spelt = next((k for k in block or () if to_snake(k) == field), key) if field else key
        yield spelt
        block, is_name = _child(block, spelt), field in _NAMED


class SettingsFile[Schema: BaseModel]:
    def __init__(self, path: Path, schema: type[Schema], lock: Path | None = None) -> None:
        """Edits take turns through `lock`, by default a hidden file beside this one."""
        self.path, self._schema, self.lock = path, schema, lock or path.with_name(f".{path.name}.lock")

    def content(self) -> bytes:
        """A missing file reads as an empty one: all defaults."""
        with reading(self.path, ConfigError), suppress(FileNotFoundError), self.path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
        return b""

    def parse(self, content: bytes, source: YamlText | None = None) -> Schema:
        """`source` is the content as YAML, if the caller has that already."""
        return check(source or read_yaml(content, self.path), self.path, self._schema)

    def load(self) -> Schema:
        return self.parse(self.content())

    def set(self, keys: Keys, value: object) -> Schema:
        return self.edit(lambda document: put(document, keys, value))

    def edit(
        self, change: Callable[[Any], object], written: Callable[[bytes], object] | None = None
    ) -> Schema:
        """Runs `change` on the file's plain dicts and lists. A broken file or result writes nothing."""
        with locked(self.lock, self.path):
            source = read_yaml(self.content(), self.path)
            check(source, self.path, self._schema)
            document = source.value or {}
            if "version" in self._schema.model_fields and "version" not in document:
                document = {"version": VERSION, **document}
            change(document)
            with yaml_errors(self.path):
                result = rewritten(source, document)
            after = result.text.encode()
            settings = self.parse(after, result if len(after) <= MAX_BYTES else None)
            write_atomically(self.path, after, keep_mode=not self._holds_secret(settings))
            if written:
                written(after)
            return settings

    def _holds_secret(self, settings: Schema) -> bool:
        """If so, the file is written for its owner alone."""
        return False


class ConfigFile(SettingsFile[Config]):
    def __init__(self, path: Path) -> None:
        super().__init__(path, Config)

    def _holds_secret(self, settings: Config) -> bool:
        from iris_core.config.secrets import entries_of, literal_secrets

        return any(map(literal_secrets, entries_of(settings)))
