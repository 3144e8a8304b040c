"""Playing the demo campaign, through the same services and dice as a real table."""

import random
from contextlib import suppress

from django.db import transaction

from charforge.campaigns.inputs import NewCampaignInput
from charforge.campaigns.models import Seat
from charforge.campaigns.queries.rules import rules_of
from charforge.campaigns.services import lifecycle
from charforge.characters import inputs
from charforge.characters.models import Entry
from charforge.characters.services import adventures, by_hand, calls, gear, growth, play
from charforge.management.demo import story
from charforge.management.demo.party import Player, gather_party, prepare_npc
from rolls.errors import Refused
from rolls.mechanics import advancement


@transaction.atomic
def play_demo() -> Seat:
    """Returns the GM's seat."""
    gm = lifecycle.create_campaign(NewCampaignInput(name=story.CAMPAIGN, gm_name=story.GM))
    party = gather_party(gm)
    prepare_npc(gm)
    for tale in story.FINISHED:
        _adventure(gm, party, tale)
        adventures.end_adventure(gm, _ending(tale))
        # The last downtime is left to some of them, so that a visitor has rolls to make.
        for player in party[3:] if tale is story.FINISHED[-1] else party:
            _downtime(player)
        _rest(gm, party)
    _adventure(gm, party, story.IN_PLAY)
    return gm


def _ending(tale: story.Tale) -> inputs.EndAdventureInput:
    return inputs.EndAdventureInput(title=tale.title, xp=tale.xp, gold=tale.gold, weeks=tale.weeks)


def _adventure(gm: Seat, party: list[Player], tale: story.Tale) -> None:
    payer, victim, finder = random.sample(party, 3)
    payer.adjust("gold", -min(payer.sheet()["gold"], 15), tale.expense)
    for player in party:
        for target in (*random.sample(player.hero.talents, 2), random.choice(tale.trials)):
            play.check(player.seat, player.id, inputs.CheckInput(target=target))
    _reward_cleverness(gm, party[0])
    calls.call_for_check(gm, inputs.PartyCheckInput(target=tale.peril, roll_now=True))
    for player in party:
        _fight(player, tale)
    victim.adjust("hp", -(victim.sheet()["hp"] // 2), tale.wound)
    gear.add_item(finder.seat, finder.id, inputs.AddItemInput(name=tale.loot))


def _reward_cleverness(gm: Seat, player: Player) -> None:
    tick = inputs.TickInput(target="solve-riddle", reason="Worked it out without a roll")
    # A score that is too high to rise takes no tick.
    with suppress(Refused):
        by_hand.tick(gm, player.id, tick)


def _fight(player: Player, tale: story.Tale) -> None:
    seat, hero = player.seat, player.hero
    for spell in hero.spells:
        play.cast(seat, player.id, inputs.CastInput(target=hero.magic, spell=spell, level=1))
    attack = inputs.AttackInput(target=hero.attack, armor_class=tale.foe_armor_class)
    if Entry.objects.get(public_id=play.attack(seat, player.id, attack)).rolls[0]["success"]:
        weapon = player.character().items.get(name=hero.weapon)
        gear.roll_damage(seat, player.id, weapon.public_id, inputs.DamageInput())


def _downtime(player: Player) -> None:
    """The dice decide what is due, earned and affordable, so each of these may be refused."""
    seat, rules, sheet = player.seat, rules_of(player.seat.campaign), player.sheet()
    weakest = min(player.hero.talents, key=sheet.__getitem__)
    with suppress(Refused):
        growth.improve(seat, player.id, inputs.ImproveInput())
    if advancement.advances_left(rules, sheet):
        ability = next(skill.ability for skill in rules.skills if skill.key == weakest)
        with suppress(Refused):
            growth.advance(seat, player.id, inputs.AdvanceInput(ability=ability))
    with suppress(Refused):
        growth.train(seat, player.id, inputs.TrainInput(target=weakest))


def _rest(gm: Seat, party: list[Player]) -> None:
    adventures.new_day(gm, inputs.NewDayInput())
    for player in party:
        sheet = player.sheet()
        player.adjust("hp", sheet["max_hp"] - sheet["hp"], "Rested at the Heron")
