"""The `capabilities:` block: what each mode may use."""

from pydantic import Field

from iris_core.config.section import Section


class Override(Section):
    selected: bool | None = None
    members: tuple[str, ...] | None = None


class Capabilities(Section):
    everywhere: dict[str, Override] = Field(default={}, alias="global")
    profiles: dict[str, dict[str, Override]] = {}
