"""The gear line of a stat block: `Gear: Sword (d8 damage), 3 × Torch [uses 2/3]`."""

import re
from typing import Annotated

from pydantic import Field

from charforge.characters.inputs import AddItemInput, Notation
from charforge.characters.models import Item
from charforge.characters.services.gear import MOST_ITEMS
from charforge.core.inputs import NUMBER, Count, read_input
from charforge.importexport.stat_block.scanning import QUOTED, unquoted
from charforge.importexport.words import quoted
from rolls.errors import BadInput
from rolls.i18n import _, gettext_noop, ngettext
from rolls.notation import parse
from rolls.ruleset import Ruleset
from rolls.ruleset.parts import Text
from rolls.text import is_same_name

# By the word for each in a stat block.
PARTS = {"damage": "damage", "armour": "armor", "slots": "slots", "price": "price", "text": "text"}
NOTHING = "none"
_PART = r'(?:damage|armou?r|uses|slots|price|text) (?>"(?:[^"]|""){0,500}"|[^;"\]]{1,200})'
_ITEM = re.compile(
    rf"(?=[^\s,;])(?:(?P<quantity>\d+) ?(?:×|x ) ?)?"
    rf"(?:{QUOTED}|(?P<bare>(?>\([^()]{{0,80}}\)|[^,;]){{1,300}}?))"
    r"(?: \((?P<damage>[^,;\"]{1,200}?) damage\))?"
    rf"(?: \[(?P<parts>(?:{_PART}(?:; )?){{1,6}})\])?\.? ?(?:[,;]|$)",
    re.IGNORECASE,
)


_Few = Annotated[int, Field(ge=0, le=99), NUMBER]


class _WrittenItem(AddItemInput):
    armor: Notation = Field("", title=gettext_noop("Armour"))
    slots: _Few = Field(0, title=gettext_noop("Slots"))
    price: Count | None = Field(None, title=gettext_noop("Price"))
    text: Text = Field("", title=gettext_noop("Text"))
    uses: _Few = Field(0, title=gettext_noop("Uses"))
    left: _Few = Field(0, title=gettext_noop("Uses left"))


def usual_item(rules: Ruleset, name: str) -> Item:
    """What a thing of that name is, unless the text says otherwise."""
    known = next((each for each in rules.items if is_same_name(each.name, name)), None)
    if known is None:
        return Item(name=name, slots=int(bool(rules.slots)))
    return Item(name=name, **known.model_dump(exclude={"key", "name"}, exclude_none=True))


def read_gear(rules: Ruleset, text: str) -> list[Item]:
    items: list[Item] = []
    place = len(text) if text.casefold().rstrip(".") == NOTHING else 0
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
        items.append(_item(rules, found))
        place = found.end()
    return items


def _item(rules: Ruleset, found: re.Match[str]) -> Item:
    name = unquoted(found) or found["bare"]
    try:
        written = read_input(_WrittenItem, {"name": name, **_parts_in(found)})
        item = usual_item(rules, written.name)
        for part in written.model_fields_set - {"left"}:
            setattr(item, part, getattr(written, part))
        if written.left > written.uses:
            raise BadInput(_("It has more uses left than it can hold."))
        item.used = written.uses - written.left
        item.damage, item.armor = (_dice(rules, text) for text in (item.damage, item.armor))
    except BadInput as problem:
        message = _("The gear {name}: {why}", name=quoted(name), why=problem.detail)
        raise BadInput(message) from None
    return item


def _parts_in(found: re.Match[str]) -> dict[str, object]:
    parts: dict[str, object] = {x: found[x] for x in ("quantity", "damage") if found[x]}
    for each in re.findall(_PART, found["parts"] or "", re.IGNORECASE):
        word, _space, value = each.partition(" ")
        part = PARTS.get(word.lower(), word.lower())
        if part == "uses":
            left, _slash, uses = value.partition("/")
            parts |= {"left": left, "uses": uses or left}
        elif value == NOTHING:
            parts[part] = _WrittenItem.model_fields[part].default
        else:
            parts[part] = value[1:-1].replace('""', '"') if value.startswith('"') else value
    return parts


def _dice(rules: Ruleset, text: str) -> str:
    if text and not (expression := parse(text)).names <= rules.names.keys():
        expression.require_names(())
    return text and parse(text).text
