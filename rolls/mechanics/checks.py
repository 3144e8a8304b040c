"""Checks, saves, attacks and spells."""

from dataclasses import asdict, dataclass

from rolls import fields
from rolls.dice import Dice
from rolls.errors import BadInput, Refused
from rolls.fields import Sheet
from rolls.i18n import _, ngettext
from rolls.mechanics import chances
from rolls.mechanics.ticks import earn_tick
from rolls.messages import signed
from rolls.outcome import Outcome, Roll, throw
from rolls.phrases import Phrase
from rolls.ruleset import Difficulty, Ruleset, Skill, Target, Ties, kind_of
from rolls.ruleset.formulas import with_bonus
from rolls.text import is_same_name

SECRET = Phrase("tick.secret", "No tick: a secret roll earns none.")
SPELL = Phrase("check.spell", "{spell}, level {level:d}")
_UNDER_CONDITIONS = Phrase("check.conditions", "{name} ({conditions})")
_DIFFICULTIES = {
    "hard": Phrase("check.hard", "hard"),
    "extreme": Phrase("check.extreme", "extreme"),
}
# By whether it succeeded, and what a tie does.
_VERDICTS = {
    (True, "fail"): Phrase(
        "check.succeeded", "{name} succeeded: rolled {total:d}, needing under {against:d}"
    ),
    (False, "fail"): Phrase(
        "check.failed", "{name} failed: rolled {total:d}, needing under {against:d}"
    ),
    (True, "succeed"): Phrase(
        "check.succeeded_or_tied", "{name} succeeded: rolled {total:d}, needing {against:d} or less"
    ),
    (False, "succeed"): Phrase(
        "check.failed_to_tie", "{name} failed: rolled {total:d}, needing {against:d} or less"
    ),
}
_HIT = Phrase("attack.hit", "{name} hit: rolled {total:d} against armour class {against:d}")
_MISSED = Phrase(
    "attack.missed", "{name} missed: rolled {total:d} against armour class {against:d}"
)
_TO_HIT = Phrase("attack.undecided", "{name} rolled {total:d} to hit")
_NO_ARMOR = Phrase(
    "attack.no_armor_class",
    "No armour class was given, so it earns a tick only if a GM marks it a hit.",
)
_MARKED = Phrase("attack.marked", "{name}: the attack of {total:d} was marked as a hit")
_BARRED = Phrase("spell.barred", "That spell is barred until a new day.")
_ALL_BARRED = Phrase("spell.all_barred", "All spells are barred until a new day.")
_LIFTED = Phrase("spell.lifted", "A new day lifted the bars on spells")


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
        raise Refused(_("{name} takes no plain check: make an attack with it.", name=target.name))
    if kind_of(target) == "spell":
        raise Refused(_("{name} takes no plain check: cast a spell with it.", name=target.name))
    return target


def attack(
    rules: Ruleset, sheet: Sheet, dice: Dice, attempt: Attempt, secret: bool = False
) -> Outcome:
    target = rules.target(attempt.target)
    if kind_of(target) != "attack":
        raise Refused(_("{name} is not an attack skill.", name=target.name))
    if attempt.difficulty != "normal":
        message = _("An attack has no difficulty. Give it a modifier, or a higher armour class.")
        raise BadInput(message, "difficulty")
    return _rewarded(rules, resolve(rules, sheet, dice, attempt), secret)


def cast(
    rules: Ruleset, sheet: Sheet, dice: Dice, attempt: Attempt, secret: bool = False
) -> Outcome:
    target = rules.target(attempt.target)
    if kind_of(target) != "spell":
        raise Refused(_("{name} is not a spell skill.", name=target.name))
    if all_spells_barred(rules, sheet):
        raise Refused(
            ngettext(
                "After {count:,} failure, all spells are barred until a new day.",
                "After {count:,} failures, all spells are barred until a new day.",
                sheet[fields.SPELL_FAILURES],
            )
        )
    if any(is_same_name(attempt.spell, barred) for barred in fields.barred_spells(sheet)):
        raise Refused(
            _("{spell} failed today, so it is barred until a new day.", spell=attempt.spell)
        )
    outcome = _rewarded(rules, resolve(rules, sheet, dice, attempt), secret)
    # A bar shows on the sheet, which would give a secret roll away.
    if not outcome.rolls[0]["success"] and not secret:
        outcome.after[fields.bar(attempt.spell)] = 1
        outcome.after[fields.SPELL_FAILURES] += 1
        outcome.note = _ALL_BARRED() if all_spells_barred(rules, outcome.after) else _BARRED()
    return outcome


