"""From the home page to a playable character, and its growth, under rules with choices."""

import re

import pytest

from charforge.campaigns.models import Campaign
from charforge.campaigns.queries.rules import rules_of
from charforge.characters.inputs import ChooseRowInput, NewCharacterInput
from charforge.characters.models import Entry
from charforge.characters.services import creation, first_choices
from charforge.importexport.ruleset_files import read_file
from charforge.web import layout
from rolls import fields, presets
from rolls.mechanics.powers import powers_on
from tests.cast import Table, character, sheet
from tests.rolls.sheets import amended
from tests.web.visitor import Visitor, campaign_page, character_page, text_of


def rolled(slug, dice=None, rules=None):
    table = Table(rules, ruleset=slug, table_dice=True)
    table.ilse = creation.roll_character(table.owner, NewCharacterInput(name="Ilse", dice=dice))
    return table, Visitor(table.owner)


def count(kind):
    return Entry.objects.filter(kind=kind).count()


@pytest.mark.parametrize("slug", presets.SLUGS)
def test_an_invite_leads_to_a_playable_character_in_one_tap_or_two(db, slug):
    table, mara = Table(ruleset=slug), Visitor()
    landed = mara.open(f"/join/{table.invite}/").press("Roll my character", name="Mara")
    reveal = landed.request["PATH_INFO"]
    if "Choose for me" in text_of(landed):
        landed = mara.open(reveal).press("Choose for me", name="Ilse")
        assert (landed.request["PATH_INFO"], "Ilse" in text_of(landed)) == (reveal, True)

    made = reveal.split("/")[2]
    rows = [row.name for _table, row in table.rules.rows_held(sheet(made))]
    gear = character(made).items.values_list("name", flat=True)
    powers = [each.text for each in powers_on(table.rules, sheet(made))]
    assert len(rows) >= sum(bool(each.at_creation) for each in table.rules.tables)
    assert [x for x in ("Start playing", *rows, *gear, *powers) if x not in text_of(landed)] == []


def test_a_second_tap_on_choose_for_me_chooses_nothing_more(db):
    table, mara = rolled("investigators")
    one, two = (mara.open(character_page(table.ilse, "rolled/")) for _tab in range(2))
    points = mara.open(character_page(table.ilse, "choose/"))

    assert "Good at" in text_of(one.press("Choose for me"))
    assert one.press("Choose for me").status_code == 200
    assert "changed elsewhere" in text_of(two.press("Choose for me", name="Other"))
    assert "no choice left" in text_of(points.press("Choose for me"))
    assert (count("choice"), count("points"), character(table.ilse).name) == (1, 1, "Ilse")


def test_a_row_is_taken_once_and_never_by_accident(db):
    table, mara = rolled("old-school")
    path = character_page(table.ilse, "choose/")
    one, two = mara.open(path), mara.open(path)
    assert re.search("Thief Leather, light feet.*Lockpicks", mara.read(path))

    assert "Pick one first" in text_of(one.press("Take this one"))
    for _tap in range(2):
        landed = one.press("Take this one", row="thief")
        assert landed.request["PATH_INFO"] == character_page(table.ilse)
    assert "Class is settled" in text_of(two.press("Take this one", row="fighter"))
    assert "Class is settled" in text_of(two.press("Roll for it"))
    assert (count("choice"), fields.marked(sheet(table.ilse), fields.ROW)) == (1, ["class:thief"])


def test_the_reveal_shows_the_hit_points_that_a_class_gave(db):
    table, mara = rolled("old-school", [3, 3, 4] * 6)
    first_choices.choose_row(
        table.owner, table.ilse, ChooseRowInput(table="class", row="fighter", dice=[7])
    )

    text = mara.read(character_page(table.ilse, "rolled/"))
    assert re.findall(r"Hit points (\d+)", text) == ["7"]


