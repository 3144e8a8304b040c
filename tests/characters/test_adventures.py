import pytest

from charforge.characters import inputs
from charforge.characters.queries.party import PartyFilter, party_table
from charforge.characters.queries.recap import recap
from charforge.characters.queries.review import review_adventure
from charforge.characters.services import growth, identity
from charforge.core.errors import NotFound
from rolls.errors import BadInput, Refused
from tests.cast import entry, fresh, sheet


def review(table):
    return review_adventure(fresh(table.gm))


def test_the_review_lists_each_tick_with_this_adventures_tries(table):
    table.check("riding", 19)
    table.end_adventure()
    table.check("jumping", 20)
    table.undo(table.check("riding", 18))
    table.check("riding", 20, difficulty="hard")
    table.check("riding", 12, modifier=5)
    [tick] = review(table)["ticks"]
    assert (tick["character_name"], tick["name"], tick["score"]) == ("Ilse", "Riding", 10)
    tries = [(each["total"], each["success"], each["conditions"]) for each in tick["tries"]]
    assert tries == [(20, False, "hard"), (12, True, "+5")]


def test_the_review_lists_only_gold_that_players_gave_themselves(table):
    table.adjust("gold", 7)
    table.adjust("gold", -5, table.owner)
    table.undo(table.adjust("gold", 9, table.owner))
    found = table.adjust("gold", 500, table.owner)
    assert [(each["entry"], each["amount"]) for each in review(table)["gold"]] == [(found, 500)]


def test_ending_pays_those_present_strikes_ticks_and_takes_gold_back(table):
    absent = table.roll(table.teammate, "Bran")
    table.check("riding", 1)
    table.check("jumping", 1)
    found = table.adjust("gold", 500, table.owner)
    choices = {"present": [table.ilse], "strike": [f"{table.ilse}:jumping"], "undo": [found]}
    assert (
        table.end_adventure(xp=300, gold=20, weeks=2, review=review(table)["id"], **choices) == "1"
    )
    fields = ("xp", "gold", "weeks", "due:riding", "due:jumping", "tick:riding", "tick:jumping")
    assert [sheet(table.ilse)[field] for field in fields] == [300, 120, 2, 1, 0, 0, 0]
    assert sheet(absent)["xp"] == 0
    assert entry(table.check("riding", 1)).adventure == 2


@pytest.mark.parametrize(
    "since", [lambda table: table.check("riding", 1), lambda table: table.end_adventure()]
)
def test_a_stale_review_ends_nothing(table, since):
    seen = review(table)["id"]
    since(table)
    with pytest.raises(Refused, match="Look once more"):
        table.end_adventure(review=seen)


@pytest.mark.parametrize("field", ["present", "strike", "undo"])
def test_an_unknown_choice_is_named(table, field):
    with pytest.raises(BadInput, match=f"“nope” in “{field}”"):
        table.end_adventure(**{field: ["nope"]})


def test_gold_that_cannot_be_taken_back_stops_the_whole_ending(table):
    found = table.adjust("gold", 500, table.owner)
    table.adjust("gold", -400, table.owner)
    with pytest.raises(Refused, match="Ilse has already spent that"):
        table.end_adventure(xp=5, undo=[found])
    assert (sheet(table.ilse)["xp"], fresh(table.gm).campaign.adventure) == (0, 1)


def test_due_rolls_add_up_and_the_gm_can_make_them_all(table):
    for _ in range(2):
        table.check("riding", 1)
        table.end_adventure()
    assert len(entry(growth.improve_party(table.gm)).rolls) == 2
    with pytest.raises(Refused, match="Nobody in the party"):
        growth.improve_party(table.gm)


def test_the_recap_shows_what_was_earned_what_rose_and_what_is_due(table):
    for key in ("riding", "jumping"):
        table.check(key, 1)
    table.end_adventure(title="The Salt Mine", xp=10)
    rises = [
        growth.improve(table.owner, table.ilse, inputs.ImproveInput(target=key, dice=[6, 6, 6]))
        for key in ("riding", "jumping")
    ]
    table.undo(rises[1])
    told = recap(fresh(table.teammate), 1)
    [ilse] = told["characters"]
    assert told["title"] == "The Salt Mine"
    assert ilse["earned"] == "Earned 10 XP, 2 improvement rolls (Jumping, Riding)"
    assert (ilse["rose"], ilse["due"]) == ([{"name": "Riding", "before": 10, "after": 11}], 1)
    for number in (2, 10**25):
        with pytest.raises(NotFound, match="has not ended"):
            recap(table.gm, number)


def test_the_party_table_sorts_searches_and_counts(table):
    table.check("riding", 1)
    table.end_adventure()
    table.check("jumping", 1)
    table.give(table.roll(table.teammate, "Żaneta"), tracking=4)
    identity.set_status(table.gm, table.roll(table.gm, "alf"), inputs.SetStatusInput(status="dead"))

    def names(**wanted):
        return [row["name"] for row in party_table(table.owner, PartyFilter(**wanted))]

    assert names(show="all") == ["alf", "Ilse", "Żaneta"]
    assert names(sort="tracking") == names(reverse=True) == ["Żaneta", "Ilse"]
    assert names(search="żAN") == names(search="tomek") == ["Żaneta"]
    ilse = party_table(table.gm, PartyFilter(sort="due"))[0]
    assert (ilse["ticks"], ilse["due"], ilse["gold"], ilse["scores"]["str"]) == (1, 1, 100, 10)
    with pytest.raises(BadInput):
        names(sort="notes")
