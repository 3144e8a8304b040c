"""A table for any game, and random actions of every kind at it, undo included."""

from collections import Counter
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import get_type_hints

from charforge.characters import inputs
from charforge.characters.models import Character, Entry
from charforge.characters.queries import pending, replay
from charforge.characters.queries.numbers import load_sheets
from charforge.characters.queries.progress import progress_of
from charforge.characters.queries.recap import recap
from charforge.characters.queries.review import review_adventure
from charforge.characters.queries.sheets import sheet_data
from charforge.characters.services import (
    adventures,
    by_hand,
    calls,
    context,
    creation,
    first_choices,
    fortunes,
    gear,
    growth,
    own_skills,
    play,
    second_chances,
)
from rolls.errors import DomainError
from rolls.mechanics.attempts import roll_kind
from tests.cast import TEN, Table, character, entry, fresh, sheet


class Sink(Table):
    def act(self, service, who="", seat=None, **params):
        """For Ilse unless it says otherwise, or with None for no character. By the GM, likewise."""
        read = get_type_hints(service)["params"](**params)
        subject = [] if who is None else [who or self.ilse]
        return service(fresh(seat or self.gm), *subject, read)

    def newcomer(self, seat=None):
        """Both abilities are 50, and no choice is made yet."""
        params = inputs.NewCharacterInput(name="Bran" if seat is None else "Ilse", dice=TEN * 2)
        return creation.roll_character(seat or self.teammate, params)

    def item(self, name):
        return character(self.ilse).items.get(name=name).public_id

    @cached_property
    def ilse(self):
        """A porter with a club and 12 hit points, who spent no points."""
        made = self.newcomer(self.owner)
        self.act(first_choices.choose_row, made, table="trade", row="porter")
        self.act(first_choices.spend_points, made, finish=True)
        return made


class Game:
    def __init__(self, rules, random):
        self.table = table = Sink(rules, table_dice=True)
        self.rules, self.random = rules, random
        self.seats = {
            creation.roll_character(seat, inputs.NewCharacterInput()): seat
            for seat in (table.owner, table.teammate)
        }
        for each in self.seats:
            self.get_ready(each)
        self.end_adventure()

    def get_ready(self, who):
        with suppress(DomainError):
            first_choices.choose_for_me(self.table.gm, who)

    def end_adventure(self):
        review_adventure(fresh(self.table.gm))
        awards = {key: 2500 if key in ("xp", "gold") else 2 for key in self.rules.awards}
        recap(fresh(self.table.gm), int(self.table.end_adventure(awards=awards)))

    def actions(self, who):
        """Those that these rules have, each a service and its params."""
        rules, pick = self.rules, self.random.choice
        checked = [key for key in rules.rollable if roll_kind(rules, key) == "check"]
        target, foe = pick(checked), next(each for each in self.seats if each != who)
        advantage = pick([-1, 0, 1]) if rules.checks_for(target).advantage else 0
        numbers = [*rules.track_fields, *(each.key for each in rules.abilities), target]
        yield play.check, {"target": target, "advantage": advantage}
        yield play.check, {"target": target, "secret": True}
        yield by_hand.adjust, {"field": pick(numbers), "by": pick([-30, -3, 4])}
        yield fortunes.take_damage, {"amount": pick([1, 5, 30]), "before_armor": pick([0, 1]) > 0}
        yield fortunes.set_condition, {"condition": pick([*rules.conditions_by_key, "Wet"])}
        yield gear.add_item, {"name": pick([*rules.items_by_key, "Rope"])}
        yield own_skills.add_own_skill, {"name": pick("XY"), "ability": rules.abilities[0].key}
        yield growth.improve, {}
        if rules.has_levels:
            yield growth.gain_level, {}
        if rules.opposed:
            yield play.oppose, {"target": target, "foe": foe}
        if losing := [each.key for each in rules.tracks if each.takes_loss]:
            yield play.check, {"target": pick(losing), "loss": "1/d10"}
        if rules.rests:
            yield fortunes.rest, {"rest": pick(rules.rests).key}
        if rules.powers:
            held = [key for key in rules.powers_by_key if sheet(who)[f"power:{key}"]]
            service = fortunes.use_power if held else fortunes.set_power
            yield service, {"power": pick(held or list(rules.powers_by_key))}
        if rules.tables:
            yield fortunes.roll_table, {"table": pick(rules.tables).key, "character": who}

    def step(self):
        table, random = self.table, self.random
        who = random.choice(list(self.seats))
        seat, before = random.choice([table.gm, table.gm, self.seats[who]]), self.state(who)
        service, params = random.choice(list(self.actions(who)))
        waiting = pending.second_chances(table.gm, character(who), sheet(who))
        # What is offered must be accepted.
        if waiting:
            way = random.choice(waiting.offers).way
            service, params = getattr(second_chances, "spend_fate" if way == "fate" else way), {}
        elif before["prompts"] and random.random() < 0.5:
            service, params = play.check, {"target": before["prompts"][0]["target"]}
        try:
            made = table.act(service, None if "table" in params else who, seat, **params)
        except DomainError:
            assert not waiting
            return
        if random.random() < 0.3 and entry(made).kind != "new-skill":
            table.undo(made)
            assert self.state(who) == before, entry(made).summary
        elif random.random() < 0.3:
            with suppress(DomainError):
                self.interrupt(who, params.get("target", self.rules.abilities[0].key))

    def interrupt(self, who, target):
        table = self.table
        match self.random.randrange(6):
            case 0:
                self.end_adventure()
            case 1:
                table.act(adventures.new_day, None)
                table.act(calls.call_for_check, None, target=target, roll_now=True)
            case _:
                earlier = character(who).entries.exclude(kind="creation")
                table.undo(self.random.choice(earlier).public_id)
                self.get_ready(who)

    def state(self, who):
        return sheet_data(self.table.gm, character(who))

    def verify(self):
        party = list(Character.objects.filter(campaign=self.table.gm.campaign))
        for each, numbers in zip(party, load_sheets(party).values(), strict=True):
            assert list(replay.discrepancies(each)) == []
            assert all(self.rules.range_of(x).clamp(now) == now for x, now in numbers.items())
            capped = [track for track in self.rules.tracks if track.max_field]
            assert all(numbers[x.field] <= numbers[x.max_field] for x in capped)
            assert all(x["now"] == numbers[x["key"]] for x in progress_of(each)["scores"])


def played(rules, steps, monkeypatch, seed=1):
    """How many entries were made of each kind, beside the kind that each undid."""
    monkeypatch.setattr(context.SERVER_DICE, "_generator", Random(seed))
    game = Game(rules, Random(seed))
    for _step in range(steps):
        game.step()
    game.verify()
    return Counter(Entry.objects.values_list("kind", "undoes__kind"))