def test_a_row_and_its_effects_can_be_rolled_on_real_dice(db):
    table, mara = rolled("old-school", [3, 3, 4] * 6)
    page = mara.open(character_page(table.ilse, "choose/"))

    assert "roll d4" in text_of(page.press("Roll for it", real="true", row="fighter"))
    page.press("Roll for it", real="true", row="fighter", dice="4 3")
    assert (sheet(table.ilse)["row:class:thief"], sheet(table.ilse)["max_hp"]) == (1, 3)


def test_the_points_page_leads_with_the_occupation_and_shows_both_purses(db):
    # Every die is a 2, so Education and Intelligence are 50.
    table, mara = rolled("investigators", [2] * 21)
    row = table.rules.tables_by_key["occupation"].rows[0]
    landed = mara.open(character_page(table.ilse, "choose/")).press("Take this one", row=row.key)
    path, text = landed.request["PATH_INFO"], text_of(landed)

    assert f"300 points left Spend these 200 for {row.name} skills 100 for any" in text
    assert "Forbidden lore 0 takes no points" in text
    assert set(re.findall(r'name="points\.([\w-]+)"', landed.text)[: len(row.skills)]) == set(
        row.skills
    )
    others = [x.key for x in table.rules.skills if x.key not in row.skills][:3]
    refused = mara.open(path).press("Spend these", **{f"points.{key}": 40 for key in others})
    assert "Only 100 of the points can go on any skill" in text_of(refused)

    suggested = mara.open(path + "?suggest")
    assert count("points") == 0
    for _tap in range(2):
        assert suggested.press("Spend these").request["PATH_INFO"] == character_page(table.ilse)
    assert (count("points"), sheet(table.ilse)[fields.SKILL_POINTS]) == (1, 0)


def test_a_skill_that_follows_its_ability_shows_what_each_point_makes_it(db):
    rules = presets.preset("all-the-way")
    own = {"skills": "0", "skill_score": "@ability + 2 * @own", "skill_points": 9, "skill_cap": 2}
    rules = amended(rules, generation=rules.generation.model_dump() | own)
    table, mara = rolled("all-the-way", [3, 3, 4] * 6, rules)

    page = mara.get(character_page(table.ilse, "points/")).text
    assert 'max="2" placeholder="+0" data-score="10" data-scores="[10, 12, 14]"' in page


def test_the_reveal_keeps_a_tables_rolls_apart_from_the_abilities(db):
    rules = presets.preset("three-saves")
    boon = {"key": "boon", "name": "Boon", "at_creation": "roll"}
    boon["rows"] = [{"name": name, "effects": ["improve str"]} for name in ("One", "Two")]
    table, mara = rolled("three-saves", [3, 3, 4] * 3, amended(rules, tables=[*rules.tables, boon]))

    page = mara.get(character_page(table.ilse, "rolled/")).text
    abilities = re.search('class="rolls abilities">(.*?)</ol>', page, re.DOTALL)[1]
    assert (abilities.count("<li>"), '<span class="what">Boon' in page) == (3, True)


def test_a_level_is_taken_once_however_stale_the_page(db):
    table, mara = rolled("three-saves")
    path = character_page(table.ilse, "improve/")
    text = mara.read(path)
    assert "Level 2 comes at 1" in text
    assert [x for x in ("By use", "By experience", "By training", "Take level") if x in text] == []

    gm, ending = Visitor(table.gm), campaign_page(table, "end-adventure/")
    assert ("short of the next" in gm.read(ending), "ticks" in gm.read(ending)) == (True, False)
    assert "2 levels to take" in text_of(gm.open(ending).press("End the adventure", xp=4))

    one, two = mara.open(path), mara.open(path)
    for _tap in range(2):
        assert "Reached level 2" in text_of(one.press("Take level 2"))
    assert two.press("Take level 2").status_code == 409
    assert count("level") == 1
    assert "Level 1 → 2" in mara.read(campaign_page(table, "adventures/1/"))


