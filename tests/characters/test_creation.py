import pytest

from charforge.campaigns.queries.seating import rolls_left
from charforge.characters import inputs
from charforge.characters.models import Character
from charforge.characters.queries.log import campaign_log
from charforge.characters.queries.sheets import sheet_data
from charforge.characters.services import creation
from charforge.core.errors import Forbidden
from rolls.errors import BadInput
from rolls.presets import SLUGS
from tests.cast import TEN, Table, character, fresh, sheet


@pytest.mark.parametrize("slug", SLUGS)
def test_the_whole_table_sees_a_creation_with_all_its_dice_and_its_sheet(db, slug):
    table = Table(ruleset=slug)
    made = table.roll(table.owner, "")
    [row] = campaign_log(table.teammate, inputs.LogFilter()).entries
    assert (row["kind"], row["actor"], row["source"]) == ("creation", "Mara", "server")
    assert row["character_name"] == character(made).name != ""
    assert {field: value for field, _, value in row["detail"]["sheet"]}.items() <= sheet(
        made
    ).items()
    rolled = {roll["target"] for roll in row["rolls"]}
    assert rolled >= {track.field for track in table.rules.tracks if track.fixed_start is None}


@pytest.mark.parametrize("dice", [TEN, TEN * 41, [7] * 18])
def test_wrong_real_dice_store_nothing_and_cost_no_roll(table, dice):
    with pytest.raises(BadInput):
        creation.roll_character(table.owner, inputs.NewCharacterInput(dice=dice))
    assert (Character.objects.count(), rolls_left(fresh(table.owner))) == (0, 1)


def test_real_dice_are_forbidden_even_to_a_gm_unless_the_campaign_allows_them(db):
    with pytest.raises(Forbidden, match="does not allow real dice"):
        creation.roll_character(Table().gm, inputs.NewCharacterInput(dice=TEN * 6))


def test_a_visitors_characters_share_one_solo_campaign_with_no_invite(db):
    first = character(creation.roll_solo(None))
    assert character(creation.roll_solo(first.seat)).campaign == first.campaign
    assert (first.campaign.solo, first.campaign.invites.count()) == (True, 0)


def test_hidden_characters_are_numbered(table):
    ids = creation.roll_hidden_characters(
        table.gm, inputs.NewHiddenCharactersInput(count=2, name="Orc")
    )
    assert [character(each).name for each in ids.split()] == ["Orc 1", "Orc 2"]


def test_a_sheet_shows_chances_and_for_an_attack_the_total_bonus(table):
    table.give(table.ilse, **{"str": 5, "melee-attacks": 7})
    table.check("jumping", 1)
    view = sheet_data(table.owner, character(table.ilse))
    melee, _, _, jumping, *_ = view["skills"]
    assert (view["abilities"][0]["modifier"], view["abilities"][0]["chance"]) == (1, 0.7)
    assert (melee["bonus"], melee["attack_bonus"], melee["chance"]) == (2, 3, None)
    assert (jumping["chance"], jumping["ticked"], view["real_dice"]) == (0.45, True, True)


def test_a_character_follows_rules_that_changed_while_its_request_waited(table):
    waiting = fresh(table.owner)
    table.change_rules(generation=table.rules.generation.model_dump() | {"gold": "7"})

    assert sheet(creation.roll_character(waiting, inputs.NewCharacterInput()))["gold"] == 7
