"""Fitting a list to the skills that a campaign already has."""

from dataclasses import dataclass
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from charforge.importexport.skill_list.names import tidied
from charforge.importexport.skill_list.rows import Listed, fault
from charforge.importexport.words import quoted
from rolls.i18n import _, ngettext
from rolls.messages import complaint_about
from rolls.ruleset import Name, Ruleset, Skill
from rolls.ruleset.keys import skill_key
from rolls.ruleset.reading import read_ruleset
from rolls.ruleset.validation import MAX_SKILLS

Treatment = Literal["added", "restored", "moved", "kept", "retired"]

_NAME: TypeAdapter[str] = TypeAdapter(Name)
_FAILED_FORMULAS = ("#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!")


@dataclass(frozen=True)
class SkillMatch:
    """A skill as the list leaves it. `was_under` is the ability that it had, if it had another."""

    skill: Skill
    fate: Treatment
    was_under: str | None = None


def outcomes(rules: Ruleset, listed: list[Listed]) -> list[SkillMatch]:
    """The listed skills, under their abilities in the list's order, then those that it retires."""
    if len(listed) > MAX_SKILLS:
        raise fault(
            listed[MAX_SKILLS].row,
            ngettext(
                "the most is {count} skill, and this is one more.",
                "the most is {count} skills, and this is one more.",
                MAX_SKILLS,
            ),
        )
    order = [ability.key for ability in rules.abilities]
    in_use = sorted(_matched(rules, listed), key=lambda each: order.index(each.skill.ability))
    keys = {each.skill.key for each in in_use}
    left_out = (skill for skill in rules.skills_in_use if skill.key not in keys)
    return in_use + [SkillMatch(_changed(skill, retired=True), "retired") for skill in left_out]


def revised(rules: Ruleset, changes: list[SkillMatch]) -> Ruleset:
    skills = {each.skill.key: each.skill for each in changes}
    long_retired = [skill for skill in rules.skills if skill.key not in skills]
    return read_ruleset({**rules.model_dump(), "skills": [*skills.values(), *long_retired]})


def _matched(rules: Ruleset, listed: list[Listed]) -> list[SkillMatch]:
    known = by_name(rules)
    taken = set(rules.taken_keys)
    first: dict[str, Listed] = {}
    matched = []
    for entry, name in zip(listed, tidied([_name(rules, each) for each in listed]), strict=True):
        if skill := known.get(name.casefold()):
            outcome = _relisted(skill, entry.ability.key)
        else:
            skill = Skill(key=skill_key(name, taken), name=name, ability=entry.ability.key)
            known[name.casefold()], outcome = skill, SkillMatch(skill, "added")
            taken.add(skill.key)
        if earlier := first.get(skill.key):
            cause = _(
                "{name} is the same skill as {other} in row {row}. List it once.",
                name=quoted(entry.name),
                other=quoted(earlier.name),
                row=earlier.row,
            )
            raise fault(entry.row, cause)
        first[skill.key] = entry
        matched.append(outcome)
    return matched


def by_name(rules: Ruleset) -> dict[str, Skill]:
    """A skill in use wins a name over a retired one, and a name wins over an alias."""
    known: dict[str, Skill] = {}
    for skills in ([skill for skill in rules.skills if skill.retired], rules.skills_in_use):
        known |= {alias.casefold(): skill for skill in skills for alias in skill.aliases}
        known |= {skill.name.casefold(): skill for skill in skills}
    return known


def _name(rules: Ruleset, entry: Listed) -> str:
    try:
        name = _NAME.validate_python(entry.name)
    except ValidationError as invalid:
        cause = complaint_about(_("the skill's name"), invalid.errors()[0])
        raise fault(entry.row, cause) from None
    if name.casefold() in (ability.name.casefold() for ability in rules.abilities):
        cause = _("{name} is an ability, so a skill cannot have that name.", name=quoted(name))
        raise fault(entry.row, cause)
    if name in _FAILED_FORMULAS:
        raise fault(entry.row, _("the skill's name is a formula that failed, {name}.", name=name))
    return name


def _relisted(skill: Skill, ability: str) -> SkillMatch:
    was_under = None if skill.ability == ability else skill.ability
    fate: Treatment = "restored" if skill.retired else "moved" if was_under else "kept"
    return SkillMatch(_changed(skill, ability=ability, retired=False), fate, was_under)


def _changed(skill: Skill, **changes: object) -> Skill:
    return skill.model_copy(update=changes)
