import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from charforge.campaigns.models import Campaign
from tests.api.client import Api, column


def send_file(api, method, path, content, **fields):
    form = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("r.toml", content), **fields})
    return api.send(method, path, form, MULTIPART_CONTENT)


@pytest.fixture
def revised(gm, campaign):
    rules = gm.get(campaign + "ruleset/")
    rules["skills"].append({"key": "sailing", "name": "Sailing", "ability": "dex"})
    return rules


def test_a_preview_says_whom_it_touches_and_its_version_saves_once(gm, campaign, ilse, revised):
    impact = gm.post(campaign + "ruleset/preview/", {"rules": revised}, 200)
    assert (impact["changes"], impact["names"]) == (["New skills: Sailing."], ["Ilse"])
    assert "sailing" not in column(gm.get(ilse)["skills"], "key")

    body = {"rules": revised, "version": impact["version"]}
    assert gm.ask("PUT", campaign + "ruleset/", body, 200) == gm.get(campaign + "ruleset/")
    assert "sailing" in column(gm.get(ilse)["skills"], "key")
    assert gm.ask("PUT", campaign + "ruleset/", body, 409)["field"] == "version"


def test_bad_rules_are_named_and_no_rules_are_refused(gm, campaign, revised):
    revised["skills"][3]["name"] = ""

    assert "Skill 4" in gm.ask("PUT", campaign + "ruleset/", {"rules": revised}, 400)["detail"]
    assert gm.ask("PUT", campaign + "ruleset/", {}, 400)["field"] == "file"


def test_a_downloaded_file_changes_a_campaign_and_starts_another(gm, owner, anyone, campaign):
    file = owner.send("GET", campaign + "ruleset/file/").content.replace(b"Jumping", b"Leaping")

    changed = send_file(gm, "PUT", campaign + "ruleset/", file).json()
    made = send_file(anyone, "POST", "rulesets/draft/campaign/", file, name="Two").json()

    assert "Leaping" in column(changed["skills"], "name")
    assert Api(made["key"]).get(f"campaigns/{made['id']}/ruleset/") == changed


def test_a_file_past_the_limit_is_413(anyone):
    assert send_file(anyone, "POST", "rulesets/draft/sample/", b"#" * 250_001).status_code == 413


def test_unreadable_text_with_an_idempotency_key_is_still_a_400(anyone):
    body = {"name": "Two", "rules": {"name": "\ud800"}}

    assert anyone.post("rulesets/draft/campaign/", body, 400, once="k")["field"] == "rules"


def test_a_draft_gets_a_sample_and_exact_odds_and_is_not_stored(anyone):
    rules = anyone.get("rulesets/pool-six/")

    tried = anyone.post("rulesets/draft/sample/", {"rules": rules}, 200)

    [spread] = tried["spreads"]
    [at_ten] = [row for row in tried["odds"] if row["score"] == 10]
    over_twelve = sum(each["chance"] for each in spread["outcomes"] if each["score"] > 12)
    assert sum(tried["character"]["scores"].values()) == 60
    assert over_twelve == pytest.approx(0.03635, abs=1e-5)
    assert list(at_ten["checks"].values()) == pytest.approx([0.5, 0.159, 0.0324], abs=1e-4)
    assert at_ten["rises"] == {"ticks": 0.5, "experience": 0.5, "training": 0.5}
    assert not Campaign.objects.exists()


def test_dice_too_costly_to_count_still_get_a_sample(anyone):
    rules = anyone.get("rulesets/pool-three/")
    rules["generation"]["abilities"] = {"method": "in-order", "dice": "100d1000kh50"}

    tried = anyone.post("rulesets/draft/sample/", {"rules": rules}, 200)

    assert (tried["spreads"], tried["character"]["scores"]["str"]) == ([], 999)