@pytest.mark.parametrize(
    ("improvement", "said"),
    [
        ({"bonus": "@int / 5"}, "3d6 + 2 over the score raises it by 1"),
        ({"automatic": True, "gain": "d4"}, "rises by d4, with no roll"),
    ],
)
def test_improve_says_how_a_score_rises(db, improvement, said):
    rules = amended(presets.preset("all-the-way"), improvement=improvement)
    table, mara = rolled("all-the-way", [3, 3, 4] * 6, rules)

    assert said in mara.read(character_page(table.ilse, "improve/"))


def test_a_skill_of_ones_own_is_offered_only_to_its_holder(table, owner, teammate, ilse):
    other = character_page(table.roll(table.teammate, "Bram"))
    one, two = owner.open(ilse + "manage/"), owner.open(ilse + "manage/")

    for _tap in range(2):
        assert one.press("Add the skill", name="Language (French)", under="int").status_code == 200
    assert "already" in text_of(two.press("Add the skill", name="language (french)"))
    assert "Language (French)" in owner.read(ilse + "improve/")
    assert "Language (French)" not in teammate.read(other + "improve/")
    assert "Language (French)" not in teammate.read(other + "manage/").partition("Add a skill")[0]


def test_a_skill_of_ones_own_can_start_like_another(db):
    table, mara = rolled("investigators")
    first_choices.choose_for_me(table.owner, table.ilse)

    page = mara.open(character_page(table.ilse, "manage/"))
    page.press("Add the skill", name="Eavesdrop", under="listen")
    assert sheet(table.ilse)["eavesdrop"] == 20


def test_a_gm_gives_and_removes_a_power_and_sets_a_full_score(db):
    rules = presets.preset("three-saves")
    rules = amended(rules, tables=[each for each in rules.tables if not each.at_creation])
    table, mara = rolled("three-saves", [3, 3, 4] * 3, rules)
    gm, path = Visitor(table.gm), character_page(table.ilse, "manage/")
    assert "A power to give" not in mara.read(path)

    one, two = gm.open(path), gm.open(path)
    one.press("Give it", power="hush")
    assert "has Hush already" in text_of(two.press("Give it", power="hush"))
    assert "Gave up the power Hush" in text_of(gm.open(path).press("Remove"))

    table.adjust("dex", -3)
    assert "Full Dexterity (now 10)" in gm.read(path)
    assert "Full Dexterity (now 12)" in text_of(gm.open(path).press("Set", target="dex", score=12))


@pytest.mark.parametrize("slug", presets.SLUGS)
def test_the_home_page_offers_each_preset_as_a_file(stranger, slug):
    assert read_file(stranger.get(f"/rulesets/{slug}.toml").content) == presets.preset(slug)


def test_a_house_rule_that_the_form_hid_is_not_applied(stranger):
    page = stranger.get("/").text
    assert 'data-hides="generation check" value="investigators"' in page
    assert 'data-hides="" value="all-the-way" checked' in page

    typed = {"name": "Fog", "ruleset": "investigators", "generation": "pool", "check": "3d6"}
    stranger.open("/").press("Create the campaign", **typed)
    assert rules_of(Campaign.objects.get()) == presets.preset("investigators")
    assert stranger.get("/rulesets/chess.toml").status_code == 404


def test_the_invite_says_how_any_rules_play():
    rules = presets.preset("pool-three")
    normal = {"key": "normal", "dice": "d20", "against": "15"}
    high = {"roll": "high", "ties": "succeed", "difficulties": [normal]}

    assert layout.how_it_plays(amended(rules, checks=high)) == (
        "One throw of 12d6 makes your 3 abilities. Checks are d20, and high is good."
    )
    assert layout.how_it_plays(presets.preset("investigators")).endswith(
        "You choose your occupation, and put points on skills. Checks are d100 against your score."
    )
    assert "Most checks" in layout.how_it_plays(presets.preset("old-school"))
