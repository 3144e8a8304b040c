import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from charforge.campaigns.models import Campaign
from tests.api.client import column

CSV = "Skill;Ability\r\nNégoce;cha\r\nCLIMBING;Str\r\n".encode("cp1252")


def put(api, campaign, data=CSV, once="", **fields):
    body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("list.csv", data), **fields})
    return api.send("PUT", campaign + "skills/", body, MULTIPART_CONTENT, {"Idempotency-Key": once})


def test_a_file_replaces_the_list_and_characters_keep_their_scores(table, gm, campaign, ilse):
    answer = put(gm, campaign).json()

    assert answer == gm.get(campaign + "skills/")
    assert column(answer["results"], "name") == ["Climbing", "Négoce"]
    assert column(gm.get(ilse)["skills"], "key") == ["climbing", "negoce"]
    assert column(gm.results(ilse + "log/")[0]["rolls"], "target") == ["negoce"]

    gm.ask("PUT", campaign + "skills/", {"text": "str: jumping"}, 200)

    assert [(each["key"], each["score"]) for each in gm.get(ilse)["skills"]] == [("jumping", 10)]


def test_a_preview_says_what_and_whom_and_stores_nothing(gm, campaign, ilse):
    before = list(Campaign.objects.values())

    text = "Our list\nStr: Rowing, Climbing\nDex: Jumping"
    preview = gm.post(campaign + "skills/preview/", {"text": text}, 200)

    assert column(preview["skills"], "fate") == ["added", "kept", "moved", *["retired"] * 30]
    assert preview["names"] == ["Ilse"]
    assert preview["warnings"] == ["Row 1 was taken for a title: “Our list”."]
    assert list(Campaign.objects.values()) == before


def test_a_list_previewed_before_another_change_is_refused(gm, campaign):
    version = gm.post(campaign + "skills/preview/", {"text": "Str: Rowing"}, 200)["version"]
    put(gm, campaign, version=version)

    assert put(gm, campaign, b"Str: Rowing", version=version).status_code == 409


def test_an_idempotency_key_is_tied_to_the_contents_of_the_file(gm, campaign):
    statuses = [put(gm, campaign, data, "k").status_code for data in (CSV, CSV, b"Str: Rowing")]

    assert statuses == [200, 200, 409]


@pytest.mark.parametrize(
    ("data", "fields", "status", "said"),
    [
        (b"Str: Rowing\nLuck: Dicing", {}, 400, "Row 2"),
        (CSV, {"text": "Str: Rowing"}, 400, "one of the two"),
        (CSV, {"file": "Str: Rowing"}, 400, "sent as a file"),
        (b"x" * 1_000_001, {}, 413, "1,000,000 bytes"),
        (b"x" * 1_200_000, {}, 413, "1,000,000 bytes"),
    ],
    ids=lambda value: ascii(value)[:12],
)
def test_a_refused_file_changes_nothing(gm, campaign, data, fields, status, said):
    response = put(gm, campaign, data, **fields)

    assert (response.status_code, response.json()["field"]) == (status, "file")
    assert said in response.json()["detail"]
    assert len(gm.results(campaign + "skills/")) == 32


def test_a_player_can_neither_preview_nor_replace(owner, campaign):
    owner.post(campaign + "skills/preview/", {"text": "Str: Rowing"}, 403)

    assert put(owner, campaign).status_code == 403
