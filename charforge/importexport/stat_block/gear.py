"""The gear line of a stat block: `Gear: Sword (d8 damage), 3 × Torch`."""

import re

from charforge.characters.inputs import AddItemInput
from charforge.characters.services.gear import MOST_ITEMS
from charforge.core.inputs import read_input
from charforge.importexport.stat_block.scanning import QUOTED, unquoted
from charforge.importexport.words import quoted
from rolls.errors import BadInput
from rolls.i18n import _, ngettext
from rolls.notation import parse

_ITEM = re.compile(
    rf"(?=[^\s,;])(?:(?P<quantity>\d+) ?(?:×|x ) ?)?"
    rf"(?:{QUOTED}|(?P<bare>(?>\([^()]{{0,80}}\)|[^,;]){{1,300}}?))"
    r"(?: \((?P<damage>[^,;\"]{1,200}?) damage\))?\.? ?(?:[,;]|$)",
    re.IGNORECASE,
)


def read_gear(text: str) -> list[AddItemInput]:
    items: list[AddItemInput] = []
    place = 0
    while rest := text[place:].lstrip(" ,;"):
        found = _ITEM.match(text, len(text) - len(rest))
        if not found:
            raise BadInput(
                _("The gear at {text} is too long for an item's name.", text=quoted(rest))
            )
        if len(items) == MOST_ITEMS:
            raise BadInput(
                ngettext(
                    "A character carries {count} different thing at most.",
                    "A character carries {count} different things at most.",
                    MOST_ITEMS,
                )
            )
        items.append(_item(found))
        place = found.end()
    return items


def _item(found: re.Match[str]) -> AddItemInput:
    name, damage = unquoted(found) or found["bare"], found["damage"] or ""
    try:
        if damage:
            parse(damage).require_names(())
        item = {"name": name, "quantity": found["quantity"] or 1, "damage": damage}
        return read_input(AddItemInput, item)
    except BadInput as problem:
        message = _("The gear {name}: {why}", name=quoted(name), why=problem.detail)
        raise BadInput(message) from None
