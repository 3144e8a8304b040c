import pytest

from charforge.characters import inputs
from charforge.characters.queries.progress import progress_of
from charforge.characters.queries.replay import discrepancies
from charforge.characters.queries.sheets import sheet_data
from charforge.characters.services import calls, creation, first_choices, growth, play
from charforge.core.errors import Forbidden
from rolls.errors import BadInput, Refused
from rolls.presets import preset
from tests.api.client import Api, moves
from tests.cast import TEN, Table, character, entry, sheet
from tests.rolls.sheets import amended, edited
from tests.web.visitor import Visitor, character_page, text_of

SWAP = {"str": 3, "con": 18}


def arranged_table(**generation):
    """Ilse has Strength 18 and Constitution 3. All other dice came to 10, but 3 for hit points."""
    rules = preset("all-the-way")
    generation["abilities"] = {"method": "arranged", "dice": "3d6"}
    table = Table(amended(rules, generation=dict(rules.generation) | generation), table_dice=True)
    dice = [6, 6, 6, *TEN, 1, 1, 1, *TEN * 35, 1, 1, 1, *TEN]
    table.ilse = creation.roll_character(
        table.owner, inputs.NewCharacterInput(name="Ilse", dice=dice)
    )
    return table


@pytest.fixture
def arranged(db):
    return arranged_table()


@pytest.fixture
def pointed(db):
    table = Table(ruleset="percentile", table_dice=True)
    table.ilse = creation.roll_character(table.owner, inputs.NewCharacterInput(name="Ilse"))
    return table


def arrange(table, seat=None, **scores):
    return first_choices.arrange(
        seat or table.owner, table.ilse, inputs.ArrangeInput(scores=scores)
    )


def spend(table, finish=False, **points):
    params = inputs.SpendPointsInput(points=points, finish=finish)
    return first_choices.spend_points(table.owner, table.ilse, params)


def waiting_for(table):
    view = sheet_data(None, character(table.ilse))
    return view["choice"], view["points_left"]


def numbers(table, *fields):
    return [sheet(table.ilse)[field] for field in fields]


def test_skills_and_hit_points_follow_the_arranged_scores_on_the_same_dice(arranged):
    fields = ("str", "con", "jumping", "fortitude-saving-throws", "riding", "hp", "max_hp")
    assert numbers(arranged, *fields) == [18, 3, 13, 7, 10, 1, 1]
    made = entry(arrange(arranged, **SWAP))
    assert numbers(arranged, *fields) == [3, 18, 7, 13, 10, 6, 6]
    assert (made.rolls, made.advancement) == ([], True)
    assert made.note == "With the same dice, these followed: Hit points 1 to 6; 7 skills."
    assert list(discrepancies(character(arranged.ilse))) == []


def test_scores_are_arranged_once_by_their_player_unless_a_gm_undoes_it(arranged):
    rolled = sheet(arranged.ilse)
    with pytest.raises(Forbidden):
        arrange(arranged, arranged.teammate)
    made = arrange(arranged, **SWAP)
    with pytest.raises(Refused, match="done once"):
        arrange(arranged, str=18, con=3)
    with pytest.raises(Forbidden):
        arranged.undo(made, arranged.owner)
    arranged.undo(made)
    assert (sheet(arranged.ilse), waiting_for(arranged)) == (rolled, ("arrange", 0))


@pytest.mark.parametrize(
    ("scores", "why"), [({"con": 18}, "Still to place: 3"), ({"riding": 18}, "is a skill")]
)
def test_only_the_rolled_scores_can_be_placed(arranged, scores, why):
    with pytest.raises(BadInput, match=why):
        arrange(arranged, **scores)


def test_scores_stay_among_abilities_that_share_their_dice(db):
    rules = preset("pool-three")
    abilities = [*rules.abilities[:2], {"key": "wil", "name": "Will", "dice": "30"}]
    generation = dict(rules.generation) | {"abilities": {"method": "arranged", "dice": "d6"}}
    table = Table(amended(rules, abilities=abilities, generation=generation))
    with pytest.raises(BadInput, match="rolled on d6"):
        arrange(table, str=30, wil=sheet(table.ilse)["str"])


def test_arranging_reads_the_dice_by_the_formulas_that_rolled_them(arranged):
    sailing = {"key": "sailing", "name": "Sailing", "ability": "str"}
    generation = dict(arranged.rules.generation) | {"skills": "@ability", "hit_points": "d4"}
    arranged.change_rules(skills=[*arranged.rules.skills, sailing], generation=generation)
    arranged.give(arranged.ilse, jumping=1)
    arrange(arranged, **SWAP)
    assert numbers(arranged, "jumping", "sailing", "hp") == [8, 3, 6]


def test_keeping_the_scores_changes_nothing_whatever_happened_since_the_roll(arranged):
    arranged.change_rules(skills=edited(arranged.rules, "climbing", ability="con"))
    arranged.give(arranged.ilse, dex=-7, con=15)
    made = entry(arrange(arranged))
    assert [change.field for change in made.changes.all()] == ["to_arrange"]


