from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from charforge.characters.models import Character
from charforge.characters.queries.luck import luck_of
from charforge.characters.queries.replay import discrepancies
from tests.api.client import Api, column
from tests.cast import Table, character
from tests.importexport.stat_block.samples import ABILITIES, ILSE, ROLLED

IMPORT = "characters/import/"


def test_only_what_a_stat_block_lacks_is_rolled(gm, campaign):
    sheet = gm.post(campaign + IMPORT, {"text": ILSE})
    [creation] = gm.results(f"characters/{sheet['id']}/log/")
    assert (sheet["name"], sheet["brought_in"]) == ("Ilse of the Marsh", True)
    assert sheet["warnings"] == ROLLED
    assert creation["summary"].startswith("Brought in with Strength 9, Dexterity 17")
    assert column(creation["rolls"], "target") == ["riding", "gold"]
    assert luck_of(character(sheet["id"])) is None
    assert "is discarded" in gm.post(f"entries/{creation['id']}/undo/")["note"]


def test_a_character_that_was_brought_in_plays_and_improves(gm, campaign):
    made = gm.post(campaign + IMPORT, {"text": ILSE, "dice": [1, 2, 3, 6, 6, 6]})
    path = f"characters/{made['id']}/"
    gm.post(path + "checks/", {"target": "riding", "dice": [7]})
    gm.post(campaign + "end-adventure/")
    risen = gm.post(path + "improvements/", {"dice": [6, 6, 6]})
    assert risen["summary"] == "Riding rose from 8 to 9"
    assert gm.get(path + "progress/")["points_gained"]["improvement"] == 1
    assert not list(discrepancies(character(made["id"])))


def test_a_preview_stores_and_rolls_nothing(owner, campaign):
    preview = owner.post(campaign + IMPORT + "preview/", {"text": ILSE}, 200)
    assert preview["warnings"] == ROLLED
    assert "riding" not in preview["scores"]
    assert not Character.objects.exists()
    owner.post(campaign + IMPORT, {"text": ILSE})


def test_it_takes_a_players_roll_once_and_only_if_it_works(owner, campaign):
    owner.post(campaign + IMPORT, {"text": "Ilse\nStrength 9"}, 400)
    owner.post(campaign + IMPORT, {"text": ILSE + "\ud800"}, 400)
    first = owner.post(campaign + IMPORT, {"text": ILSE}, once="a")
    assert owner.post(campaign + IMPORT, {"text": ILSE}, once="a") == first
    owner.post(campaign + IMPORT, {"text": ILSE}, 409)


def test_without_real_dice_only_a_gm_brings_one_in_and_it_has_no_choices_left(db):
    table = Table(ruleset="percentile")
    path, player = f"campaigns/{table.id}/", Api.of(table.owner)
    typed = {"scores": {ability.key: 50 for ability in table.rules.abilities}}
    player.post(path + IMPORT, {"text": ILSE}, 403)
    player.post(path + IMPORT + "preview/", {"text": ILSE}, 403)
    player.post(path + "characters/typed/", typed, 403)
    sheet = Api.of(table.gm).post(path + "characters/typed/", typed)
    assert (sheet["choice"], sheet["hp"]) == (None, 10)
    assert "the rules set: Scuffle, Scramble" in sheet["warnings"][1]


def test_typed_scores_must_be_ones_that_a_character_carries(gm, campaign):
    for odd in ({"fate_spent": 1}, {"tick:riding": 1}, {"riding": 1000}, {"gold": -1}):
        gm.post(campaign + "characters/typed/", {"scores": ABILITIES | odd}, 400)


def test_a_file_that_notepad_saved_comes_in(gm, campaign):
    file = SimpleUploadedFile("ilse.txt", ILSE.replace("-", "−").encode("utf-16"))
    body = encode_multipart(BOUNDARY, {"file": file})
    assert gm.send("POST", campaign + IMPORT, body, MULTIPART_CONTENT).json()["warnings"] == ROLLED


def test_too_much_text_is_refused(gm, campaign):
    gm.post(campaign + IMPORT, {"text": "a" * 100_001}, 413)


def test_a_copy_comes_back_with_its_gear_and_no_warnings(table, gm, teammate, campaign, ilse):
    gm.post(ilse + "gear/", {"name": "Axe, old", "quantity": 2, "damage": "d8"})
    table.give(table.ilse, xp=2500, hp=-3)
    texts = teammate.get(ilse + "text/")
    copy = gm.post(campaign + IMPORT, {"text": texts["stat_block"]})
    assert (copy["warnings"], copy["advances"], copy["hp"], len(copy["gear"])) == ([], 2, 7, 1)
    assert gm.get(f"characters/{copy['id']}/text/") == texts


def test_an_export_of_it_is_taken_too_with_its_log(gm, campaign):
    more = "Riding 3, 9 gp, XP 2500\nGear: 2 x Axe (d8 damage)"
    made = gm.post(campaign + IMPORT, {"text": ILSE + more})
    export = gm.send("GET", f"characters/{made['id']}/export/").content.decode()
    copy = gm.post(campaign + IMPORT, {"text": export})
    assert (copy["skills"], copy["gear"][0]["quantity"]) == (made["skills"], 2)
    assert copy["warnings"] == [
        "It is an exported character, so its gear and its log come with it."
    ]
