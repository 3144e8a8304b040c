"""A true name and summary for a preset whose dice were swapped."""

import re

from rolls.messages import counted
from rolls.ruleset import Pool, Ruleset
from rolls.ruleset.reading import read_ruleset

_LONGEST_NAME = 80


def tells_of_dice(name: str) -> bool:
    return bool(re.search(r"\b\d*d\d", name))


def abilities_differ(one: Ruleset, other: Ruleset) -> bool:
    """In how they are rolled."""
    alike = one.generation.abilities == other.generation.abilities
    return not alike or set(one.ability_dice.values()) != set(other.ability_dice.values())


def truly_named(rules: Ruleset, original: Ruleset) -> Ruleset:
    """`rules` were made from `original`, whose name and summary describe its own dice."""
    if not abilities_differ(rules, original) and rules.checks.normal == original.checks.normal:
        return rules
    method = rules.generation.abilities
    scores = f"{method.count}d{method.sides} pool" if isinstance(method, Pool) else method.dice
    dice = f"{scores} scores, {rules.checks.normal.dice} checks"
    name = dice if tells_of_dice(original.name) else f"{original.name}: {dice}"
    if len(name) > _LONGEST_NAME:
        name = dice = "House rules"
    skills = counted(len(rules.skills_in_use), "skill") if rules.skills_in_use else "no skills"
    summary = f"{dice}, with {len(rules.abilities)} abilities and {skills}."
    return read_ruleset(rules.model_dump() | {"name": name, "summary": summary})
