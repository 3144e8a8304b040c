import pytest

from charforge.api.pagination import PublicIdPagination
from tests.api.client import column, moves
from tests.cast import TEN


def test_real_dice_make_the_sheet(owner, campaign):
    dice = [5, 5, 5] + TEN * 5 + [6, 6, 4] + TEN * 31 + [4, 4, 4] + [3, 3, 3]

    sheet = owner.post(campaign + "characters/", {"name": "Ilse", "dice": dice})

    assert [sheet[key] for key in ("name", "version", "gold", "hp", "max_hp")] == [
        "Ilse",
        1,
        90,
        12,
        12,
    ]
    assert sheet["abilities"][0] == {
        "key": "str",
        "name": "Strength",
        "score": 15,
        "modifier": 1,
        "max": None,
        "chance": 0.7,
        "ticked": False,
        "due": 0,
    }
    melee = sheet["skills"][0]
    assert (melee["score"], melee["bonus"], melee["attack_bonus"]) == (17, 2, 3)
    assert owner.get(f"characters/{sheet['id']}/") == sheet


def test_the_server_rolls_what_real_dice_leave_at_creation(owner, campaign):
    sheet = owner.post(campaign + "characters/", {"dice": TEN * 6})

    [creation] = owner.results(f"characters/{sheet['id']}/log/")
    assert column(creation["rolls"], "source") == ["table"] * 6 + ["server"] * 34


def test_a_creation_changes_every_number_from_0(owner, ilse):
    [creation] = owner.results(ilse + "log/")

    changes = moves(creation["changes"])
    assert len(changes) == 6 + 32 + 3
    assert {("str", 0, 10), ("climbing", 0, 10), ("max_hp", 0, 10), ("gold", 0, 100)} < set(changes)
    assert moves(creation["marks"]) == [("armor_class", 0, 10)]


def test_a_stale_edit_is_refused(owner, ilse):
    edited = owner.patch(ilse, {"version": 1, "name": "Ilsa", "notes": "Owes Tomek"})

    assert (edited["name"], edited["notes"], edited["version"]) == ("Ilsa", "Owes Tomek", 2)
    assert owner.patch(ilse, {"version": 1, "notes": ""}, 409)["field"] == "version"
    assert owner.get(ilse) == edited


def test_the_list_of_characters_is_paged(gm, campaign, monkeypatch):
    monkeypatch.setattr(PublicIdPagination, "page_size", 2)
    rolled = gm.post(campaign + "hidden-characters/", {"count": 4, "name": "Orc"})["results"]

    first = gm.get(campaign + "characters/")
    second = gm.get(first["next"])

    assert column(rolled, "name") == ["Orc 1", "Orc 2", "Orc 3", "Orc 4"]
    assert (first["results"], second["results"], second["next"]) == (rolled[:2], rolled[2:], None)


def test_training_is_quoted_before_it_is_paid_for(table, owner, ilse):
    assert "downtime" in owner.results(ilse + "training-quotes/")[3]["refusal"]
    table.give(table.ilse, gold=900, weeks=1)

    assert owner.results(ilse + "training-quotes/")[3] == {
        "target": "jumping",
        "name": "Jumping",
        "score": 10,
        "price": 1000,
        "chance": 0.5,
        "expected_cost": 2000,
        "refusal": None,
    }


@pytest.mark.parametrize("part", ["", "log/", "progress/", "log/{entry}/sheet/"])
def test_a_share_code_reads_as_a_teammate_does_until_it_is_revoked(
    anyone, owner, teammate, ilse, part
):
    owner.patch(ilse, {"version": 1, "notes": "Private"})
    part = part.format(entry=owner.results(ilse + "log/")[0]["id"])
    shared = f"shared/{owner.post(ilse + 'share/', {}, 200)['share_code']}/"

    assert anyone.get(shared + part) == teammate.get(ilse + part)

    owner.delete(ilse + "share/")
    anyone.get(shared + part, 404)
