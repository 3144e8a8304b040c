from tests.api.client import Api, column


def test_looking_at_an_invite_takes_no_seat_and_joining_does(table, anyone, gm, campaign):
    assert anyone.get(f"invites/{table.invite}/")["campaign_name"] == "Salt & Iron"
    joined = anyone.post(f"invites/{table.invite}/", {"name": "Mara"})

    seat = Api(joined["key"]).get("seat/")
    assert (seat["id"], seat["campaign"], seat["rolls_left"]) == (joined["id"], table.id, 1)
    assert column(gm.results(campaign + "seats/"), "name") == ["GM", "Mara"]


def test_a_waiting_seat_reads_nothing_until_it_is_approved(table, anyone, gm, campaign):
    gm.patch(campaign, {"approve_joins": True})
    joined = anyone.post(f"invites/{table.invite}/", {"name": "Mara"})
    assert joined["status"] == "waiting"
    Api(joined["key"]).get(campaign + "log/", 403)

    assert gm.post(f"seats/{joined['id']}/approve/", {}, 200)["status"] == "seated"

    Api(joined["key"]).get(campaign + "log/")


def test_invites_are_made_replaced_and_closed(table, anyone, gm, campaign):
    single = gm.post(campaign + "invites/", {"single_use": True})
    standing = gm.post(campaign + "invites/")
    assert gm.results(campaign + "invites/") == [standing, single]
    anyone.post(f"invites/{table.invite}/", {"name": "Late"}, 404)

    gm.delete(f"{campaign}invites/{standing['code']}/")

    assert gm.results(campaign + "invites/") == [single]
    assert gm.get(campaign)["invite_code"] is None


def test_a_player_renames_their_seat_and_a_gm_changes_its_role(table, gm, owner):
    seat = f"seats/{table.owner.public_id}/"

    assert owner.patch(seat, {"name": "Marta"})["name"] == "Marta"
    owner.patch(seat, {"is_gm": True}, 403)
    gm.patch(seat, {"is_gm": True})
    assert owner.get(seat)["is_gm"]


def test_a_removed_player_loses_access_at_once(table, gm, owner, ilse):
    gm.delete(f"seats/{table.owner.public_id}/")

    owner.get(ilse, 401)
    assert gm.get(ilse)["name"] == "Ilse"
    gm.delete(f"seats/{table.gm.public_id}/", 409)


def test_a_new_personal_link_replaces_the_old_key(table, gm, owner):
    link = gm.post(f"seats/{table.owner.public_id}/personal-link/")

    owner.get("seat/", 401)
    assert not Api(link["key"]).get("seat/")["link_saved"]
    assert Api(link["key"]).post("seat/link-saved/", {}, 200)["link_saved"]


def test_a_second_character_takes_a_granted_roll(table, gm, owner, campaign, ilse):
    owner.post(campaign + "characters/", {}, 409)
    assert owner.post("seat/ask-for-roll/", {}, 200)["wants_roll"]

    granted = gm.post(f"seats/{table.owner.public_id}/grant-roll/", {}, 200)

    assert (granted["rolls_left"], granted["wants_roll"]) == (1, False)
    owner.post(campaign + "characters/")
