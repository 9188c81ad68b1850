"""The sources that config.yaml declares."""

from iris_core.config.settings import Settings
from iris_core.home import Home
from iris_core.providers.source import Source


def declared_sources(settings: Settings, home: Home) -> tuple[Source, ...]:
    return ()
