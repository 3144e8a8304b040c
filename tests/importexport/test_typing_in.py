import pytest
from django.urls import reverse

from charforge.characters.models import Character
from charforge.characters.queries.sheets import sheet_data
from charforge.characters.services.importing import TypedCharacterInput, type_in
from rolls import presets
from rolls.errors import BadInput
from tests.cast import Table, character
from tests.importexport.files.played import everything
from tests.rolls.sheets import amended
from tests.web.visitor import Shown, Visitor

ABILITIES = {"str": 9, "dex": 8, "wil": 7}


def typed(table, rows=None, **scores):
    params = TypedCharacterInput(scores=ABILITIES | scores, rows=rows or {})
    return sheet_data(None, character(type_in(table.gm, params)))


@pytest.mark.parametrize("slug", presets.SLUGS)
def test_the_form_takes_just_the_abilities_and_leaves_no_choice(db, slug):
    table = Table(ruleset=slug)
    form = Shown(Visitor(table.gm), reverse("type-in", args=[table.id]))
    scores = {f"scores.{each.key}": "12" for each in table.rules.abilities}

    form.press("Bring this character in", **scores)

    data = sheet_data(None, Character.objects.get())
    assert {each["score"] for each in data["abilities"]} == {12}
    assert data["choice"] is None
    assert len(data["tracks"]) == len(table.rules.tracks)


def test_scores_may_name_tracks_full_scores_and_the_level_and_what_is_given_stands(db):
    rows = {"class": "warden", "past": "bailiff"}
    data = typed(Table(everything()), rows, nerve=5, hp=4, max_str=12, level=3)

    assert data["tracks"][:2] == [
        {"key": "hp", "name": "Hit points", "value": 4, "max": 4},
        {"key": "nerve", "name": "Nerve", "value": 5, "max": 11},
    ]
    assert [data["abilities"][0][part] for part in ("score", "max")] == [9, 12]
    assert (data["level"], data["skills"][1]["score"]) == (3, 15)
    assert [each["name"] for each in data["gear"]] == ["Mail", "Club", "Torch"]
    assert [each["name"] for each in data["powers"]] == ["Glow", "Hush"]


def test_a_skill_that_follows_its_ability_is_typed_as_it_shows(db):
    generation = everything().generation.model_dump() | {"skill_score": "@ability + 2 * @own"}
    table = Table(amended(everything(), generation=generation))

    assert typed(table, brawl=13)["skills"][0]["score"] == 13
    with pytest.raises(BadInput, match="Brawl cannot be 12 with these abilities"):
        typed(table, brawl=12)


@pytest.mark.parametrize(
    ("given", "param"),
    [
        ({"max_str": 8}, "scores.str"),
        ({"max_dex": 9}, "scores"),
        ({"level": 0}, "scores.level"),
        ({"nerve": 12}, "scores.track:nerve"),
        ({"rows": {"class": "cook"}}, "rows.class"),
        ({"rows": {"finds": "a-stub"}}, "rows.finds"),
    ],
)
def test_what_does_not_fit_is_refused_at_its_place(db, given, param):
    with pytest.raises(BadInput) as refusal:
        typed(Table(everything()), **given)

    assert refusal.value.field == param
