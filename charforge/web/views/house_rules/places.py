"""Where in the editor a field is."""

import re

from rolls.i18n import gettext_noop

SECTIONS = {
    "basics": gettext_noop("Basics"),
    "abilities": gettext_noop("Abilities"),
    "skills": gettext_noop("Skills"),
    "modifiers": gettext_noop("Modifiers"),
    "generation": gettext_noop("Creation"),
    "checks": gettext_noop("Checks"),
    "improvement": gettext_noop("Advancement"),
}
_SHARING_A_SECTION = {
    **dict.fromkeys(("name", "summary", "currency"), "basics"),
    **dict.fromkeys(("attacks", "spells"), "checks"),
    **dict.fromkeys(("ticks", "experience", "training", "fate"), "improvement"),
}


def field_at(path: str) -> str:
    """The field of the form that holds this part of a ruleset."""
    if faces := re.match(r"generation\.abilities\.faces(?:\.(\d+))?", path):
        return f"abilities.{faces[1] or 0}.faces"
    return re.sub(r"(?<=\.aliases)\.\d+$", "", path)


def skill_at(field: str) -> int | None:
    found = re.match(r"skills\.(\d+)\.", field)
    return int(found[1]) if found else None


def section_of(field: str) -> str | None:
    if re.fullmatch(r"abilities\.\d+\.(dice|faces)", field):
        return "generation"
    part = field.partition(".")[0]
    return part if part in SECTIONS else _SHARING_A_SECTION.get(part)
