"""One character under one ruleset, played with chosen dice and no database."""

import tomllib
from functools import cache
from pathlib import Path
from random import Random

from rolls import fields
from rolls.dice import ServerDice, TableDice
from rolls.mechanics import (
    adjustments,
    advancement,
    checks,
    conditions,
    damage,
    first_choices,
    levels,
    opposed,
    second_chances,
)
from rolls.mechanics.attempts import Attempt
from rolls.mechanics.generation import generate
from rolls.ruleset.reading import read_ruleset

RECIPES = Path(__file__).parents[3] / "docs" / "recipes"


@cache
def recipe(name):
    return read_ruleset(tomllib.loads((RECIPES / f"{name}.toml").read_text(encoding="utf-8")))


class Hero:
    """Each action must use exactly the dice that it is given."""

    def __init__(self, rules, *faces, **scores):
        dice = TableDice(faces)
        self.rules, self.last = (
            rules,
            generate(rules, ServerDice(Random(1)), dice if faces else None),
        )
        dice.require_all_used()
        self.sheet = self.last.after.copy()
        self.put(**scores)

    def put(self, **values):
        for name, value in values.items():
            self.sheet[self.rules.field_called(name) or name] = value
        return self

    def __getitem__(self, name):
        if name in self.rules.targets:
            return self.rules.score(self.sheet, name)
        return self.sheet[self.rules.field_called(name) or name]

    def marked(self, prefix):
        return set(fields.marked(self.sheet, prefix))

    @property
    def conditions(self):
        return self.marked(fields.CONDITION)

    @property
    def ticks(self):
        return self.marked(fields.TICK)

    @property
    def asked(self):
        return self.marked(fields.ASKED)

    def do(self, rule, *args, dice=()):
        table = TableDice(dice)
        self.last = rule(self.rules, self.sheet, table, *args)
        table.require_all_used()
        self.sheet = self.last.after
        return self.last

    def check(self, target, *dice, **how):
        return self.do(checks.check, Attempt(target, **how), dice=dice).rolls[0]

    def band(self, target, *dice, **how):
        return self.check(target, *dice, **how)["band"]

    def passes(self, target, *dice, **how):
        return self.check(target, *dice, **how)["success"]

    def attack(self, target, *dice, **how):
        return self.do(checks.attack, Attempt(target, **how), dice=dice).rolls[0]

    def oppose(self, target, score, *dice):
        """Whether it won against a foe with that score."""
        attempt = Attempt(target)
        foe = opposed.Side("a foe", fields.Sheet(), attempt, score)

        def rule(rules, sheet, table):
            return opposed.oppose(rules, table, opposed.Side("Hero", sheet, attempt), foe)[0]

        return self.do(rule, dice=dice).rolls[0]["success"]

    @property
    def failure(self):
        return second_chances.Failure(self.last.rolls[0], self.last.detail, is_first=True)

    @property
    def offers(self):
        found = second_chances.offers(self.rules, self.sheet, self.failure)
        return {offer.way: offer.price for offer in found}

    def push(self, *dice):
        return self.do(second_chances.push, self.failure, dice=dice).rolls[0]

    def spend(self):
        return self.do(second_chances.spend, self.failure, None)

    def hurt(self, blow, *dice, worn=None):
        return self.do(damage.take_damage, blow, worn, dice=dice)

    def deal(self, item, *dice, instead=None):
        formula, table = self.rules.items_by_key[item].damage, TableDice(dice)
        dealt = damage.roll_damage(self.rules, self.sheet, table, item, formula, 0, instead)
        table.require_all_used()
        return dealt.rolls[0]["total"]

    def adjust(self, name, by):
        return self.do(adjustments.adjust, name, by)

    def rest(self, key, *dice):
        return self.do(conditions.rest, key, dice=dice)

    def choose(self, table, row, *dice):
        return self.do(first_choices.choose_row, table, row, dice=dice)

    def spread(self, points):
        self.sheet = first_choices.spend_points(self.rules, self.sheet, points, False).after

    def level(self, *dice):
        return self.do(levels.gain_level, dice=dice)

    def improve(self, key, *dice):
        self.sheet[fields.due(key)] = 1
        self.do(advancement.improve, key, dice=dice)
        return self[key]


def three_dice(total):
    """Faces of 3d6."""
    return [(total + extra) // 3 for extra in range(3)]
