import pytest
from django.core.management import CommandError

from charforge.campaigns.inputs import ChangeSeatInput
from charforge.campaigns.queries.ways_in import seat_with_key
from charforge.campaigns.services import credentials, seats
from tests.cast import Table


def holder_of_link(printed):
    return seat_with_key(printed.strip("/\n").split("/")[-1])


def test_the_new_link_replaces_the_lost_one(table, command):
    lost = credentials.issue_key(table.gm)
    assert holder_of_link(command("gm_link", table.id)) == table.gm
    assert seat_with_key(lost) is None


def test_a_unique_name_will_do_in_any_case_and_script(table, command):
    other = Table(name="Żelazna Łódź")
    assert holder_of_link(command("gm_link", "żelazna łódź")) == other.gm


def test_the_link_is_on_the_public_address(table, command, settings):
    settings.PUBLIC_URL = "https://dice.example.org"
    assert "\nhttps://dice.example.org/" in command("gm_link", table.id)


def test_a_shared_name_is_refused_with_the_ids_to_choose_from(table, command):
    twin, other = Table(), Table(name="Elsewhere")
    with pytest.raises(CommandError, match="Several campaigns") as refusal:
        command("gm_link", "Salt & Iron")
    assert [each.id in str(refusal.value) for each in (table, twin, other)] == [True, True, False]


def test_an_unknown_name_is_refused_with_the_campaigns_that_exist(table, command):
    with pytest.raises(CommandError, match=f"No campaign .*\n  {table.id}  Salt & Iron"):
        command("gm_link", "Pepper")


def test_of_several_gms_only_the_named_one_gets_a_new_link(table, command):
    seats.change_seat(table.gm, table.owner.public_id, ChangeSeatInput(is_gm=True))
    kept = credentials.issue_key(table.gm)
    with pytest.raises(CommandError, match=f"(?s)--gm.*{table.owner.public_id}  Mara"):
        command("gm_link", table.id)
    assert holder_of_link(command("gm_link", table.id, "--gm", "Mara")) == table.owner
    assert seat_with_key(kept) == table.gm
