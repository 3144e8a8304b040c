import pytest

from charforge.campaigns.queries.seating import rolls_left
from charforge.characters import inputs
from charforge.characters.queries.sheets import sheet_data
from charforge.characters.queries.visibility import shared_character
from charforge.characters.services import gear, identity
from charforge.core.errors import Forbidden, NotFound
from rolls.errors import BadInput, Refused
from tests.cast import character, entry, fresh, sheet


def set_status(table, seat, status):
    return identity.set_status(seat, table.ilse, inputs.SetStatusInput(status=status))


def share(table):
    identity.share(table.owner, table.ilse)
    return character(table.ilse).share_code


def add_item(table, **item):
    return entry(gear.add_item(table.owner, table.ilse, inputs.AddItemInput(**item))).detail["item"]


def test_a_second_tabs_save_keeps_the_first_tabs_gold(table):
    table.adjust("gold", 50, table.owner)
    identity.edit_text(table.owner, table.ilse, inputs.EditTextInput(version=1, notes="Owes Bran"))
    ilse = character(table.ilse)
    assert (sheet(table.ilse)["gold"], ilse.notes, ilse.version) == (150, "Owes Bran", 2)


def test_stale_text_is_refused(table):
    identity.edit_text(table.gm, table.ilse, inputs.EditTextInput(version=1, notes="First"))
    with pytest.raises(identity.StaleText):
        identity.edit_text(table.owner, table.ilse, inputs.EditTextInput(version=1, notes="Second"))
    assert character(table.ilse).notes == "First"


@pytest.mark.parametrize("status", ["retired", "dead"])
def test_only_a_gms_word_gives_a_roll_back_and_only_once(table, status):
    set_status(table, table.owner, status)
    assert rolls_left(fresh(table.owner)) == 0
    assert entry(set_status(table, table.gm, status)).summary == f"Is confirmed {status}"
    with pytest.raises(Forbidden, match="what a GM has confirmed"):
        set_status(table, table.owner, "active")
    set_status(table, table.gm, "active")
    set_status(table, table.gm, status)
    assert rolls_left(fresh(table.owner)) == 1


def test_a_discarded_character_gives_no_roll_back_and_rolls_no_dice(table):
    set_status(table, table.gm, "discarded")
    assert rolls_left(fresh(table.owner)) == 0
    with pytest.raises(Refused, match="out of play"):
        table.check("riding", 1)
    with pytest.raises(Refused, match="already discarded"):
        set_status(table, table.gm, "discarded")


def test_moving_a_character_moves_control_and_ends_its_share_link(table):
    share(table)
    params = inputs.MoveInput(seat=table.teammate.public_id)
    identity.move(table.gm, table.ilse, params)
    assert (character(table.ilse).seat, character(table.ilse).share_code) == (table.teammate, None)
    with pytest.raises(Forbidden):
        table.check("riding", 1)
    with pytest.raises(Refused, match="already belongs to Tomek"):
        identity.move(table.gm, table.ilse, params)


def test_a_share_link_works_until_it_is_replaced_or_revoked(table):
    old, new = share(table), share(table)
    assert shared_character(new).name == "Ilse"
    identity.unshare(table.owner, table.ilse)
    for code in (old, new, ""):
        with pytest.raises(NotFound, match="revoked"):
            shared_character(code)


def test_gear_is_gained_used_up_and_gone(table):
    torch = add_item(table, name="Torch", quantity=3)

    def change(by):
        return entry(
            gear.change_item(table.owner, table.ilse, torch, inputs.ChangeItemInput(by=by))
        )

    assert change(-1).summary == "Gave up Torch, and now has 2"
    for by, error in [(-3, Refused), (9999, Refused), (0, BadInput)]:
        with pytest.raises(error):
            change(by)
    change(-2)
    assert sheet_data(table.owner, character(table.ilse))["gear"] == []
    with pytest.raises(NotFound, match="no longer carries"):
        change(1)


def test_only_a_weapon_rolls_damage(table):
    axe, rope = add_item(table, name="Axe", damage="D8+1"), add_item(table, name="Rope")
    rolled = gear.roll_damage(table.owner, table.ilse, axe, inputs.DamageInput(dice=[5]))
    assert entry(rolled).summary == "Axe damage: rolled 6 on d8 + 1"
    with pytest.raises(Refused, match="no damage dice"):
        gear.roll_damage(table.owner, table.ilse, rope, inputs.DamageInput())
    with pytest.raises(BadInput, match="Damage:"):
        add_item(table, name="Club", damage="d6 + @luck")
