"""Reading a draft as a ruleset."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, get_args

from charforge.web.views.house_rules.draft import DraftRow, RulesDraft
from rolls.notation.limits import MAX_SIDES
from rolls.ruleset import Ruleset, Way
from rolls.ruleset.keys import skill_key
from rolls.ruleset.reading import read_ruleset
from rolls.text import plain_number

_NUMBERS = {
    "always_from", "base", "cap", "count", "failures_per_day", "from_score", "least_hit_points",
    "least_price", "modifier", "sides", "skill_cap", "skill_points", "starting_armor_class",
    "xp_per_advance",
}  # fmt: skip
_MAY_BE_BLANK = {"always_from", "cap", "skill_cap", "skill_points"}


def drafted_rules(draft: RulesDraft) -> Ruleset:
    data = _nested(draft.settings) | draft.kept
    for way in get_args(Way):
        if data[way].pop("own_roll") != "true":
            del data[way]["improvement"]
    method = data["generation"]["abilities"]
    is_pool = method["method"] == "pool"
    for unused in ("dice",) if is_pool else ("count", "sides", "base"):
        del method[unused]
    if is_pool:
        method["faces"] = [faces_of(row) for row in draft.abilities]
    data["abilities"] = [
        {
            "key": row["key"],
            "name": row["name"],
            "short": row["short"].strip() or None,
            "dice": None if is_pool else row["dice"] or None,
        }
        for row in draft.abilities
    ]
    data["skills"] = list(_skills(draft))
    data["modifiers"] = [_nested(row) for row in draft.modifiers]
    return read_ruleset(data)


def faces_of(row: DraftRow) -> list[int | str]:
    # One face too many is enough to be refused.
    return list(islice(_faces(row), MAX_SIDES + 1))


def _nested(flat: DraftRow) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for path, text in flat.items():
        *parents, name = path.split(".")
        part = data
        for parent in parents:
            part = part.setdefault(parent, {})
        if text.strip() or name not in _MAY_BE_BLANK:
            part[name] = plain_number(text) if name in _NUMBERS else text
    return data


def _faces(row: DraftRow) -> Iterator[int | str]:
    """`1 2`, `1, 2` or `1-2`. Anything else is passed on, for the schema to refuse."""
    for word in re.findall(r"[^\s,]+", row["faces"]):
        span = re.fullmatch(r"([0-9]{1,4})[-–]([0-9]{1,4})", word)
        if span and int(span[1]) <= int(span[2]):
            yield from range(int(span[1]), int(span[2]) + 1)
        else:
            yield word


def _skills(draft: RulesDraft) -> Iterator[dict[str, Any]]:
    """A new skill has no key until now, so that mending a typo in its name mends its key."""
    taken = draft.keys_taken()
    for row in draft.skills:
        key = row["key"] or skill_key(row["name"], taken)
        taken.add(key)
        yield {
            "key": key,
            "name": row["name"],
            "ability": row["ability"],
            "kind": row["kind"],
            "base": plain_number(row["base"]) or 0,
            "aliases": [line for line in row["aliases"].splitlines() if line.strip()],
            "ticks": not row["never_ticked"],
            "retired": bool(row["retired"]),
        }
