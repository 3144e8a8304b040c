"""A ruleset as the editor's form holds it: all text, and free to be wrong until it is saved.

A field's name is its dotted path in the ruleset, so a refusal names the field at fault.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self, get_args

from django.http import QueryDict

from rolls.errors import BadInput
from rolls.fields import SCORE_RANGE
from rolls.i18n import _
from rolls.ruleset import Ability, Pool, Ruleset, Skill, Way, format1

DraftRow = dict[str, str]

COLUMNS = {
    "abilities": ("key", "name", "short", "dice", "faces"),
    "skills": ("key", "name", "ability", "kind", "base", "aliases", "never_ticked", "retired"),
    "modifiers": ("from_score", "modifier"),
}
# Past what a ruleset may hold, so that a draft can be too long and still be mended.
_MOST_ROWS = {"abilities": 24, "skills": 1200, "modifiers": 400}
_CELL = re.compile(rf"({'|'.join(COLUMNS)})\.([0-9]{{1,4}})\.\w+")


@dataclass
class RulesDraft:
    settings: DraftRow
    abilities: list[DraftRow]
    skills: list[DraftRow]
    modifiers: list[DraftRow]
    # The parts that the form has no fields for.
    kept: dict[str, Any]

    @classmethod
    def of(cls, rules: Ruleset) -> Self:
        pool = _pool_on_offer(rules)
        settings = _settings(rules, pool)
        kept = {part: settings.pop(part) for part in ("format", "tracks", "awards")}
        return cls(
            dict(_flattened(settings)),
            list(map(_ability_row, rules.abilities, pool.faces)),
            list(map(_skill_row, rules.skills)),
            [dict(_flattened(step.model_dump())) for step in rules.modifiers],
            kept,
        )

    @classmethod
    def typed(cls, data: QueryDict, rules: Ruleset) -> Self:
        """A setting that the form did not send stays as it is in `rules`."""
        numbers: dict[str, dict[str, None]] = defaultdict(dict)
        for cell in filter(None, map(_CELL.fullmatch, data)):
            numbers[cell[1]][cell[2]] = None
        if any(len(rows) > _MOST_ROWS[part] for part, rows in numbers.items()):
            raise BadInput(_("The draft has far more rows than a ruleset can hold."))
        lists = {
            part: [
                {column: str(data.get(f"{part}.{n}.{column}", "")) for column in columns}
                for n in sorted(numbers[part], key=int)
            ]
            for part, columns in COLUMNS.items()
        }
        stored = cls.of(rules)
        settings = {name: str(data.get(name, was)) for name, was in stored.settings.items()}
        return cls(settings, **lists, kept=stored.kept)

    def rows(self, part: str) -> list[DraftRow]:
        rows: list[DraftRow] = getattr(self, part)
        return rows

    def form_data(self) -> QueryDict:
        data = QueryDict(mutable=True)
        data.update(self.settings)
        for part in COLUMNS:
            for n, row in enumerate(self.rows(part)):
                data.update({f"{part}.{n}.{column}": text for column, text in row.items()})
        return data

    def keys_taken(self) -> set[str]:
        return {row["key"] for row in (*self.abilities, *self.skills)}

    def ability_choices(self) -> list[tuple[str, str]]:
        return [(row["key"], row["name"]) for row in self.abilities]

    def skills_under(self, ability: str) -> list[int]:
        """The positions of those in use."""
        return [
            n
            for n, row in enumerate(self.skills)
            if row["ability"] == ability and not row["retired"]
        ]

    def removed_from(self, rules: Ruleset) -> list[Ability]:
        kept = {row["key"] for row in self.abilities}
        return [ability for ability in rules.abilities if ability.key not in kept]

    def retired_skills(self) -> list[int]:
        return [n for n, row in enumerate(self.skills) if row["retired"]]


def blank_row(part: str, **filled: str) -> DraftRow:
    return dict.fromkeys(COLUMNS[part], "") | filled


def _pool_on_offer(rules: Ruleset) -> Pool:
    """Rules without a pool get one to start from: a face each, and an average score of 10."""
    if isinstance(rules.generation.abilities, Pool):
        return rules.generation.abilities
    sides = len(rules.abilities)
    faces = tuple((face,) for face in range(1, sides + 1))
    return Pool(method="pool", count=2 * sides, sides=sides, base=8, faces=faces)


def _settings(rules: Ruleset, pool: Pool) -> dict[str, Any]:
    """With fields for the choices not taken too, so that each is ready when it is chosen."""
    data = format1.with_settings(rules.model_dump(exclude=set(COLUMNS)))
    method = pool.model_dump() | {"dice": "3d6"} | data["generation"]["abilities"]
    del method["faces"]
    data["generation"]["abilities"] = method
    for way in get_args(Way):
        data[way]["own_roll"] = data[way]["improvement"] is not None
        data[way]["improvement"] = rules.improvement_for(way).model_dump()
    return data


def _flattened(data: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in data.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{name}.")
        elif isinstance(value, bool):
            yield prefix + name, str(value).lower()
        else:
            is_no_limit = name.endswith("cap") and value == SCORE_RANGE.highest
            yield prefix + name, "" if value is None or is_no_limit else str(value)


def _ability_row(ability: Ability, faces: tuple[int, ...]) -> DraftRow:
    return blank_row(
        "abilities", **dict(_flattened(ability.model_dump())), faces=" ".join(map(str, faces))
    )


def _skill_row(skill: Skill) -> DraftRow:
    return {
        "key": skill.key,
        "name": skill.name,
        "ability": skill.ability,
        "kind": skill.kind,
        "base": str(skill.base or ""),
        "aliases": "\n".join(skill.aliases),
        "never_ticked": "" if skill.ticks else "true",
        "retired": "true" if skill.retired else "",
    }
