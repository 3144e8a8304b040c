import re

import pytest

from charforge.characters import inputs
from charforge.characters.services import creation, fortunes, play, second_chances
from tests.importexport.files.played import veteran


@pytest.fixture
def table(db):
    table = veteran()
    fortunes.set_condition(
        table.gm, table.ilse, inputs.SetConditionInput(condition="shaken", on=False)
    )
    return table


def check(table, target, *dice, **options):
    play.check(table.owner, table.ilse, inputs.CheckInput(target=target, dice=dice, **options))


def test_a_roll_is_told_with_its_band_and_the_dice_that_followed(table, connect, send, discord):
    connect(rolls=True)
    check(table, "dex", 1, 3)
    check(table, "dex", 20, 1)
    check(table, "nerve", 19, 1, loss="0/d4")
    play.oppose(
        table.owner, table.ilse, inputs.OpposedInput(target="dex", foe_score=9, dice=[5, 15])
    )

    send()

    critical, fumble, loss, opposed = discord.lines
    assert critical.startswith("🌟 **Ilse** · Dexterity: Critical.")
    assert "Dice: Luck 3 on d4." in critical
    assert fumble.startswith("💥 **Ilse** · Dexterity: Fumble.")
    assert "Finds: A stub." in fumble
    assert loss.startswith("❌")
    assert "Dice: Nerve loss 1 on d4." in loss
    assert opposed.startswith("✅ **Ilse** · Dexterity won")
    assert "Dice" not in opposed


def test_what_befalls_a_character_is_told_to_a_channel_that_follows_rolls(
    table, connect, send, discord
):
    connect(rolls=True)
    check(table, "dex", 15)
    second_chances.spend(table.owner, table.ilse, inputs.SpendInput())
    fortunes.take_damage(table.owner, table.ilse, inputs.TakeDamageInput(amount=2))
    table.adjust("hp", -1)
    table.adjust("hp", -6)
    fortunes.rest(table.owner, table.ilse, inputs.RestInput(rest="sleep"))
    fortunes.use_power(table.owner, table.ilse, inputs.UsePowerInput(power="glow"))
    fortunes.set_condition(table.gm, table.ilse, inputs.SetConditionInput(condition="Soaked"))
    fortunes.roll_table(table.gm, inputs.RollTableInput(table="finds", row="a-stub"))

    send()

    told = [
        "Failure",
        "Spent 3 luck",
        "Took 2",
        "Now Down",
        "Rested",
        "Used Glow",
        "Soaked",
        "A stub",
    ]
    for line, words in zip(discord.lines, told, strict=True):
        assert words in line


def test_nothing_blind_secret_or_of_a_hidden_foe_is_told(table, connect, send, discord):
    connect(rolls=True)
    orc = creation.roll_hidden_characters(table.gm, inputs.NewHiddenCharactersInput(name="Orc"))
    play.blind_check(table.owner, table.ilse, inputs.AttemptInput(target="listen"))
    fortunes.roll_table(table.gm, inputs.RollTableInput(table="finds", secret=True))
    fortunes.take_damage(table.gm, orc, inputs.TakeDamageInput(amount=2))
    play.oppose(table.gm, orc, inputs.OpposedInput(target="dex", foe=table.ilse, dice=[15, 5]))

    send()

    [line] = discord.lines
    assert re.search(r"Ilse.* Dexterity \w+ \w+ an opponent", line)
