"""`iris.retention` and `iris.prices`."""

from pydantic import Field

from iris_core.config.section import Section


class Retention(Section):
    days: int = Field(default=0, ge=0, le=36_500)
    """Sessions unused for longer are deleted; 0 keeps them all."""


class Price(Section):
    """The price of a million tokens."""

    input: float = Field(ge=0)
    cache_read: float = Field(ge=0)
    output: float = Field(ge=0)
