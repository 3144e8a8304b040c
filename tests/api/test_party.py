from tests.api.client import column


def test_the_party_table_says_who_is_best(table, gm, owner, campaign, ilse):
    table.give(table.roll(table.teammate, "Wit"), climbing=3)

    rows = owner.results(campaign + "party/?sort=climbing")

    assert [(row["name"], row["scores"]["climbing"]) for row in rows] == [("Wit", 13), ("Ilse", 10)]
    assert column(gm.results(campaign + "party/?search=mara"), "name") == ["Ilse"]


def test_a_party_check_is_answered_by_players_and_then_for_the_rest(
    table, gm, owner, campaign, ilse
):
    table.roll(table.teammate, "Wit")
    call = gm.post(campaign + "party-checks/", {"target": "swimming", "difficulty": "hard"})
    assert owner.get(ilse + "pending/")["call"] == call["id"]

    answer = owner.post(ilse + "answers/", {"dice": [5]})
    everyone = gm.post(campaign + "party-answers/")

    assert (answer["rolls"][0]["against"], answer["rolls"][0]["success"]) == (6, True)
    assert column(everyone["results"], "character_name") == ["Wit", "Ilse"]
    assert owner.get(f"entries/{call['id']}/answers/") == everyone


def test_an_adventure_ends_on_its_review_and_leads_to_a_recap(gm, owner, campaign, ilse):
    for target in ("jumping", "climbing"):
        owner.post(ilse + "checks/", {"target": target, "dice": [1]})
    owner.post(ilse + "adjustments/", {"field": "gold", "by": 500})
    review = gm.get(campaign + "review/")
    verdicts = {"strike": [review["ticks"][0]["id"]], "undo": column(review["gold"], "entry")}

    recap = gm.post(campaign + "end-adventure/", {"title": "The Mine", "gold": 20, **verdicts})

    assert (recap["number"], column(recap["characters"], "due")) == (1, [1])
    assert owner.get(ilse)["gold"] == 120
    assert owner.get(campaign + "adventures/1/") == recap
    assert column(owner.results(campaign + "adventures/"), "title") == ["The Mine"]
    owner.get(campaign + "adventures/2/", 404)


def test_a_gm_makes_the_due_rolls_of_the_whole_party(gm, campaign, ilse):
    gm.post(ilse + "ticks/", {"target": "riding"})
    gm.post(campaign + "end-adventure/")

    [entry] = gm.post(campaign + "party-improvements/")["results"]

    assert (entry["kind"], column(entry["rolls"], "target")) == ("improvement", ["riding"])
    gm.post(campaign + "party-improvements/", {}, 409)
