"""Played campaigns for the benchmarks. Import it once Django is set up."""

import random
from itertools import cycle

from django.db import transaction

from charforge.campaigns import credentials
from charforge.campaigns.tokens import new_secret
from charforge.characters import calls, gear, growth, identity, orders
from charforge.characters.kinds import Kind
from charforge.characters.ledger import Posting, post
from charforge.characters.models import Entry
from rolls import checks
from rolls.dice import ServerDice
from rolls.errors import Refused
from rolls.presets import preset
from rolls.ruleset import kind_of
from tests.cast import Table, character, fresh, sheet
from tests.rolls.sheets import amended

ENTRIES_AN_ADVENTURE = 200


def way_in(seat):
    browser = new_secret()
    return {"browser": browser, "key": credentials.hand_to_browser(seat, browser)}


def play_an_adventure(table, made, targets, count):
    """The first character's checks earn no ticks, so they can go in as one batch."""
    hero, now = character(made), sheet(made)
    attempts = [checks.Attempt(random.choice(targets)) for _ in range(count)]
    outcomes = [checks.resolve(table.rules, now, ServerDice(), each) for each in attempts]
    post(fresh(table.gm), [Posting(Kind.CHECK, each, hero, now) for each in outcomes])
    calls.call_for_check(table.gm, orders.PartyCheck(target=random.choice(targets), roll_now=True))


def end_the_adventure(table):
    table.end_adventure(xp=100, gold=50)
    try:
        growth.improve_party(table.gm)
    except Refused:
        return


def with_200_skills():
    """The most that rules may have, with names outside ASCII."""
    rules = preset("all-the-way")
    added = [
        {"key": f"zeglowanie-{number}", "name": f"Żeglowanie {number}", "ability": ability.key}
        for number, ability in zip(range(200 - len(rules.skills)), cycle(rules.abilities))
    ]
    return amended(rules, skills=[*rules.skills, *added])


@transaction.atomic
def world(players, entries, rules=None):
    table = Table(rules, rolls_per_player=None)
    seats = [table.join(f"Player {number}") for number in range(players)]
    made = [table.roll(seat, "") for seat in seats]
    for name, damage in (("Sword", "d8"), ("Rope", ""), ("Lantern", "")):
        gear.add_item(table.gm, made[0], orders.AddItem(name=name, damage=damage))
    plain = [key for key, each in table.rules.improvable.items() if kind_of(each) == "plain"]
    for _ in range(max(entries // ENTRIES_AN_ADVENTURE, 1)):
        play_an_adventure(table, made[0], plain, min(entries, ENTRIES_AN_ADVENTURE))
        end_the_adventure(table)
    play_an_adventure(table, made[0], plain, 5)
    identity.share(table.gm, made[0])
    return {
        "share": character(made[0]).share_code,
        "campaign": table.id,
        "invite": table.invite,
        "characters": made,
        "entry": Entry.objects.filter(character__public_id=made[0]).last().public_id,
        "target": plain[0],
        "gm": way_in(table.gm),
        "players": [way_in(seat) for seat in seats[:6]],
    }
