"""A ruleset that could loop, stall or overflow is refused at its place. Any other never crashes."""

import copy
import re
from random import Random

import pytest

from rolls import fields
from rolls.dice import ServerDice
from rolls.errors import BadInput, DomainError
from rolls.mechanics import (
    adjustments,
    advancement,
    checks,
    conditions,
    damage,
    first_choices,
    generation,
    levels,
    opposed,
    powers,
    second_chances,
    tables,
    values,
)
from rolls.mechanics.attempts import Attempt
from rolls.notation import NotationError
from rolls.phrases import require_wording
from rolls.ruleset.reading import read_ruleset
from tests.rolls.sink import DOCUMENT


def changed(edits):
    document = copy.deepcopy(DOCUMENT)
    for path, value in edits.items():
        *steps, last = (int(x) if x.isdigit() else x for x in path.split("."))
        holder = document
        for step in steps:
            holder = holder[step]
        holder[last] = value
    return document


def rolling(key, *effects):
    return {"key": key, "name": key, "rows": [{"name": "Row", "effects": list(effects)}]}


DOUBLING = [
    {"key": f"v{n}", "name": "V", "formula": f"max(@v{n - 1}, @v{n - 2})" if n > 1 else "1"}
    for n in range(30)
]
DEEP = [rolling(f"t{n}", f"roll t{n + 1}") for n in range(13)] + [rolling("t13")]
WIDE = [rolling("a", *["roll b"] * 20), rolling("b", *["start out"] * 20)]
VARIED = [rolling(f"t{n}", *(f"set hp to {n * 30 + x}" for x in range(30))) for n in range(34)]
AT_CREATION = [rolling(f"t{n}", *["start out"] * 30) | {"at_creation": "roll"} for n in range(10)]


@pytest.mark.parametrize(
    ("edits", "place", "why"),
    [
        ({"triggers.0.effects": ["raise hp by 1"]}, "triggers.0.effects.0", "for ever"),
        ({"abilities.0.overflow": "hp"}, r"(abilities|tracks).0.overflow", "for ever"),
        ({"triggers.3.effects": ["improve climb"]}, "triggers.*", "for ever"),
        ({"tables.1.rows.0.effects": ["roll loot"]}, "tables.1.rows.0.effects.0", "for ever"),
        ({"tables": DEEP}, r"tables.\d.rows.0.effects.0", "too much"),
        ({"tables": WIDE}, "tables.0.rows.0.effects.0", "too much"),
        ({"tables": AT_CREATION}, "tables.0", "too much"),
        ({"tables": VARIED}, r"tables.3\d.rows.0.effects.\d+", "different formulas"),
        ({"derived": DOUBLING}, r"derived.\d.formula", "derived values to work out"),
        ({"derived.0.formula": "@might"}, "derived.0.formula", "do not have here"),
        ({"slots": "@might"}, "slots", "can be dice"),
        ({"slots": "@xp * 2"}, "slots", "too large"),
        ({"slots": "10 / @str"}, "slots", "divide by zero"),
        ({"powers.0.cost": "min(" + "@xp, " * 25 + "1)"}, "powers.0.cost", "too large a roll"),
        ({"items.2.damage": "200d6 + @might"}, "items.2.damage", "too large a roll"),
        ({"push.effects": ["lower hp by 50d6 + @might"]}, "push.effects.0", "50 dice at most"),
        ({"opposed.dice": "d10 * 99999000"}, "opposed.add", "too large"),
        ({"tracks.0.start": "@luck"}, "tracks.0.start", "made later"),
        ({"skills.3.start": "@hp"}, "skills.3.start", "made later"),
        (
            {
                "derived": [{"key": "might", "name": "M", "formula": "@nerve"}],
                "tracks.1.maximum": "@might",
            },
            "tracks.1.maximum",
            "made later",
        ),
        ({"tables.1.dice": "d4"}, "tables.1.dice", "4 results"),
        ({"tables.1.dice": "60d100"}, "tables.1.dice", "simpler dice"),
        ({"checks.difficulties.0.dice": "d20"}, "checks.advantage", "d100"),
        (
            {
                "checks.advantage": None,
                "checks.difficulties.0.dice": "d1000",
                "checks.bands.0.when": " or ".join(["@roll = 1"] * 9),
            },
            "checks.bands",
            "too slow",
        ),
        ({"checks.bands.0.when": "@wit = 1"}, "checks.bands.0.when", "unknown name"),
        ({"levels.1.xp": 100}, "levels.1.xp", "more than the last"),
        ({"rests.0.effects": ["give sword"]}, "rests.0.effects.0", "no item or power"),
        ({"prompts.0.target": "all"}, "prompts.0.target", "nothing that these rules roll"),
    ],
)
def test_refused_with_its_place(edits, place, why):
    with pytest.raises(BadInput, match=why) as refusal:
        read_ruleset(changed(edits))
    assert re.fullmatch(place, refusal.value.field)


