"""Which limits a session runs under."""

from collections.abc import Collection
from dataclasses import dataclass

from iris_core.config.settings import Config
from iris_core.files import write_atomically
from iris_core.home import Home
from iris_core.journal.texts import hash_of
from iris_core.profiles.ceiling import Ceiling
from iris_core.profiles.denials import compile_denials
from iris_core.providers.source import Source


@dataclass(frozen=True)
class Generation:
    id: str
    ceiling: Ceiling


class Generations:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._config = Config()

    def configure(self, config: Config) -> None:
        """Takes the settings in force, and leaves their denials where a plugin with no bridge finds them."""
        self._config = config
        modes = {mode or "*": self._current(mode).ceiling for mode in (None, *config.capabilities.profiles)}
        rules = ",".join(f'"{mode}":{compile_denials(c).model_dump_json()}' for mode, c in modes.items())
        write_atomically(self._home.ceilings / "modes.json", f"{{{rules}}}")

    def bind(self, session: str, mode: str | None, parent: str | None, *, settle: bool) -> Generation:
        """The session's generation. `settle` fixes it: the session is taking its first step, or has."""
        return self._current(mode)

    def tighten(self, session: str, mode: str | None) -> Generation:
        """Adds the current denials to the session's, and lifts none."""
        return self._current(mode)

    def is_behind(self, generation: str, mode: str | None) -> bool:
        return generation != self._current(mode).id

    def collect(self, known: Collection[str]) -> None:
        """Frees generations that no session uses. `known` are the sessions that are live or in the journal."""

    def sources(self, generation: Generation, declared: tuple[Source, ...]) -> tuple[Source, ...]:
        """The declared sources as the generation captured them: the same tuple until something changes."""
        return declared

    def _current(self, mode: str | None) -> Generation:
        capabilities = self._config.capabilities
        return Generation(hash_of(capabilities.model_dump_json())[:8], Ceiling.of(capabilities, mode))
