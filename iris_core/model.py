"""The base of Iris's typed data: frozen, snake_case in Python and camelCase in JSON and YAML."""

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        # Validators are built on first use, which keeps short commands quick.
        defer_build=True,
        hide_input_in_errors=True,
    )
