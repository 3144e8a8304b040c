import tomllib

import pytest

from rolls.presets import SLUGS, preset
from rolls.ruleset.reading import read_ruleset
from tests.api.client import Api, column, moves
from tests.api.every_mechanism import with_a_trade_to_choose, with_every_mechanism
from tests.cast import Table

RULES = with_every_mechanism(preset("all-the-way"))


@pytest.fixture
def table(db):
    return Table(RULES, table_dice=True, rolls_per_player=None)


def test_a_check_names_its_band_and_its_flair(owner, ilse):
    made = [owner.post(ilse + "checks/", {"target": "str", "dice": [x]}) for x in (1, 5, 15, 20)]

    assert [(each["rolls"][0]["band"], each["flair"]) for each in made] == [
        ("triumph", "critical"),
        ("pass", None),
        ("miss", None),
        ("botch", "fumble"),
    ]
    creation = owner.results(ilse + "log/")[-1]
    assert set(column(creation["rolls"], "band")) == {None}


def test_chances_are_given_band_by_band_and_are_those_of_the_roll(owner, ilse):
    odds = owner.get(ilse + "chances/?target=str&advantage=1&modifier=2")
    body = {"target": "str", "advantage": 1, "modifier": 2, "dice": [4, 4]}
    [roll] = owner.post(ilse + "checks/", body)["rolls"]

    assert (odds["chance"], odds["against"]) == (roll["chance"], roll["against"])
    assert column(odds["bands"], "key") == ["triumph", "pass", "miss", "botch"]
    assert column(odds["bands"], "chance")[::3] == pytest.approx([39 / 400, 1 / 400])
    assert owner.get(ilse + "chances/?target=melee-attacks&armor_class=11")["chance"] == 0.5
    for query in ("target=melee-attacks", "target=str&armor_class=11"):
        assert owner.get(f"{ilse}chances/?{query}", 400)["field"] == "armor_class"


def test_the_chance_to_beat_a_score_is_that_of_the_opposed_roll(owner, ilse):
    odds = owner.get(ilse + "chances/?target=str&foe_score=14")

    made = owner.post(ilse + "opposed-rolls/", {"target": "str", "foe_score": 14})

    assert 0 < odds["chance"] == made["rolls"][0]["chance"]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("checks/", {"target": "str"}),
        ("blind-checks/", {"target": "str"}),
        ("attacks/", {"target": "melee-attacks"}),
        ("castings/", {"target": "cast-cleric-spells", "spell": "Bless", "level": 1}),
        ("party-checks/", {"target": "str"}),
    ],
)
def test_an_unknown_difficulty_is_blamed_on_its_field(gm, campaign, ilse, path, body):
    path = (campaign if "party" in path else ilse) + path

    assert gm.post(path, body | {"difficulty": "brutal"}, 400)["field"] == "difficulty"


def test_what_is_on_offer_is_what_a_second_chance_then_costs(owner, ilse):
    failed = owner.post(ilse + "checks/", {"target": "str", "dice": [17]})
    offers = {each["way"]: each for each in owner.get(ilse + "pending/")["second_chances"]}

    spent = owner.post(ilse + "spends/", {"track": "luck", "entry": failed["id"]})

    assert offers["push"]["chance"] == failed["rolls"][0]["chance"]
    assert moves(spent["changes"]) == [("track:luck", 30, 30 - offers["spend"]["price"])]
    assert spent["answers"] == failed["id"]
    assert owner.get(ilse + "pending/")["second_chances"] == []
    owner.post(ilse + "pushes/", {}, 409)


def test_a_blind_check_tells_its_player_nothing(gm, owner, campaign, ilse):
    paths = [campaign + part for part in ("revision/", "log/", "party/")]
    paths += [ilse + part for part in ("", "log/", "pending/", "progress/")]
    before = [owner.get(path) for path in paths]

    for modifier in (99, 99, -99):
        body = {"target": "climbing", "modifier": modifier}
        assert owner.post(ilse + "blind-checks/", body, 204, once=str(modifier)) is None

    assert [owner.get(path) for path in paths] == before
    assert column(gm.results(ilse + "log/?kind=check"), "secret") == [True, True]


def test_a_blow_asks_for_a_check_whose_condition_a_rest_ends(owner, ilse):
    owner.post(ilse + "gear/", {"name": "mail"})
    blow = owner.post(ilse + "damage/", {"amount": 7, "before_armor": True})
    [prompt] = owner.get(ilse)["prompts"]
    owner.post(ilse + "checks/", {"target": prompt["target"], "dice": [18]})
    assert (moves(blow["changes"]), owner.get(ilse)["conditions"]) == ([("hp", 10, 5)], ["shaken"])

    owner.post(ilse + "rests/", {"rest": "nap", "dice": [3]})

    assert [owner.get(ilse)[key] for key in ("hp", "conditions", "prompts")] == [8, [], []]


def test_a_condition_is_set_by_hand_and_only_a_gm_makes_one_up(gm, owner, ilse):
    owner.post(ilse + "conditions/", {"condition": "On fire", "on": True}, 403)
    for condition, on in (("On fire", True), ("shaken", True), ("shaken", False)):
        gm.post(ilse + "conditions/", {"condition": condition, "on": on})

    assert owner.get(ilse)["conditions"] == ["On fire"]