NAMES = "str str.max wit.mod climb latin might level hp hp.max nerve nerve.max luck xp stress out"
NUMBERS = "hp max_hp nerve max_nerve luck stress xp str max_str wit climb latin lore"
SUMS = """slots derived.0.formula skills.3.start tracks.0.start tracks.1.maximum tracks.2.maximum
    improvement.bonus generation.row_points checks.difficulties.1.against checks.difficulties.1.add
    opposed.add damage.armor items.2.damage powers.0.cost tables.1.dice"""
EFFECTS = """triggers.0.effects triggers.1.effects triggers.2.effects triggers.3.effects
    push.effects prompts.0.on_success rests.0.effects levels.0.effects powers.0.effects
    tracks.2.when_rolled tables.0.rows.0.effects tables.1.rows.1.effects checks.bands.2.effects
    checks.bands.3.effects"""
SWITCHES = {
    "checks.roll": "high",
    "checks.advantage.method": "rolls",
    "opposed.dice": "2d10",
    "attacks.method": "armor",
    "improvement.automatic": True,
    "generation.skill_score": "@own * 9 + @ability",
    "generation.abilities.dice": "d1000 - 99",
    "tables.0.at_creation": "roll",
    "tracks.1.overflow": "wit",
    "tracks.2.least": -5,
    "tracks.3.least": 7,
    "skills.0.retired": True,
}


def some_formula(random):
    name, other = (f"@{random.choice(NAMES.split())}" for _each in "ab")
    return random.choice(
        [name, f"-{name}", f"{name} - {other}", f"{name} * 999", f"d6 + {name}", "999999999"]
    )


def some_effect(random):
    key, amount = random.choice(NUMBERS.split()), some_formula(random)
    moves = [f"raise {key} by {amount}", f"lower {key} by {amount}", f"set {key} to {amount}"]
    others = ["roll loot", "roll trade", "ask hold-on", "start out", "improve latin", "tick climb"]
    return random.choice([*moves, *moves, f"give torch x {amount}", *others])


def some_rules(random):
    """The sink, with each of some random edits that is accepted."""
    edits = {path: value for path, value in SWITCHES.items() if random.random() < 0.3}
    rules = read_ruleset(changed(edits))
    for _try in range(12):
        edit = {random.choice(EFFECTS.split()): [some_effect(random), some_effect(random)]}
        if random.random() < 0.4:
            edit = {random.choice(SUMS.split()): some_formula(random)}
        try:
            rules = read_ruleset(changed(edits | edit))
        except BadInput:
            continue
        edits |= edit
    return rules


def some_action(rules, sheet, dice, random):
    key = random.choice(list(rules.rollable))
    attempt = Attempt(key, modifier=random.choice([-99, 0, 99]), advantage=random.randint(-1, 1))

    def second_chance(way, *more):
        made = checks.check(rules, sheet, dice, attempt)
        failure = second_chances.Failure(made.rolls[0], made.detail, True)
        second_chances.offers(rules, made.after, failure)
        return way(rules, made.after, dice, failure, *more)

    side = opposed.Side("", sheet, attempt)
    rule, *args = random.choice(
        [
            (checks.check, attempt),
            (checks.check, Attempt("nerve", loss="1/d100")),
            (checks.attack, Attempt("brawl")),
            (lambda *_usual: second_chance(second_chances.push),),
            (lambda *_usual: second_chance(second_chances.spend, None),),
            (lambda *_usual: opposed.oppose(rules, dice, side, side._replace(score=999))[0],),
            (damage.take_damage, random.choice([1, 99_999]), ["d4"]),
            (damage.roll_damage, "Club", rules.items[2].damage),
            (adjustments.adjust, random.choice(NUMBERS.split()), random.choice([-7, 900, 10**9])),
            (adjustments.close_adventure, (), {"xp": 300, "luck": 5}),
            (conditions.rest, "night"),
            (powers.use_power, "ward"),
            (tables.roll_table, random.choice(["trade", "loot"])),
            (levels.gain_level,),
            (advancement.improve,),
        ]
    )
    return rule(rules, sheet, dice, *args)


@pytest.mark.parametrize("seed", range(10))
def test_rules_that_are_accepted_never_crash_or_leave_a_number_out_of_range(seed):
    random = Random(seed)
    rules, dice = some_rules(random), ServerDice(random)
    generation.complete(rules, fields.Sheet(str=-99, wit=999, xp=10**9), dice)
    sheet = generation.generate(rules, dice).after
    if first_choices.tables_to_choose(rules, sheet):
        sheet = first_choices.choose_row(rules, sheet, dice, "trade", None).after
    for _step in range(60):
        try:
            outcome = some_action(rules, sheet, dice, random)
        except NotationError:
            raise
        except DomainError:
            continue
        require_wording(outcome.note.wording)
        sheet = outcome.after or sheet
        values.slots_of(rules, sheet, 0)
        assert all(rules.range_of(x).clamp(value) == value for x, value in sheet.items())
        assert all(sheet[x.field] <= sheet[x.max_field] for x in rules.tracks if x.max_field)
