"""Rolling a new character."""

from rolls import fields
from rolls.dice import Dice, TableDice
from rolls.fields import Sheet
from rolls.outcome import Outcome, Roll, throw
from rolls.ruleset import Pool, Ruleset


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

    scores = ", ".join(f"{ability.name} {sheet[ability.key]}" for ability in rules.abilities)
    outcome = Outcome(f"Rolled with {scores}", sheet, rolls)
    outcome.detail["abilities"] = [ability.key for ability in rules.abilities]
    if isinstance(rules.generation.abilities, Pool):
        outcome.detail["pool"] = rules.generation.abilities.model_dump(mode="json")
    return outcome


def _abilities(rules: Ruleset, sheet: Sheet, dice: Dice) -> list[Roll]:
    method = rules.generation.abilities
    if not isinstance(method, Pool):
        return [
            _set(rules, sheet, ability.key, method.dice, dice, {}) for ability in rules.abilities
        ]
    pool = throw(f"{method.count}d{method.sides}", dice, "Ability pool")
    for ability, faces in zip(rules.abilities, method.faces, strict=True):
        sheet[ability.key] = method.base + sum(face in faces for face in pool["dice"])
    return [pool]


def _skills(rules: Ruleset, sheet: Sheet, dice: Dice) -> list[Roll]:
    rolls = []
    for skill in rules.skills_in_use:
        ability = sheet[skill.ability]
        values = {"ability": ability, "ability.mod": rules.modifier(ability)}
        rolls.append(_set(rules, sheet, skill.key, rules.generation.skills, dice, values))
    return rolls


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
    lowest, highest = fields.range_of(field)
    sheet[field] = min(max(made["total"], lowest), highest)
    return made
