"""The cast that most tests share: a GM, an owner with a character, and a teammate."""

from functools import cached_property

from charforge.campaigns.inputs import JoinInput, NewCampaignInput
from charforge.campaigns.models import Seat
from charforge.campaigns.queries.rules import rules_of
from charforge.campaigns.services import invites, lifecycle
from charforge.characters.inputs import (
    AdjustInput,
    CheckInput,
    EndAdventureInput,
    NewCharacterInput,
    UndoInput,
)
from charforge.characters.models import Character, Entry
from charforge.characters.queries.numbers import load_sheet
from charforge.characters.services import adventures, by_hand, creation, play, rule_changes, undo
from tests.rolls.sheets import amended

TEN = [3, 3, 4]


def fresh(seat):
    """The seat and its campaign as they are now, as a new request would load them."""
    return Seat.objects.select_related("campaign").get(pk=seat.pk)


def entry(entry_id):
    return Entry.objects.get(public_id=entry_id)


def character(character_id):
    return Character.objects.get(public_id=character_id)


def sheet(character_id):
    return load_sheet(character(character_id))


class Table:
    def __init__(self, rules=None, **options):
        params = NewCampaignInput(**{"name": "Salt & Iron", **options})
        self.gm = lifecycle.create_campaign(params, rules=rules)
        self.id = self.gm.campaign.public_id
        self.invite = self.gm.campaign.invites.get().code
        self.rules = rules_of(self.gm.campaign)

    def join(self, name):
        return invites.join(self.invite, JoinInput(name=name))

    def roll(self, seat, name):
        """With real dice on the default rules: every score and hit points 10, and 100 gold."""
        known = self.gm.campaign.table_dice and self.rules.skills
        dice = TEN * (len(self.rules.targets) + 2) if known else None
        return creation.roll_character(seat, NewCharacterInput(name=name, dice=dice))

    def give(self, character_id, **amounts):
        for field, by in amounts.items():
            by_hand.adjust(self.gm, character_id, AdjustInput(field=field, by=by))

    def adjust(self, field, by, seat=None):
        return by_hand.adjust(seat or self.gm, self.ilse, AdjustInput(field=field, by=by))

    def check(self, target, face, **options):
        return play.check(self.owner, self.ilse, CheckInput(target=target, dice=[face], **options))

    def undo(self, entry_id, seat=None):
        return undo.undo(seat or self.gm, entry_id, UndoInput())

    def end_adventure(self, **options):
        return adventures.end_adventure(self.gm, EndAdventureInput(**options))

    def change_rules(self, **parts):
        revised = amended(self.rules, **parts)
        entry_id = rule_changes.change_rules(self.gm, revised)
        self.gm = fresh(self.gm)
        self.rules = rules_of(self.gm.campaign)
        return entry_id

    @cached_property
    def owner(self):
        return self.join("Mara")

    @cached_property
    def teammate(self):
        return self.join("Tomek")

    @cached_property
    def ilse(self):
        """The id of the owner's character."""
        return self.roll(self.owner, "Ilse")
