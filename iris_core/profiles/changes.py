"""One value of one override, and what setting it makes of the `capabilities:` block."""

from collections.abc import Iterable

from iris_core.base.errors import InputError
from iris_core.base.model import Model
from iris_core.base.text import abridged, tr
from iris_core.config.inheritance import Aspect, Value, value_in
from iris_core.config.profiles import GLOBAL, Capabilities, Override, Primitive, id_problem
from iris_core.profiles.mode import mode_title
from iris_core.protocol.ids import Id


class Change(Model):
    layer: str
    """`global`, or a mode."""
    recipe: str
    aspect: Aspect
    value: Value
    """`None` removes the override, so that the value is inherited."""
    field: str = ""

    @property
    def key(self) -> tuple[str, str, Aspect, str]:
        return self.layer, self.recipe, self.aspect, self.field

    def current(self, capabilities: Capabilities) -> Value:
        return value_in(capabilities.layer(self.layer).get(self.recipe), self.aspect, self.field)

    def check(self) -> None:
        """Refuses what config.yaml could not even hold."""
        expected = {"selected": bool, "members": tuple, "config": Primitive}[self.aspect]
        if self.value is None:
            return
        if problem := id_problem(self.recipe):
            raise InputError(tr("{key}: {problem}").format(key=self.recipe[:200], problem=problem))
        if self.aspect == "members" and not Id(self.recipe).is_family:
            message = tr("{id} has no members; only a pack, a server or a provider has")
            raise InputError(message.format(id=self.recipe))
        if not isinstance(self.value, expected):  # type: ignore[arg-type]
            raise InputError(
                tr("{id}: this value does not suit {key}.").format(id=self.recipe, key=self.aspect)
            )


class Operation(Change):
    before: Value = None
    needed_by: str = ""
    """The recipe that pulled it in, if the operator did not ask for it."""

    def reversed(self) -> Operation:
        return self.model_copy(update={"value": self.before, "before": self.value, "needed_by": ""})

    @property
    def text(self) -> str:
        subject = f"{self.recipe} · {self.field}" if self.field else self.recipe
        before, after = (value_text(self.aspect, value) for value in (self.before, self.value))
        line = f"{mode_title(self.layer)} · {subject}: {before} → {after}"
        return (
            tr("{change} (needed by {id})").format(change=line, id=self.needed_by) if self.needed_by else line
        )


def value_text(aspect: Aspect, value: Value) -> str:
    if value is None:
        return tr("inherited")
    if isinstance(value, tuple):
        return tr("only {names}").format(names=abridged(value)) if value else tr("no members")
    if aspect == "selected":
        return tr("on") if value else tr("off")
    return str(value).lower() if isinstance(value, bool) else repr(value)


def same(one: Value, other: Value) -> bool:
    """Order does not matter in an allowlist, and true is not 1."""
    if isinstance(one, tuple) and isinstance(other, tuple):
        return one == other or set(one) == set(other)
    return one == other and isinstance(one, bool) == isinstance(other, bool)


def changed(capabilities: Capabilities, changes: Iterable[Change]) -> Capabilities:
    layers = {name: dict(capabilities.layer(name)) for name in (GLOBAL, *capabilities.profiles)}
    for change in changes:
        layer = layers.setdefault(change.layer, {})
        override = layer.get(change.recipe) or Override()
        value: object = change.value
        if change.aspect == "config":
            value = {
                k: v for k, v in {**override.config, change.field: change.value}.items() if v is not None
            }
        layer[change.recipe] = override = override.model_copy(update={change.aspect: value})
        if override.selected is None and override.members is None and not override.config:
            del layer[change.recipe]
    everywhere = layers.pop(GLOBAL)
    return Capabilities.model_construct(
        everywhere=everywhere, profiles={k: v for k, v in layers.items() if v}
    )


def inheriting(capabilities: Capabilities, layer: str, recipe: str) -> list[Change]:
    """Removes every override of the recipe in that layer."""
    override = capabilities.layer(layer).get(recipe) or Override()
    slots: list[tuple[Aspect, str]] = [
        ("selected", ""),
        ("members", ""),
        *(("config", f) for f in override.config),
    ]
    return [
        Change(layer=layer, recipe=recipe, aspect=aspect, field=field, value=None) for aspect, field in slots
    ]
