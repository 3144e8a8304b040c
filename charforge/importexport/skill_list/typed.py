"""Reading and writing a list as people type it: `Dexterity: Piloting, Sleight`."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from charforge.importexport.skill_list.abilities import Abilities
from charforge.importexport.skill_list.rows import HOW, Listed, Reading, TableRow, fault
from charforge.importexport.words import folded, quoted
from rolls.i18n import _, ngettext
from rolls.ruleset import Ability

_BULLET = re.compile(r"^(?:[•·▪◦]|[-–—*+>] |\d{1,3}[.)] |[-–](?=\w))\s*")
_LABELLED = re.compile(r"(.{1,100}?)(?:[:：=]\**| [-–—]+>? |[–—→])(.*)")
_BRACKETED = re.compile(r"(.+?) ?[(\[]([^()\[\]]{1,80})[)\]][.,;]?")
_QUOTED = r' ?(?:"((?:[^"]|"")*)"|“([^“”]*)”)\.? ?(?=[,;]|$)'
_NAME = re.compile(_QUOTED + r"|((?:\([^()]*\)|[^,;])+)")
_PLAIN = re.compile(r"\w(?:[\w '-]*\w)?")
_LONGEST_LINE = 20_000


def typed_rows(rows: list[TableRow], abilities: Abilities) -> int:
    """How many rows name an ability as a typed line would."""
    lines = (_BULLET.sub("", _line(row)) for row in rows)
    return sum(bool(_heading(line, abilities) or _labelled(line, abilities)) for line in lines)


def read_typed(rows: list[TableRow], abilities: Abilities) -> Reading:
    reading = Reading([], [])
    above: Ability | None = None
    runs_on = False
    for row in rows:
        line = _BULLET.sub("", _line(row))
        if found := _heading(line, abilities) or _labelled(line, abilities):
            above, names = abilities.one(found[0], row.number), found[1]
            runs_on = not names or names.endswith((",", ";"))
        elif found := _ability_last(line, abilities):
            above, names, runs_on = abilities.one(found[0], row.number), found[1], False
        elif above is None and _is_title(line, abilities):
            reading.titles.append(row)
            continue
        else:
            names = line
            above = _continued(above if runs_on else None, row.number, line, abilities)
        reading.skills.extend(Listed(row.number, name, above) for name in _names(names))
    if above is None and rows:
        raise fault(
            rows[0].number, _("no ability of these rules is named. {advice}", advice=_(HOW))
        )
    return reading


def as_typed(abilities: Sequence[Ability], skills: Iterable[tuple[str, str]]) -> str:
    """Text that reads back as the same list. Each skill is its name and its ability's key."""
    skills, reader = list(skills), Abilities(abilities)
    lines = []
    for ability in abilities:
        names = [_written(name) for name, key in skills if key == ability.key]
        plain = filter(_PLAIN.fullmatch, (ability.name, ability.key, ability.short_name))
        label = next((each for each in plain if reader.named(each) == ability), ability.key)
        lines.append(f"{label}: {', '.join(names)}".rstrip())
    return "\n\n".join(lines)


def _written(name: str) -> str:
    is_plain = _PLAIN.fullmatch(name) and not name.startswith("and ")
    return name if is_plain else '"{}"'.format(name.replace('"', '""'))


def _line(row: TableRow) -> str:
    line = ", ".join(row.filled).replace(":, ", ": ", 1) if row.cells[1:] else row.cells[0]
    if len(line) > _LONGEST_LINE:
        raise fault(
            row.number,
            ngettext(
                "it is longer than {count:,} character.",
                "it is longer than {count:,} characters.",
                _LONGEST_LINE,
            ),
        )
    return line


def _heading(line: str, abilities: Abilities) -> tuple[str, str] | None:
    return (line, "") if abilities.named(line) else None


def _labelled(line: str, abilities: Abilities) -> tuple[str, str] | None:
    found = _LABELLED.match(line)
    return (found[1].strip(), found[2].strip()) if found and abilities.matching(found[1]) else None


def _ability_last(line: str, abilities: Abilities) -> tuple[str, str] | None:
    """`Piloting (Dex)` or `Piloting: Dex`."""
    for found in (_BRACKETED.fullmatch(line), _LABELLED.match(line)):
        if found and len(found[2].strip()) > 1 and abilities.matching(found[2]):
            return found[2].strip(), found[1]
    return None


def _is_title(line: str, abilities: Abilities) -> bool:
    """Anything that could be a line of the list with a slip in it is not."""
    label, colon, rest = line.partition(":")
    if colon and rest and "skill" not in folded(label):
        return False
    return not (_misspelt(label, abilities) or abilities.named(line.split()[0] if line else ""))


def _continued(above: Ability | None, row: int, line: str, abilities: Abilities) -> Ability:
    label, colon, _rest = line.partition(":")
    if (colon and not line.startswith('"')) or _misspelt(line, abilities):
        abilities.one(label, row)
    if above is None:
        example = f"{abilities.all[0].name}: {line[:40]}"
        cause = _(
            "{text} has no ability. Write it like “{example}”.", text=quoted(line), example=example
        )
        raise fault(row, cause)
    return above


def _misspelt(word: str, abilities: Abilities) -> bool:
    names = [folded(ability.name) for ability in abilities.all]
    return bool(get_close_matches(folded(word[:100]), names, cutoff=0.85))


def _names(text: str) -> list[str]:
    names = (
        straight.replace('""', '"') or curly or bare.strip().removeprefix("and ").removesuffix(".")
        for straight, curly, bare in _NAME.findall(text)
    )
    return [name for name in names if name]
