"""The settings in force: config.yaml as it last made sense, and the denials that were read in it since."""

import os
from contextlib import suppress

from pydantic import TypeAdapter

from iris_core.base.errors import ConfigError
from iris_core.base.files import file_stamp, stored, write_atomically
from iris_core.base.home import Home
from iris_core.base.projects import real_folder
from iris_core.base.text import tr
from iris_core.config.file import ConfigFile, revision_of
from iris_core.config.limits import Limits
from iris_core.config.parse import check, read_yaml
from iris_core.config.settings import Config


class WatchedConfig:
    def __init__(self, home: Home) -> None:
        self.file = ConfigFile(home.config)
        self.config = Config()
        self.revision = ""
        self.problem: str | None = None
        """Why the file on disk is not in force."""
        self.loss: str | None = None
        """The cause alone, if the problem is that the file is gone or empty."""
        self._home = home
        self._last_good = ConfigFile(home.last_good_config)
        self._good: tuple[bytes, Config] | None = None
        self._held: dict[str, Limits] = {}
        self._loaded = self._seen = file_stamp(home.config)
        self.reload()

    @property
    def is_behind(self) -> bool:
        """An empty file does not count: an editor may be in the middle of saving it."""
        stamp = file_stamp(self.file.path)
        return stamp != self._loaded and bool(stamp and stamp[1])

    def poll(self) -> bool:
        """Reloads a changed file once it has stood still since the last poll, as editors save in parts."""
        previous, self._seen = self._seen, file_stamp(self.file.path)
        return self._seen == previous != self._loaded and self.reload()

    def reload(self) -> bool:
        """Whether the settings or the problem changed."""
        before = (self.revision, self.problem)
        self._loaded, self.loss, content = file_stamp(self.file.path), None, b""
        try:
            content = self.file.content()
            self._adopt(content)
            self.problem = None
        except ConfigError as error:
            self.problem = error.message
            self._fall_back(content)
        return before != (self.revision, self.problem)

    def _adopt(self, content: bytes) -> None:
        if self.problem or not self._good or content != self._good[0] or not content:
            source = read_yaml(content, self.file.path)
            if not source.value:
                self._refuse_loss()
            self._good = content, check(source, self.file.path, Config)
            # After a loss the copy stays, to be restored. It has no denial, or the loss was refused.
            if source.value:
                keep_as_good(self._home, content)
        self.config, self.revision, self._held = self._good[1], revision_of(content), {}

    def _refuse_loss(self) -> None:
        path = self.file.path
        self._fall_back(b"")
        if path.is_symlink() and not path.exists():
            cause = tr("{path} links to {target}, which is missing.")
            self.loss = cause.format(path=path, target=real_folder(path))
        elif Limits.of(self.config) or any(map(Limits.of, self.config.projects.values())):
            cause = tr("{path} is empty.") if os.path.lexists(path) else tr("{path} is missing.")
            self.loss = cause.format(path=path)
        if self.loss:
            message = tr(
                "{cause} Its denials still hold. `iris config restore` brings it back, and"
                " `iris config reset` starts afresh."
            )
            raise ConfigError(message.format(cause=self.loss))

    def _fall_back(self, broken: bytes) -> None:
        """Denials gather for as long as the file is broken: a second mistake may hide what was readable."""
        from iris_core.config.salvage import readable_limits

        with suppress(ConfigError):
            # Another process may have seen a later good file than this one has.
            content = self._last_good.content()
            if not self._good or (content and content != self._good[0]):
                self._good = content, self._last_good.parse(content)
        adapter = TypeAdapter(dict[str, Limits])
        earlier = stored(self._home.held_denials, adapter.validate_json) or {}
        for key, limits in (*earlier.items(), *readable_limits(broken).items()):
            self._held[key] = self._held.get(key, Limits()).including(limits)
        held = adapter.dump_json(self._held, exclude_defaults=True)
        if held != adapter.dump_json(earlier, exclude_defaults=True):
            with suppress(OSError):
                write_atomically(self._home.held_denials, held)
        content, config = self._good or (b"", Config())
        for key, limits in self._held.items():
            if key:
                root = real_folder(key)
                private = {config.project_keys(root)[1]: limits.laid_on(config.private(root))}
                config = config.model_copy(update={"projects": config.projects | private})
            else:
                config = limits.laid_on(config)
        self.config, self.revision = config, revision_of(content + held if self._held else content)


def keep_as_good(home: Home, content: bytes) -> None:
    with suppress(OSError, ConfigError):
        if content != ConfigFile(home.last_good_config).content():
            write_atomically(home.last_good_config, content)
        home.held_denials.unlink(missing_ok=True)
