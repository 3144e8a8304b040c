"""What the buttons of “More rules” do to a draft. Each returns the field to put the cursor in."""

from django.http import QueryDict
from django.utils.text import slugify

from charforge.web.views.house_rules import pasted_rows
from charforge.web.views.house_rules.draft import OPEN_PART, RulesDraft
from charforge.web.views.house_rules.outline import MOST_LISTED, Node, Spot, well_formed
from rolls.errors import BadInput
from rolls.i18n import _
from rolls.ruleset import NORMAL, Table
from rolls.ruleset.keys import skill_key

PART_EDITS = ("open", "add-part", "remove-part", "part-up", "part-down")
# What a new one starts with, by the field that holds it.
_STARTS: dict[str, Node] = {
    "tracks": {"start": "0"},
    "other_checks": {"ties": "succeed", "difficulties": [{"key": NORMAL, "dice": "d20"}]},
}


def edit_parts(draft: RulesDraft, data: QueryDict) -> str:
    """A name or rows that were typed join the draft, whichever button sent them."""
    opened, do, focus = draft.open_spot, data.get("do"), ""
    pressed = _pressed(draft, str(data.get("row", ""))) if do in PART_EDITS else None
    _give_key(opened)
    if draft.pasted.strip() and opened.kind is Table and not opened.is_list:
        _paste(opened, draft.pasted, replacing=data.get("paste.replaces") == "true")
        draft.pasted, focus = "", pasted_rows.FIELD
    for spot in opened.lists():
        if name := str(data.get(f"new.part.{spot.step}", "")).strip():
            focus = _open(draft, _add(spot, name))
            if do == "add-part":
                return focus
    if pressed is None:
        return focus
    if do == "open":
        return _open(draft, pressed)
    if do == "add-part":
        return _open(draft, _add(pressed, ""))
    draft.opened = opened.path
    return _remove(pressed) if do == "remove-part" else _move(pressed, str(do))


def _pressed(draft: RulesDraft, path: str) -> Spot:
    spot, rest = draft.root.nearest(path)
    if rest:
        raise BadInput(_("That button belongs to no row. Try it again."))
    return spot


def _open(draft: RulesDraft, spot: Spot) -> str:
    draft.opened = spot.page.path
    return OPEN_PART


def _add(spot: Spot, name: str) -> Spot:
    new = well_formed(spot.kind, _STARTS.get(spot.step, {}) | ({"name": name} if name else {}))
    if spot.is_list:
        _require_room(len(spot.node) + 1)
        spot.node.append(new)
        spot = Spot(spot.kind, new, spot, str(len(spot.node) - 1))
        _give_key(spot)
    elif spot.node is None and spot.parent:
        spot.node = spot.parent.node[spot.step] = new
    return spot


def _require_room(count: int) -> None:
    if count > MOST_LISTED:
        raise BadInput(_("The draft has far more rows than a ruleset can hold."))


def _give_key(spot: Spot) -> None:
    """Effects need it at once, so it cannot wait for the save as a skill's does."""
    if spot.parent and "key" in spot.controls and not spot.text("key") and spot.text("name"):
        name, taken = spot.text("name"), {each.get("key") for each in spot.parent.node}
        # A track may have a key that no skill can, such as “gold”.
        slug = slugify(name)[:40]
        spot.write(
            "key", slug if slug[:1].isalpha() and slug not in taken else skill_key(name, taken)
        )


def _remove(spot: Spot) -> str:
    if spot.parent and spot.parent.is_list:
        spot.parent.node[:] = [each for each in spot.parent.node if each is not spot.node]
    elif spot.parent and spot.control and spot.control.is_optional:
        spot.parent.node.pop(spot.step, None)
    return OPEN_PART


def _move(spot: Spot, do: str) -> str:
    if not (spot.parent and spot.parent.is_list and int(spot.step) < len(spot.parent.node)):
        return OPEN_PART
    nodes, n = spot.parent.node, int(spot.step)
    other = min(max(n + (1 if do == "part-down" else -1), 0), len(nodes) - 1)
    nodes[n], nodes[other] = nodes[other], nodes[n]
    return f"{spot.parent.path}.{other}.{do}"


def _paste(table: Spot, text: str, *, replacing: bool) -> None:
    """A row that is replaced by one of its name keeps all that lines cannot say."""
    pasted, rows = pasted_rows.read_rows(text), table.nearest("rows")[0]
    _require_room(len(pasted.rows) + len(rows.node))
    known = {each.get("name", "").casefold(): each for each in rows.node} if replacing else {}
    if replacing or not rows.node:
        rows.node.clear()
        if pasted.dice or (replacing and "@" not in table.text("dice")):
            table.write("dice", pasted.dice)
    for given in pasted.rows:
        rows.node.append(known.pop(given["name"].casefold(), None) or well_formed(rows.kind, {}))
        row = Spot(rows.kind, rows.node[-1], rows)
        for name in filter(given.get, given):
            row.write(name, given[name])
    for row in rows.children:
        _give_key(row)