def mark_hit(rules: Ruleset, sheet: Sheet, key: str, total: int, no_tick: Phrase | None) -> Outcome:
    summary = _MARKED(name=rules.target(key).name, total=total)
    outcome = Outcome(summary, sheet.copy(), target=key)
    earn_tick(rules, outcome, no_tick)
    return outcome


def new_day(sheet: Sheet) -> Outcome:
    after = sheet.copy()
    after[fields.SPELL_FAILURES] = 0
    for spell in fields.barred_spells(sheet):
        after[fields.BAR + spell] = 0
    return Outcome(_LIFTED(), after)


def all_spells_barred(rules: Ruleset, sheet: Sheet) -> bool:
    return sheet[fields.SPELL_FAILURES] >= rules.spells.failures_per_day


def attack_bonus(rules: Ruleset, sheet: Sheet, skill: Skill) -> int:
    return sum(rules.modifier(rules.score(sheet, key)) for key in (skill.key, skill.ability))


def needs(against: int | str, ties: Ties) -> str:
    if ties == "succeed":
        return _("{against} or less", against=against)
    return _("under {against}", against=against)


def resolve(rules: Ruleset, sheet: Sheet, dice: Dice, attempt: Attempt) -> Outcome:
    """Roll the attempt and describe it, leaving the sheet as it was."""
    target = rules.target(attempt.target)
    subject = SPELL(spell=attempt.spell, level=attempt.level) if attempt.spell else target.name
    name = with_conditions(subject, attempt)
    if isinstance(target, Skill) and target.kind == "attack":
        made = _roll_to_hit(rules, sheet, dice, target, attempt)
        verdict = _HIT if made["success"] else _MISSED
    else:
        made = _roll_under(rules, sheet, dice, target, attempt)
        verdict = _VERDICTS[bool(made["success"]), rules.checks.ties]
    if made["against"] is None:
        summary = _TO_HIT(name=name, total=made["total"])
    else:
        summary = verdict(name=name, total=made["total"], against=made["against"])
    detail = {"attempt": asdict(attempt), "rolled_as": roll_kind(rules, target.key)}
    return Outcome(summary, sheet.copy(), [made], target.key, detail=detail)


def conditions_of(attempt: Attempt) -> list[str]:
    conditions = [
        _DIFFICULTIES[attempt.difficulty]() if attempt.difficulty != "normal" else "",
        signed(attempt.modifier) if attempt.modifier else "",
    ]
    return list(filter(None, conditions))


def with_conditions(name: str, attempt: Attempt) -> str:
    conditions = conditions_of(attempt)
    return _UNDER_CONDITIONS(name=name, conditions=conditions) if conditions else name


def _roll_under(rules: Ruleset, sheet: Sheet, dice: Dice, target: Target, attempt: Attempt) -> Roll:
    score = rules.score(sheet, target.key) + attempt.modifier - attempt.level
    rule = chances.check_for(rules, attempt.difficulty)
    against, chance = chances.prospect(rules, score, attempt.difficulty)
    made = throw(rule.dice, dice, target.name, target.key)
    made["against"] = against
    made["success"] = made["total"] <= chances.highest_success(against, rules.checks.ties)
    made["chance"] = chance
    return made


def _roll_to_hit(rules: Ruleset, sheet: Sheet, dice: Dice, skill: Skill, attempt: Attempt) -> Roll:
    bonus = attack_bonus(rules, sheet, skill) + attempt.modifier
    made = throw(with_bonus(rules.attacks.dice), dice, skill.name, skill.key, {"bonus": bonus})
    if attempt.armor_class is None:
        return made
    made["against"] = attempt.armor_class
    made["success"] = made["total"] >= chances.lowest_hit(rules, attempt.armor_class)
    made["chance"] = chances.attack_chance(rules, bonus, attempt.armor_class)
    return made


def _rewarded(rules: Ruleset, outcome: Outcome, secret: bool) -> Outcome:
    success = outcome.rolls[0]["success"]
    if success:
        earn_tick(rules, outcome, SECRET if secret else None)
    elif success is None and not secret:
        outcome.note = _NO_ARMOR()
    return outcome