def test_scores_cannot_be_arranged_to_take_back_gold_that_is_spent(db):
    table = arranged_table(gold="3d6 + @str * 100")
    table.adjust("gold", -311, table.owner)
    with pytest.raises(Refused, match="1,500 gold less, and the purse holds 1,499"):
        arrange(table, **SWAP)
    table.give(table.ilse, gold=1)
    arrange(table, **SWAP)
    assert numbers(table, "gold") == [0]


@pytest.mark.parametrize("roll_now", [True, False])
def test_a_party_check_names_those_it_passes_over_but_no_hidden_one(pointed, roll_now):
    spend(pointed, finish=True)
    creation.roll_character(pointed.teammate, inputs.NewCharacterInput(name="Bo"))
    creation.roll_hidden_characters(pointed.gm, inputs.NewHiddenCharactersInput())
    call = calls.call_for_check(pointed.gm, inputs.PartyCheckInput(target="aim", roll_now=roll_now))
    assert entry(call).note == "Left out, with first choices still to make: Bo."


def test_arranging_comes_before_points_and_then_is_the_sheet_after_both(db):
    table = arranged_table(skill_points=5)
    with pytest.raises(Refused, match="Arrange the scores first"):
        spend(table, jumping=5)
    with pytest.raises(Refused, match="until the scores are arranged"):
        table.check("riding", 1)
    arrange(table, **SWAP)
    table.undo(spend(table, riding=5))
    spend(table, jumping=5)
    progress = progress_of(character(table.ilse))
    starts = {each["key"]: each["start"] for each in progress["scores"]}
    assert (starts["str"], starts["jumping"], starts["riding"]) == (3, 12, 10)
    assert not any(progress["points_gained"].values())


def test_points_can_be_spent_in_several_sittings_and_the_last_opens_play(pointed):
    spend(pointed, aim=60, duck=50)
    assert waiting_for(pointed) == ("points", 190)
    with pytest.raises(BadInput, match="Take off 10"):
        spend(pointed, tongues=75, sciences=75, make=50)
    spend(pointed, tongues=75, sciences=75, make=40)
    assert waiting_for(pointed) == (None, 0)
    assert entry(pointed.check("aim", 80)).rolls[0]["success"]
    assert list(discrepancies(character(pointed.ilse))) == []


def test_nothing_is_rolled_until_the_player_is_finished_and_no_points_are_spent_after(pointed):
    with pytest.raises(Refused, match="Ilse cannot roll until the skill points are spent"):
        pointed.check("aim", 1)
    with pytest.raises(Refused, match="cannot roll until"):
        growth.train(pointed.owner, pointed.ilse, inputs.TrainInput(target="aim"))
    with pytest.raises(Refused, match="nobody in the party"):
        calls.call_for_check(pointed.gm, inputs.PartyCheckInput(target="aim", roll_now=True))
    assert entry(spend(pointed, finish=True, aim=10)).note == "290 points given up."
    pointed.check("aim", 1)
    with pytest.raises(Refused, match="no skill points left"):
        spend(pointed, aim=10)


@pytest.mark.parametrize(
    ("points", "why"), [({"str": 1}, "Points go on skills"), ({"aim": 0}, "Put")]
)
def test_points_must_go_on_a_skill(pointed, points, why):
    with pytest.raises(BadInput, match=why):
        spend(pointed, **points)


def test_a_gms_hidden_character_can_roll_at_once(pointed):
    extra = creation.roll_hidden_characters(pointed.gm, inputs.NewHiddenCharactersInput())
    assert entry(play.check(pointed.gm, extra, inputs.CheckInput(target="aim"))).kind == "check"


def test_the_pages_lead_from_arranging_to_points_to_the_sheet(db):
    table = arranged_table(skill_points=5, skill_cap=12)
    owner, page = Visitor(table.owner), character_page(table.ilse, "arrange/")
    assert "Mara has yet to do this" in Visitor(table.teammate).read(page)
    refused = owner.submit(page, "arrange", "arranging", **{"scores.con": 18})
    assert (refused.status_code, text_of(refused).count("Still to place: 3")) == (400, 1)
    arranged = owner.submit(page, "arrange", **{"scores.str": 3, "scores.con": 18})
    assert "5 points left" in text_of(arranged)

    page = arranged.request["PATH_INFO"]
    refused = owner.submit(page, "spend", "spreading", **{"points.riding": 3, "points.jumping": 1})
    assert "Riding can take 2" in text_of(refused)
    assert 'name="points.jumping" value="1"' in refused.content.decode()
    spent = owner.submit(page, "spend", **{"points.riding": 2, "points.jumping": ""})
    assert "3 points left" in text_of(spent)
    finished = owner.submit(page, "spend", finish="true")
    assert finished.request["PATH_INFO"] == character_page(table.ilse)
    assert "Nothing left to choose" in owner.read(page)


def test_the_api_makes_both_choices(db):
    table = arranged_table(skill_points=5)
    api, path = Api.of(table.owner), f"characters/{table.ilse}/"
    assert api.get(path)["choice"] == "arrange"
    assert ("con", 3, 18) in moves(api.post(path + "arrangement/", {"scores": SWAP})["changes"])
    assert api.post(path + "points/", {"points": {"riding": -1}}, 400)["field"] == "points"
    assert ("riding", 10, 12) in moves(
        api.post(path + "points/", {"points": {"riding": 2}})["changes"]
    )
    assert (api.get(path)["choice"], api.get(path)["points_left"]) == ("points", 3)
