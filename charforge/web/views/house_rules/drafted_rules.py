"""Reading a draft as a ruleset."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any, get_args

from charforge.web.views.house_rules.draft import DraftRow, RulesDraft
from charforge.web.views.house_rules.outline import as_data
from charforge.web.views.house_rules.places import label_at
from rolls.notation.limits import MAX_SIDES
from rolls.ruleset import Ability, Improvement, Ruleset, Skill, Way
from rolls.ruleset.check_parts import GROUPS
from rolls.ruleset.keys import skill_key
from rolls.ruleset.parts import ModifierStep
from rolls.ruleset.reading import read_ruleset
from rolls.text import plain_number


def drafted_rules(draft: RulesDraft) -> Ruleset:
    data = as_data(Ruleset, draft.outline)
    data["format"] = 2
    data["improvement"] = as_data(Improvement, _under("improvement", draft))
    for way in get_args(Way):
        if draft.settings[f"{way}.own_roll"] == "true":
            data[way]["improvement"] = as_data(Improvement, _under(f"{way}.improvement", draft))
    typed = _under("generation.abilities", draft)
    is_pool = typed["method"] == "pool"
    method: dict[str, Any] = {"method": typed["method"]}
    if is_pool:
        method |= {name: plain_number(typed[name]) for name in ("count", "sides", "base")}
        method["faces"] = [faces_of(row) for row in draft.abilities]
    else:
        method["dice"] = typed["dice"]
    data["generation"]["abilities"] = method
    data["abilities"] = [
        as_data(Ability, row | {"dice": ""} if is_pool else row) for row in draft.abilities
    ]
    data["skills"] = list(_skills(draft))
    data["modifiers"] = [as_data(ModifierStep, row) for row in draft.modifiers]
    return read_ruleset(data, partial(label_at, draft, data))


def faces_of(row: DraftRow) -> list[int | str]:
    # One face too many is enough to be refused.
    return list(islice(_faces(row), MAX_SIDES + 1))


def _under(path: str, draft: RulesDraft) -> DraftRow:
    settings = draft.settings.items()
    return {name.rpartition(".")[2]: text for name, text in settings if name.startswith(path + ".")}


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
    taken = {*draft.keys_taken(), *GROUPS, "level"}
    for part in ("tracks", "derived", "conditions"):
        # A skill with its key would take its place in formulas.
        taken |= {each.get("key", "").replace("_", "-") for each in draft.outline[part]}
    for row in draft.skills:
        key = row["key"] or skill_key(row["name"], taken)
        taken.add(key)
        is_ticked, is_retired = not row["never_ticked"], bool(row["retired"])
        yield as_data(Skill, row) | {"key": key, "ticks": is_ticked, "retired": is_retired}
