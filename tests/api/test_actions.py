import pytest

from tests.api.client import column, moves
from tests.cast import TEN

SLEEP = {"target": "cast-magic-user-spells", "spell": "Sleep", "level": 1}


def test_a_passed_check_marks_a_tick_and_changes_nothing(owner, ilse):
    entry = owner.post(ilse + "checks/", {"target": "climbing", "modifier": 2, "dice": [11]})

    assert [entry[key] for key in ("kind", "actor", "adventure", "source")] == [
        "check",
        "Mara",
        1,
        "table",
    ]
    [roll] = entry["rolls"]
    assert (roll["dice"], roll["total"], roll["against"], roll["success"]) == ([11], 11, 12, True)
    assert (entry["changes"], moves(entry["marks"])) == ([], [("tick:climbing", 0, 1)])
    assert owner.get(f"entries/{entry['id']}/") == entry


def test_a_gm_marks_an_attack_without_armour_class_as_a_hit(gm, owner, ilse):
    attack = owner.post(ilse + "attacks/", {"target": "melee-attacks", "modifier": 1, "dice": [14]})
    assert (attack["rolls"][0]["total"], attack["rolls"][0]["success"]) == (15, None)

    hit = gm.post(f"entries/{attack['id']}/hit/")

    assert (hit["answers"], moves(hit["marks"])) == (attack["id"], [("tick:melee-attacks", 0, 1)])


def test_a_failed_spell_is_barred_until_a_new_day(gm, owner, campaign, ilse):
    owner.post(ilse + "castings/", {**SLEEP, "dice": [9]})
    assert owner.get(ilse)["barred_spells"] == ["sleep"]
    owner.post(ilse + "castings/", SLEEP, 409)

    assert gm.post(campaign + "new-day/")["summary"] == "Day 2 began"

    assert owner.post(ilse + "castings/", {**SLEEP, "dice": [8]})["rolls"][0]["success"]


def test_fate_rolls_again_what_just_failed(gm, owner, campaign, ilse):
    gm.patch(campaign, {"fate": True})
    failed = owner.post(ilse + "checks/", {"target": "climbing", "dice": [20]})
    assert owner.get(ilse + "pending/")["just_failed"] == failed["id"]

    fated = owner.post(ilse + "fate/", {"dice": [1]})

    assert (fated["answers"], moves(fated["marks"])) == (failed["id"], [("fate_spent", 0, 1)])


@pytest.mark.parametrize(("dice", "changes"), [([6, 4, 3], [("climbing", 10, 11)]), (TEN, [])])
def test_a_due_roll_is_spent_once_raise_or_no_raise(gm, owner, campaign, ilse, dice, changes):
    owner.post(ilse + "ticks/", {"target": "climbing"})
    gm.post(campaign + "end-adventure/")
    assert owner.get(ilse + "pending/")["rolls_due"] == {"climbing": 1}

    entry = owner.post(ilse + "improvements/", {"dice": dice})

    assert (moves(entry["changes"]), moves(entry["marks"])) == (changes, [("due:climbing", 1, 0)])
    owner.post(ilse + "improvements/", {}, 409)


def test_training_takes_gold_and_weeks(table, owner, ilse):
    table.give(table.ilse, gold=2000, weeks=2)

    entry = owner.post(
        ilse + "trainings/", {"target": "riding", "weeks": 2, "dice": [6, 6, 6, *TEN]}
    )

    assert sorted(moves(entry["changes"])) == [
        ("gold", 2100, 0),
        ("riding", 10, 11),
        ("weeks", 2, 0),
    ]


def test_an_advance_rolls_for_the_skills_under_an_ability(table, owner, ilse):
    table.give(table.ilse, xp=1000)

    entry = owner.post(ilse + "advances/", {"ability": "con", "dice": [6, 6, 6]})

    assert moves(entry["changes"]) == [("fortitude-saving-throws", 10, 11)]
    assert moves(entry["marks"]) == [("advances_spent", 0, 1)]


def test_a_player_undoes_their_own_last_change(owner, ilse):
    spent = owner.post(ilse + "adjustments/", {"field": "gold", "by": -30, "reason": "Rope"})
    assert (moves(spent["changes"]), spent["reason"]) == ([("gold", 100, 70)], "Rope")
    assert owner.get(ilse + "pending/")["last_change"] == spent["id"]

    undone = owner.post(f"entries/{spent['id']}/undo/")

    assert (moves(undone["changes"]), undone["undoes"]) == ([("gold", 70, 100)], spent["id"])
    assert owner.get(f"entries/{spent['id']}/")["undone_by"] == undone["id"]


def test_only_a_gm_sets_a_score(gm, owner, ilse):
    owner.post(ilse + "scores/", {"target": "str", "score": 18}, 403)

    entry = gm.post(ilse + "scores/", {"target": "str", "score": 18})

    assert entry["changes"] == [{"field": "str", "name": "Strength", "before": 10, "after": 18}]


def test_a_moved_character_answers_to_its_new_player(table, gm, owner, teammate, ilse):
    gm.post(ilse + "move/", {"seat": table.teammate.public_id})

    owner.post(ilse + "status/", {"status": "retired"}, 403)
    teammate.post(ilse + "status/", {"status": "retired"})
    assert [owner.get(ilse)[key] for key in ("player", "status")] == ["Tomek", "retired"]


def test_gear_is_carried_rolled_and_used_up(owner, ilse):
    item = owner.post(ilse + "gear/", {"name": "Dart", "quantity": 3, "damage": "d4+1"})["item"]

    damage = owner.post(f"{ilse}gear/{item}/damage/", {"dice": [3]})
    owner.post(f"{ilse}gear/{item}/adjustments/", {"by": -1})

    assert damage["rolls"][0]["total"] == 4
    assert column(owner.get(ilse)["gear"], "quantity") == [2]


def test_a_free_roll_shows_the_die_that_was_dropped(owner, campaign):
    entry = owner.post(campaign + "rolls/", {"expression": "4d6kh3", "dice": [6, 1, 4, 3]})

    assert (entry["rolls"][0]["total"], entry["rolls"][0]["dropped"]) == (13, [1])


def test_real_dice_are_forbidden_even_to_a_gm_where_they_are_off(gm, campaign, ilse):
    gm.patch(campaign, {"table_dice": False})

    gm.post(ilse + "checks/", {"target": "str", "dice": [1]}, 403)
    assert gm.post(ilse + "checks/", {"target": "str"})["source"] == "server"


@pytest.mark.parametrize(
    ("dice", "said"),
    [
        ([], "die 1 is needed next, a d6"),
        ([6], "die 2 is needed"),
        ([7], "cannot show 7"),
        ([1, 1], "takes 1, not 2"),
    ],
)
def test_wrong_dice_are_explained_and_not_stored(owner, campaign, dice, said):
    error = owner.post(campaign + "rolls/", {"expression": "d6!", "dice": dice}, 400)

    assert said in error["detail"]
    assert error["field"] == "dice"
    assert owner.results(campaign + "log/") == []
