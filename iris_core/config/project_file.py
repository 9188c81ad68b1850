"""A project's `.iris.yaml`. Anyone may have written it, so reading it takes nothing for granted."""

import os
import re
from functools import lru_cache
from pathlib import Path

from iris_core.base.errors import ConfigError
from iris_core.base.home import Home
from iris_core.base.projects import PROJECT_FILE, real_folder
from iris_core.base.scrub import shaped
from iris_core.base.text import tr
from iris_core.config.entries import entries
from iris_core.config.file import SettingsFile
from iris_core.config.parse import check, read_yaml
from iris_core.config.secrets import Place, is_secret_name, places
from iris_core.config.settings import SharedConfig
from iris_core.config.yaml_reader import YamlText

MAX_BYTES = 256 << 10
MAX_WILDCARDS = 3
"""In one entry of a pack. Each further one multiplies the time that a name may take to match."""


class ProjectFile(SettingsFile[SharedConfig]):
    def __init__(self, home: Home, folder: Path) -> None:
        # The lock would otherwise be left in the repository.
        super().__init__(folder / PROJECT_FILE, SharedConfig, home.projects / "edit.lock")

    def content(self) -> bytes:
        path = self.path
        # A link could lead an edit to any file of the user's, and a pipe would never end.
        is_own = os.path.isfile(path) and real_folder(path).is_relative_to(path.parent)  # noqa: PTH113
        if os.path.lexists(path) and not is_own:
            raise ConfigError(tr("{path} is not a file inside its project.").format(path=path))
        if len(content := super().content()) > MAX_BYTES:
            raise ConfigError(
                tr("{path} is larger than {limit} kB.").format(path=path, limit=MAX_BYTES >> 10)
            )
        return content

    def parse(self, content: bytes, source: YamlText | None = None) -> SharedConfig:
        config = _checked(content, self.path)
        for key, entry in entries(config.iris).items():
            if place := next(filter(_holds_key, places(entry)), None):
                message = tr(
                    "{path} is shared, so {place} of {id} cannot hold a secret. Write a reference, such as"
                    " {example}."
                )
                where = ".".join(map(str, place.path))
                raise ConfigError(message.format(path=self.path, place=where, id=key, example="${API_KEY}"))
        for name, pack in config.iris.packs.items():
            if any(map(is_too_wild, pack.tools)):
                message = tr("{path}: an entry of the pack {name} has more than {limit} wildcards.")
                raise ConfigError(message.format(path=self.path, name=name, limit=MAX_WILDCARDS))
        return config


@lru_cache(maxsize=256)
def _checked(content: bytes, path: Path) -> SharedConfig:
    """A bridge reads every project that it knows whenever any setting changes."""
    return check(read_yaml(content, path), path, SharedConfig)


def is_too_wild(entry: str) -> bool:
    return len(re.findall(r"\*+", entry)) > MAX_WILDCARDS


def _holds_key(place: Place) -> bool:
    """A random word that stands alone under no telling name may as well be a commit or an account."""
    is_named = is_secret_name(place.name) or any(shaped(place.value))
    return any(is_named or key != place.value for key in place.keys)
