"""A ruleset's parts as a tree of text, which may be wrong, and a way to walk it.

The editor's form carries the whole tree in one field, and has controls only for the part that is
open. A node leaves out what is at its default.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic_core import from_json

from charforge.web.views.house_rules.controls import Control, controls_of
from rolls.errors import BadInput
from rolls.i18n import _
from rolls.ruleset import Part, Ruleset
from rolls.ruleset.words import word_for_item

Node = dict[str, Any]

# Past what a ruleset may hold, so that a draft can be too long and still be mended.
MOST_LISTED = 600
_MOST_PARTS = 50_000


def as_text(part: Part) -> Node:
    node: Node = {}
    for name, control in controls_of(type(part)).items():
        value = getattr(part, name)
        if not control.holds_parts:
            if (text := control.text(value)) != control.default:
                node[name] = text
        elif control.shape == "parts":
            node[name] = list(map(as_text, value))
        elif value is not None:
            node[name] = as_text(value)
    return node


def as_data(kind: type[Part], node: Node) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for name, control in controls_of(kind).items():
        if control.shape == "parts":
            data[name] = [as_data(control.kind, each) for each in node[name]]
        elif control.shape == "part":
            data[name] = as_data(control.kind, node[name]) if name in node else None
        elif name in node or control.spec.is_required():
            data[name] = control.value(node.get(name, control.default))
    return data


def read_outline(json: str) -> Node:
    if json.count("{") > _MOST_PARTS:
        raise BadInput(_("The draft has far more rows than a ruleset can hold."))
    try:
        return well_formed(Ruleset, from_json(json))
    except ValueError:
        raise BadInput(_("The draft came back damaged. Open the editor again.")) from None


def well_formed(kind: type[Part], given: object) -> Node:
    """With every list, and every part that cannot be left out."""
    if not isinstance(given, dict):
        raise ValueError
    node: Node = {}
    for name, control in controls_of(kind).items():
        value = given.get(name)
        if control.shape == "parts":
            if not isinstance(value := value or [], list) or len(value) > MOST_LISTED:
                raise ValueError
            node[name] = [well_formed(control.kind, each) for each in value]
        elif control.shape == "part":
            if name in given or not control.is_optional:
                node[name] = well_formed(control.kind, value or {})
        elif isinstance(value, str):
            node[name] = value
    return node


@dataclass
class Spot:
    """A part of the tree, or a list of them. An optional part that is absent has no `node`."""

    kind: type[Part]
    node: Any
    parent: "Spot | None" = None
    step: str = ""
    # That of the field which holds it. One of a list has none.
    control: Control | None = None

    @property
    def is_list(self) -> bool:
        return isinstance(self.node, list)

    @property
    def trail(self) -> list["Spot"]:
        return [*self.parent.trail, self] if self.parent else [self]

    @property
    def path(self) -> str:
        return ".".join(each.step for each in self.trail[1:])

    @property
    def page(self) -> "Spot":
        """What must be open for it to be seen. A list within a part is shown with that part."""
        return self.parent if self.is_list and self.parent and self.parent.parent else self

    @property
    def title(self) -> str:
        if self.control:
            return self.control.label
        if self.parent:
            return word_for_item(self.parent.step, int(self.step), self.node)
        return _("More rules")

    @property
    def takes_names(self) -> bool:
        return "name" in controls_of(self.kind)

    @property
    def controls(self) -> dict[str, Control]:
        """Those of its own fields, which hold no parts."""
        every = {} if self.is_list else controls_of(self.kind)
        return {name: control for name, control in every.items() if not control.holds_parts}

    @property
    def children(self) -> list["Spot"]:
        if self.is_list:
            return [Spot(self.kind, each, self, str(n)) for n, each in enumerate(self.node)]
        return [
            Spot(control.kind, self.node.get(name), self, name, control)
            for name, control in controls_of(self.kind).items()
            if control.holds_parts
        ]

    def text(self, name: str) -> str:
        return str(self.node.get(name, self.controls[name].default))

    def write(self, name: str, typed: str) -> None:
        control = self.controls[name]
        self.node[name] = control.tidied(typed)
        if self.node[name] == control.default:
            del self.node[name]

    def nearest(self, path: str) -> tuple["Spot", list[str]]:
        """As far along the path as there are parts, and the steps that are left."""
        spot, steps = self, path.split(".") if path else []
        while steps and spot.node is not None:
            if not (child := next((x for x in spot.children if x.step == steps[0]), None)):
                break
            spot, steps = child, steps[1:]
        return spot, steps

    def lists(self) -> Iterator["Spot"]:
        """Those that can be added to while it is open."""
        if self.is_list:
            yield self
        elif self.parent:
            yield from (child for child in self.children if child.is_list)
