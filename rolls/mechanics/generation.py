"""Rolling a new character."""

from rolls import fields
from rolls.dice import Dice, TableDice
from rolls.fields import Sheet
from rolls.outcome import Outcome, Roll, throw
from rolls.ruleset import Arranged, Pool, Ruleset, Skill


def generate(rules: Ruleset, server: Dice, table: TableDice | None = None) -> Outcome:
    """Real dice may stop after the abilities or the hit points; the server rolls the rest."""
    sheet = Sheet({fields.ARMOR_CLASS: rules.attacks.starting_armor_class})

    def what_is_left() -> Dice:
        return table if table and not table.exhausted else server

    rolls = _abilities(rules, sheet, table or server)
    dice = what_is_left()
    rolls += _skills(rules, sheet, dice)
    rolls.append(_hit_points(rules, sheet, dice))
    rolls.append(_set(rules, sheet, fields.GOLD, rules.generation.gold, what_is_left()))
    if isinstance(rules.generation.abilities, Arranged):
        sheet[fields.UNARRANGED] = 1
    if rules.gives_skill_points:
        sheet[fields.SKILL_POINTS] = rules.generation.skill_points

    outcome = _creation("Rolled", rules, sheet, rolls)
    if isinstance(rules.generation.abilities, Pool):
        outcome.detail["pool"] = rules.generation.abilities.model_dump(mode="json")
    return outcome


def complete(rules: Ruleset, given: Sheet, dice: Dice) -> Outcome:
    """Roll what a sheet from elsewhere lacks. It has every ability, and none to arrange."""
    sheet = Sheet({fields.ARMOR_CLASS: rules.attacks.starting_armor_class, **given})
    rolls = _skills(rules, sheet, dice)
    if fields.HP not in sheet:
        rolls.append(_hit_points(rules, sheet, dice))
    if fields.GOLD not in sheet:
        rolls.append(_set(rules, sheet, fields.GOLD, rules.generation.gold, dice))
    return _creation("Brought in", rules, sheet, rolls)


def missing_skills(rules: Ruleset, sheet: Sheet) -> list[Skill]:
    return [skill for skill in rules.skills_in_use if skill.key not in sheet]


def roll_missing_skills(rules: Ruleset, sheet: Sheet, dice: Dice) -> Outcome:
    """Give an existing character the skills that the rules have gained since it was rolled."""
    after = sheet.copy()
    rolls = _skills(rules, after, dice)
    scores = ", ".join(f"{each.name} {after[each.key]}" for each in missing_skills(rules, sheet))
    verb = "Rolled for" if any(made["dice"] for made in rolls) else "Gained"
    summary = f"{verb} the new {'skill' if len(rolls) == 1 else 'skills'}: {scores}"
    return Outcome(summary, after, rolls, detail={"formulas": _formulas(rules)})


def skill_values(rules: Ruleset, sheet: Sheet, skill: Skill) -> dict[str, int]:
    ability = sheet[skill.ability]
    return {"ability": ability, "ability.mod": rules.modifier(ability), "base": skill.base}


def _creation(how: str, rules: Ruleset, sheet: Sheet, rolls: list[Roll]) -> Outcome:
    scores = ", ".join(f"{ability.name} {sheet[ability.key]}" for ability in rules.abilities)
    detail = {"abilities": [each.key for each in rules.abilities], "formulas": _formulas(rules)}
    return Outcome(f"{how} with {scores}", sheet, rolls, detail=detail)


def _formulas(rules: Ruleset) -> dict[str, str]:
    """Kept beside the dice, which arranging reads again though the rules have changed since."""
    generation = rules.generation
    return {
        "skills": generation.skills,
        fields.HP: generation.hit_points,
        fields.GOLD: generation.gold,
    }


def _abilities(rules: Ruleset, sheet: Sheet, dice: Dice) -> list[Roll]:
    method = rules.generation.abilities
    if not isinstance(method, Pool):
        return [_set(rules, sheet, key, own, dice, {}) for key, own in rules.ability_dice.items()]
    pool = throw(f"{method.count}d{method.sides}", dice, "Ability pool")
    for ability, faces in zip(rules.abilities, method.faces, strict=True):
        sheet[ability.key] = method.base + sum(face in faces for face in pool["dice"])
    return [pool]


def _skills(rules: Ruleset, sheet: Sheet, dice: Dice) -> list[Roll]:
    formula = rules.generation.skills
    return [
        _set(rules, sheet, skill.key, formula, dice, skill_values(rules, sheet, skill))
        for skill in missing_skills(rules, sheet)
    ]


def _hit_points(rules: Ruleset, sheet: Sheet, dice: Dice) -> Roll:
    made = _set(rules, sheet, fields.HP, rules.generation.hit_points, dice)
    sheet[fields.HP] = max(sheet[fields.HP], rules.generation.least_hit_points)
    sheet[fields.MAX_HP] = sheet[fields.HP]
    return made


def _set(
    rules: Ruleset,
    sheet: Sheet,
    field: str,
    formula: str,
    dice: Dice,
    values: dict[str, int] | None = None,
) -> Roll:
    if values is None:
        values = rules.formula_values(sheet)
    made = throw(formula, dice, rules.field_name(field), field, values)
    sheet[field] = fields.clamped(field, made["total"])
    return made
