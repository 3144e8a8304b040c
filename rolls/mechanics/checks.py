"""Checks, saves, attacks and spells."""

from dataclasses import asdict, dataclass

from rolls import fields
from rolls.dice import Dice
from rolls.errors import BadInput, Refused
from rolls.fields import Sheet
from rolls.mechanics import chances
from rolls.mechanics.ticks import earn_tick
from rolls.messages import counted, signed
from rolls.outcome import Outcome, Roll, throw
from rolls.ruleset import Difficulty, Ruleset, Skill, Target, Ties, kind_of
from rolls.ruleset.formulas import with_bonus
from rolls.text import is_same_name

SECRET = "a secret roll earns none"


@dataclass(frozen=True)
class Attempt:
    """All that it takes to make a roll, kept in the log so that fate can make it again."""

    target: str
    modifier: int = 0
    difficulty: Difficulty = "normal"
    armor_class: int | None = None
    spell: str = ""
    level: int = 0


def check(
    rules: Ruleset, sheet: Sheet, dice: Dice, attempt: Attempt, secret: bool = False
) -> Outcome:
    require_plain_check(rules, attempt.target)
    return _rewarded(rules, resolve(rules, sheet, dice, attempt), secret)


def roll_kind(rules: Ruleset, key: str) -> str | None:
    """How the target is rolled under these rules, if it is at all."""
    if key not in rules.targets:
        return None
    kind = kind_of(rules.targets[key])
    return kind if kind in ("attack", "spell") else "check"


def require_plain_check(rules: Ruleset, key: str) -> Target:
    target = rules.target(key)
    if kind_of(target) == "attack":
        raise Refused(f"{target.name} takes no plain check: make an attack with it.")
    if kind_of(target) == "spell":
        raise Refused(f"{target.name} takes no plain check: cast a spell with it.")
    return target


def attack(
    rules: Ruleset, sheet: Sheet, dice: Dice, attempt: Attempt, secret: bool = False
) -> Outcome:
    target = rules.target(attempt.target)
    if kind_of(target) != "attack":
        raise Refused(f"{target.name} is not an attack skill.")
    if attempt.difficulty != "normal":
        message = "An attack has no difficulty. Give it a modifier, or a higher armour class."
        raise BadInput(message, "difficulty")
    return _rewarded(rules, resolve(rules, sheet, dice, attempt), secret)


def cast(
    rules: Ruleset, sheet: Sheet, dice: Dice, attempt: Attempt, secret: bool = False
) -> Outcome:
    target = rules.target(attempt.target)
    if kind_of(target) != "spell":
        raise Refused(f"{target.name} is not a spell skill.")
    if all_spells_barred(rules, sheet):
        failures = counted(sheet[fields.SPELL_FAILURES], "failure")
        raise Refused(f"After {failures}, all spells are barred until a new day.")
    if any(is_same_name(attempt.spell, barred) for barred in fields.barred_spells(sheet)):
        raise Refused(f"{attempt.spell} failed today, so it is barred until a new day.")
    outcome = _rewarded(rules, resolve(rules, sheet, dice, attempt), secret)
    # A bar shows on the sheet, which would give a secret roll away.
    if not outcome.rolls[0]["success"] and not secret:
        outcome.after[fields.bar(attempt.spell)] = 1
        outcome.after[fields.SPELL_FAILURES] += 1
        barred = "All spells are" if all_spells_barred(rules, outcome.after) else "That spell is"
        outcome.note = f"{barred} barred until a new day."
    return outcome


def mark_hit(rules: Ruleset, sheet: Sheet, key: str, total: int, no_tick: str | None) -> Outcome:
    summary = f"{rules.target(key).name}: the attack of {total} was marked as a hit"
    outcome = Outcome(summary, sheet.copy(), target=key)
    earn_tick(rules, outcome, no_tick)
    return outcome


def new_day(sheet: Sheet) -> Outcome:
    after = sheet.copy()
    after[fields.SPELL_FAILURES] = 0
    for spell in fields.barred_spells(sheet):
        after[fields.BAR + spell] = 0
    return Outcome("A new day lifted the bars on spells", after)


def all_spells_barred(rules: Ruleset, sheet: Sheet) -> bool:
    return sheet[fields.SPELL_FAILURES] >= rules.spells.failures_per_day


def attack_bonus(rules: Ruleset, sheet: Sheet, skill: Skill) -> int:
    return sum(rules.modifier(rules.score(sheet, key)) for key in (skill.key, skill.ability))


def needs(against: int | str, ties: Ties) -> str:
    return f"{against} or less" if ties == "succeed" else f"under {against}"


def resolve(rules: Ruleset, sheet: Sheet, dice: Dice, attempt: Attempt) -> Outcome:
    """Roll the attempt and describe it, leaving the sheet as it was."""
    target = rules.target(attempt.target)
    if isinstance(target, Skill) and target.kind == "attack":
        made, result = _roll_to_hit(rules, sheet, dice, target, attempt)
    else:
        made, result = _roll_under(rules, sheet, dice, target, attempt)
    subject = f"{attempt.spell}, level {attempt.level}" if attempt.spell else target.name
    if conditions := describe_conditions(attempt.difficulty, attempt.modifier):
        subject += f" ({conditions})"
    detail = {"attempt": asdict(attempt), "rolled_as": roll_kind(rules, target.key)}
    return Outcome(f"{subject} {result}", sheet.copy(), [made], target.key, detail=detail)


def describe_conditions(difficulty: Difficulty, modifier: int) -> str:
    conditions = [
        difficulty if difficulty != "normal" else "",
        signed(modifier) if modifier else "",
    ]
    return ", ".join(filter(None, conditions))


def _roll_under(
    rules: Ruleset, sheet: Sheet, dice: Dice, target: Target, attempt: Attempt
) -> tuple[Roll, str]:
    score = rules.score(sheet, target.key) + attempt.modifier - attempt.level
    rule = chances.check_for(rules, attempt.difficulty)
    against, chance = chances.prospect(rules, score, attempt.difficulty)
    made = throw(rule.dice, dice, target.name, target.key)
    made["against"] = against
    made["success"] = made["total"] <= chances.highest_success(against, rules.checks.ties)
    made["chance"] = chance
    verdict = "succeeded" if made["success"] else "failed"
    return made, f"{verdict}: rolled {made['total']}, needing {needs(against, rules.checks.ties)}"


def _roll_to_hit(
    rules: Ruleset, sheet: Sheet, dice: Dice, skill: Skill, attempt: Attempt
) -> tuple[Roll, str]:
    bonus = attack_bonus(rules, sheet, skill) + attempt.modifier
    made = throw(with_bonus(rules.attacks.dice), dice, skill.name, skill.key, {"bonus": bonus})
    if attempt.armor_class is None:
        return made, f"rolled {made['total']} to hit"
    made["against"] = attempt.armor_class
    made["success"] = made["total"] >= chances.lowest_hit(rules, attempt.armor_class)
    made["chance"] = chances.attack_chance(rules, bonus, attempt.armor_class)
    verdict = "hit" if made["success"] else "missed"
    return made, f"{verdict}: rolled {made['total']} against armour class {attempt.armor_class}"


def _rewarded(rules: Ruleset, outcome: Outcome, secret: bool) -> Outcome:
    success = outcome.rolls[0]["success"]
    if success:
        earn_tick(rules, outcome, SECRET if secret else None)
    elif success is None and not secret:
        outcome.note = "No armour class was given, so it earns a tick only if a GM marks it a hit."
    return outcome
