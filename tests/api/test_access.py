import re

import pytest

from charforge.api.endpoints import ENDPOINTS
from tests.api.client import Api, column
from tests.api.sweep import least_body, path_of
from tests.cast import Table

OPEN_TO_ALL = ("campaigns/", "solo/", "odds/.*", "campaigns/import/", "rulesets/.*", "invites/.*", "shared/.*")
KEYED = [each for each in ENDPOINTS if not re.fullmatch("|".join(OPEN_TO_ALL), each.path)]


def ask_each(api, endpoints, status, **ids):
    for endpoint in endpoints:
        api.ask(endpoint.method, path_of(endpoint, **ids), least_body(endpoint) or None, status)


@pytest.mark.parametrize("key", [None, "wrong"])
def test_every_endpoint_but_the_open_ones_needs_a_key(db, key):
    ask_each(Api(key), KEYED, 401)


@pytest.mark.parametrize("header", ["Bearer", "Basic abc", "Bearer ÿ\0", "Bearer a b"])
def test_a_401_says_how_to_send_a_key(anyone, header):
    response = anyone.send("GET", "seat/", headers={"Authorization": header})

    assert response.status_code == 401
    assert response["WWW-Authenticate"].startswith("Bearer")


def test_to_the_gm_of_another_campaign_everything_is_404(table, owner, ilse):
    entry = owner.post(ilse + "gear/", {"name": "Axe", "damage": "d8"})
    ids = {"campaign": table.id, "character": table.ilse, "seat": table.owner.public_id}
    named = [endpoint for endpoint in KEYED if "<" in endpoint.path]

    ask_each(Api.of(Table().gm), named, 404, **ids, entry=entry["id"], item=entry["item"])


def test_what_the_docs_mark_for_gms_is_403_to_a_player(table, owner, ilse):
    ids = {"campaign": table.id, "character": table.ilse, "seat": table.teammate.public_id}
    for_gms = [endpoint for endpoint in KEYED if "(GM" in endpoint.description]

    assert len(for_gms) > 20
    ask_each(owner, for_gms, 403, **ids, entry=owner.results(ilse + "log/")[0]["id"])


def test_a_teammate_writes_nothing_to_another_players_character(table, teammate):
    writes = [
        each for each in KEYED if each.method != "GET" and each.path.startswith("characters/")
    ]

    ask_each(teammate, writes, 403, character=table.ilse)


def test_only_gms_see_the_invite(table, gm, owner, campaign):
    assert gm.get(campaign)["invite_code"] == table.invite
    assert table.invite not in str(owner.get(campaign))


def test_only_the_owner_and_gms_see_notes_and_the_share_link(gm, owner, teammate, campaign, ilse):
    owner.patch(ilse, {"version": 1, "notes": "A spy"})
    sheet = owner.post(ilse + "share/", {}, 200)

    assert sheet["share_code"] in sheet["share_url"]
    assert (gm.get(ilse), sheet["notes"]) == (sheet, "A spy")
    public = {**sheet, "notes": None, "share_code": None, "share_url": None}
    assert teammate.results(campaign + "characters/") == [teammate.get(ilse)] == [public]


def test_secret_rolls_and_hidden_characters_change_nothing_that_a_player_reads(
    gm, owner, campaign, ilse
):
    paths = [
        campaign + part
        for part in ("", "revision/", "log/", "characters/", "party/?show=all", "seats/")
    ]
    paths += [ilse + part for part in ("", "log/", "progress/", "pending/")]
    before = [owner.get(path) for path in paths]

    gm.post(ilse + "checks/", {"target": "climbing", "secret": True, "dice": [20]})
    gm.post(campaign + "rolls/", {"expression": "d6", "secret": True})
    gm.post(campaign + "party-checks/", {"target": "str", "secret": True})
    [orc] = gm.post(campaign + "hidden-characters/")["results"]
    gm.post(f"characters/{orc['id']}/checks/", {"target": "str"})

    assert [owner.get(path) for path in paths] == before
    assert column(gm.results(ilse + "log/"), "secret") == [True, True, False]


def test_the_id_of_a_secret_is_no_use_to_a_player(gm, anyone, owner, campaign, ilse):
    secret = gm.post(ilse + "checks/", {"target": "str", "secret": True})["id"]
    [orc] = column(gm.post(campaign + "hidden-characters/")["results"], "id")
    shared = f"shared/{owner.post(ilse + 'share/', {}, 200)['share_code']}/"

    owner.get(f"entries/{secret}/", 404)
    owner.get(f"{ilse}log/{secret}/sheet/", 404)
    owner.get(f"characters/{orc}/", 404)
    owner.get(f"{campaign}log/?cursor={secret}", 400)
    owner.get(f"{campaign}characters/?cursor={orc}", 400)
    anyone.get(f"{shared}log/{secret}/sheet/", 404)
    assert column(anyone.results(shared + "log/"), "kind") == ["creation"]