def test_an_ability_shows_its_current_value(owner, ilse):
    owner.post(ilse + "adjustments/", {"field": "con", "by": -3})

    [con] = [each for each in owner.get(ilse)["abilities"] if each["key"] == "con"]
    assert (con["score"], con["max"]) == (7, 10)


def test_a_level_is_taken_once_it_is_due(table, owner, ilse):
    owner.post(ilse + "levels/", {}, 409)
    table.give(table.ilse, xp=owner.get(ilse + "pending/")["next_level_at"])

    owner.post(ilse + "levels/", {"dice": [4]})

    assert [owner.get(ilse)[key] for key in ("level", "levels_due", "max_hp")] == [2, 0, 14]


def test_an_opposed_roll_holds_both_sides(owner, ilse):
    body = {"target": "str", "foe_score": 12, "dice": [1, 5]}

    rolls = owner.post(ilse + "opposed-rolls/", body)["rolls"]

    assert [(x["band"], x["success"]) for x in rolls] == [("triumph", True), ("pass", False)]
    unknown = body | {"foe_target": "juggling"}
    assert owner.post(ilse + "opposed-rolls/", unknown, 400)["field"] == "foe_target"


def test_a_power_is_given_and_paid_for(gm, owner, ilse):
    owner.post(ilse + "power-uses/", {"power": "spark"}, 409)
    gm.post(ilse + "powers/", {"power": "spark"})

    used = owner.post(ilse + "power-uses/", {"power": "spark"})

    assert moves(used["changes"]) == [("track:luck", 30, 28)]
    assert [(x["name"], x["text"]) for x in owner.get(ilse)["powers"]] == [("Spark", "Lore")]


def test_gear_from_a_table_fills_slots_and_an_item_wears(table, gm, owner, campaign, ilse):
    loot = gm.post(campaign + "table-rolls/", {"table": "loot", "character": table.ilse})
    lamp = owner.post(ilse + "gear/", {"name": "Lamp", "quantity": 3})["item"]
    owner.post(f"{ilse}gear/{lamp}/uses/")

    sheet = owner.get(ilse)
    assert loot["given"] == [{"item": sheet["gear"][0]["id"], "quantity": 1}]
    assert (sheet["slots"], sheet["gear"][1]["used"]) == ({"filled": 5, "total": 20}, 1)


def test_an_own_skill_is_on_one_sheet_and_in_its_quotes_alone(table, owner, ilse):
    other = f"characters/{table.roll(table.owner, 'Oda')}/"
    owner.post(ilse + "skills/", {"name": "Abseiling", "like": "climbing"})

    for path, has in ((ilse, True), (other, False)):
        assert ("Abseiling" in column(owner.get(path)["skills"], "name")) == has
        assert ("Abseiling" in column(owner.results(path + "training-quotes/"), "name")) == has


def test_first_choices_are_made_by_hand_or_all_at_once(table, campaign):
    table.change_rules(**with_a_trade_to_choose(table.rules))
    owner = Api.of(table.owner)
    one, other = (f"characters/{owner.post(campaign + 'characters/')['id']}/" for _ in range(2))
    assert owner.get(one + "pending/")["tables_to_choose"] == ["trade"]

    owner.post(one + "rows/", {"table": "trade", "row": "roofer"})
    chosen = owner.post(other + "choose-for-me/")

    pending = owner.get(one + "pending/")
    assert (pending["row_points"], pending["row_skills"]) == (5, ["climbing"])
    owner.post(one + "points/", owner.get(one + "suggested-points/"))
    assert owner.get(one)["choice"] is None
    assert (chosen["choice"], column(chosen["rows"], "key")) == (None, ["roofer"])
    owner.post(other + "choose-for-me/", {}, 409)


def test_a_typed_character_names_tracks_and_has_no_choice_pending(table, gm, campaign):
    table.change_rules(**with_a_trade_to_choose(table.rules))
    scores = {each.key: 9 for each in RULES.abilities} | {"luck": 4}

    sheet = gm.post(campaign + "characters/typed/", {"scores": scores})

    tracks = {each["key"]: each["value"] for each in sheet["tracks"]}
    assert (sheet["choice"], tracks["luck"], tracks["nerve"]) == (None, 4, 12)


def test_a_presets_file_holds_its_rules(anyone):
    file = anyone.send("GET", "rulesets/three-saves/file/")

    assert read_ruleset(tomllib.loads(file.content.decode())) == preset("three-saves")
    anyone.get("rulesets/chess/file/", 404)


def test_the_schema_describes_rules_with_every_mechanism(owner, campaign):
    rules = owner.get(campaign + "ruleset/")

    assert rules["tables"][0]["rows"][0]["effects"] == ["give mail"]


@pytest.mark.parametrize("slug", SLUGS)
def test_the_schema_describes_each_preset(anyone, slug):
    assert anyone.get(f"rulesets/{slug}/")["name"] == preset(slug).name
