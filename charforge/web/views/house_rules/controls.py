"""The form control for each field of a ruleset, worked out from its schema."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from charforge.web.views.house_rules.hints import hint_for
from rolls import fields
from rolls.i18n import _
from rolls.ruleset import Part, Ruleset
from rolls.ruleset.effects import EffectLine
from rolls.ruleset.words import word_for, word_for_choice
from rolls.text import plain_number

Shape = Literal["text", "number", "switch", "choice", "lines", "part", "parts"]

# The draft holds these apart, in rows or with the choices not taken.
_HELD_APART = {"format", "abilities", "modifiers", "improvement"}
_NO_LIMIT = (fields.SCORE_RANGE.highest, fields.BILLION)


@dataclass(frozen=True)
class Control:
    """`kind` is that of the part, or of each of the parts, that the field holds."""

    owner: type[Part]
    name: str
    spec: FieldInfo
    shape: Shape
    kind: type[Part] = Part
    values: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return word_for(self.owner, self.name)

    @property
    def hint(self) -> str:
        return hint_for(self.owner, self.name)

    @property
    def choices(self) -> list[tuple[str, str]]:
        own = {"": _("Not set"), "true": _("Yes"), "false": _("No")}
        return [(value, own.get(value) or word_for_choice(value)) for value in self.values]

    @property
    def holds_parts(self) -> bool:
        return self.shape in ("part", "parts")

    @property
    def holds_effects(self) -> bool:
        return EffectLine in get_args(self.spec.annotation)

    @property
    def is_optional(self) -> bool:
        return self.spec.default is None

    @property
    def is_limit(self) -> bool:
        return self.spec.default in _NO_LIMIT

    @property
    def default(self) -> str:
        if not self.spec.is_required():
            return self.text(self.spec.default)
        return "false" if self.shape == "switch" else next(iter(self.values), "")

    def text(self, value: object) -> str:
        if isinstance(value, tuple):
            return "\n".join(value)
        if value is None or (self.is_limit and value == self.spec.default):
            return ""
        return str(value).lower() if isinstance(value, bool) else str(value)

    def tidied(self, typed: str) -> str:
        """So that a line's number in an error is its number on the screen. Keys take commas too."""
        if self.shape != "lines":
            return typed
        between = r"[\r\n]" if self.holds_effects or self.name == "aliases" else r"[\r\n,]"
        return "\n".join(filter(None, map(str.strip, re.split(between, typed))))

    def value(self, text: str) -> object:
        """What is wrong is passed on, for the schema to refuse."""
        if self.shape == "lines":
            return self.tidied(text).splitlines()
        if not text.strip() and (self.is_optional or self.is_limit or self.spec.default == 0):
            return self.spec.default
        return plain_number(text) if self.shape == "number" else text


@cache
def controls_of(kind: type[Part]) -> dict[str, Control]:
    apart = _HELD_APART | ({"skills"} if kind is Ruleset else set())
    return {
        name: _control(kind, name, spec)
        for name, spec in kind.model_fields.items()
        if name not in apart
    }


def _control(owner: type[Part], name: str, spec: FieldInfo) -> Control:
    types = list(_alternatives(spec.annotation))
    first, blank = types[0], ("",) * (NoneType in types)
    is_list = get_origin(first) is tuple
    inner = get_args(first)[0] if is_list else first
    if isinstance(inner, type) and issubclass(inner, Part):
        return Control(owner, name, spec, "parts" if is_list else "part", inner)
    if get_origin(first) is Literal:
        return Control(owner, name, spec, "choice", values=(*blank, *get_args(first)))
    if first is bool and blank:
        return Control(owner, name, spec, "choice", values=(*blank, "true", "false"))
    shapes: dict[object, Shape] = {bool: "switch", int: "number"}
    return Control(owner, name, spec, "lines" if is_list else shapes.get(first, "text"))


def _alternatives(annotation: Any) -> Iterator[Any]:
    if get_origin(annotation) is Annotated:
        yield from _alternatives(get_args(annotation)[0])
    elif get_origin(annotation) in (Union, UnionType):
        for each in get_args(annotation):
            yield from _alternatives(each)
    else:
        yield annotation
