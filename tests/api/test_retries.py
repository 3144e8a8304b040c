from datetime import timedelta

from django.db.models import F

from charforge.campaigns.models import Campaign, IdempotencyRecord, Seat
from tests.api.client import Api

MARA = {"name": "Mara"}


def test_a_repeated_roll_gives_the_first_dice_again(owner, campaign):
    first = owner.post(campaign + "rolls/", {"expression": "9d100", "label": "Loot"}, once="a")
    again = owner.post(campaign + "rolls/", {"label": "Loot", "expression": "9d100"}, once="a")

    assert owner.results(campaign + "log/") == [first] == [again]


def test_a_repeat_gets_its_answer_though_the_first_used_the_allowance_up(owner, campaign):
    first = owner.post(campaign + "characters/", once="a")

    assert owner.post(campaign + "characters/", once="a") == first


def test_another_body_path_or_method_with_the_same_key_is_409(owner, ilse):
    owner.post(ilse + "checks/", {"target": "climbing"}, once="a")
    owner.post(ilse + "share/", {}, 200, once="b")

    owner.post(ilse + "checks/", {"target": "jumping"}, 409, once="a")
    owner.post(ilse + "ticks/", {"target": "climbing"}, 409, once="a")
    owner.delete(ilse + "share/", 409, once="b")
    assert len(owner.results(ilse + "log/")) == 2


def test_a_null_is_not_the_same_request_as_a_field_left_out(gm, campaign):
    gm.patch(campaign, {}, once="a")

    gm.patch(campaign, {"rolls_per_player": None}, 409, once="a")


def test_each_seat_has_its_own_idempotency_keys(owner, teammate, campaign):
    owner.post(campaign + "rolls/", {"expression": "d6"}, once="a")

    assert teammate.post(campaign + "rolls/", {"expression": "d6"}, once="a")["actor"] == "Tomek"


def test_a_repeated_ending_ends_one_adventure(gm, campaign):
    for _ in range(2):
        gm.post(campaign + "end-adventure/", once="a")

    assert gm.get(campaign)["adventure"] == 2


def test_a_repeated_deletion_gets_its_answer(gm, campaign):
    first = gm.post(campaign + "delete/", {"name": "Salt & Iron"}, 200, once="a")

    assert gm.post(campaign + "delete/", {"name": "Salt & Iron"}, 200, once="a") == first


def test_a_repeated_campaign_is_one_campaign(anyone):
    first, again = (anyone.post("campaigns/", {"name": "Once"}, once="a") for _ in range(2))

    assert first["id"] == again["id"] == Campaign.objects.get().public_id


def test_a_repeated_join_gives_the_same_seat_with_a_fresh_key(table, anyone):
    first, again = (anyone.post(f"invites/{table.invite}/", MARA, once="a") for _ in range(2))

    assert first["key"] != again["key"]
    assert Api(first["key"]).get("seat/") == Api(again["key"]).get("seat/")


def test_a_join_is_not_repeated_for_another_address_or_much_later(table, anyone):
    invite = f"invites/{table.invite}/"
    first = anyone.post(invite, MARA, once="a")

    assert anyone.post(invite, MARA, once="a", REMOTE_ADDR="192.0.2.7")["id"] != first["id"]
    IdempotencyRecord.objects.update(at=F("at") - timedelta(minutes=11))
    anyone.post(invite, MARA, 409, once="a")


def test_a_repeated_join_does_not_bring_a_removed_seat_back(table, anyone, gm):
    first = anyone.post(f"invites/{table.invite}/", MARA, once="a")
    gm.delete(f"seats/{first['id']}/")

    assert "removed you" in anyone.post(f"invites/{table.invite}/", MARA, 404, once="a")["detail"]


def test_a_receipt_read_just_before_a_removal_earns_no_key(table, anyone):
    first = anyone.post(f"invites/{table.invite}/", MARA, once="a")
    Seat.objects.filter(public_id=first["id"]).update(status=Seat.Status.REMOVED)

    anyone.post(f"invites/{table.invite}/", MARA, 404, once="a")


def test_a_former_gm_learns_nothing_by_repeating(table, gm, owner, campaign):
    secret, link = (
        {"expression": "d6", "secret": True},
        f"seats/{table.teammate.public_id}/personal-link/",
    )
    gm.patch(f"seats/{table.owner.public_id}/", {"is_gm": True})
    owner.post(campaign + "rolls/", secret, once="a")
    owner.post(campaign + "invites/", once="b")
    owner.post(link, once="c")

    gm.patch(f"seats/{table.owner.public_id}/", {"is_gm": False})

    owner.post(campaign + "rolls/", secret, 404, once="a")
    owner.post(campaign + "invites/", {}, 403, once="b")
    owner.post(link, {}, 403, once="c")
