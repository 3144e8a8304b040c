import pytest
from pydantic import ValidationError

from rolls.presets import SLUGS, preset
from rolls.ruleset import Ruleset
from rolls.ruleset.format1 import with_settings
from tests.rolls.sheets import amended


@pytest.mark.parametrize("slug", SLUGS)
def test_a_ruleset_survives_a_trip_through_json(slug):
    assert Ruleset.model_validate_json(preset(slug).model_dump_json()) == preset(slug)


@pytest.mark.parametrize(
    ("path", "value", "why"),
    [
        ("format", 3, "format"),
        ("colour", "red", "colour\n  Extra inputs"),
        ("checks.ties", "maybe", "checks.ties"),
        ("checks.hard.dice", "3d", "checks.difficulties.1.dice"),
        ("checks.hard.against", "@score + d6", "cannot roll dice"),
        ("training.price", "@level * 5", "unknown name"),
        ("generation.hit_points", "d6 + @luck", "names @luck, which these rules do not have"),
        ("generation.abilities.faces", [[1], [1]], "used only once"),
        ("generation.abilities.faces", [[7]], "from 1 to 6"),
        ("generation.abilities.faces", [[1], [2]], "one group of faces for each ability"),
        ("skills", [{"key": "gold", "name": "Gold", "ability": "str"}], "“gold” is already taken"),
        ("skills", [{"key": "dex", "name": "Dex", "ability": "str"}], "“dex” is already taken"),
        ("skills", [{"key": "a:b", "name": "A", "ability": "str"}], "skills.0.key"),
        ("skills", [{"key": "fly", "name": "Fly", "ability": "fly"}], "unknown ability"),
        ("modifiers", [{"from_score": n, "modifier": 0} for n in (5, 4)], "low scores to high"),
        ("experience.xp_per_advance", 0, "experience.xp_per_advance"),
    ],
)
def test_a_faulty_ruleset_is_refused_with_the_place_or_the_cause(pool_six, path, value, why):
    part = document = with_settings(pool_six.model_dump())
    *parents, last = path.split(".")
    for parent in parents:
        part = part[parent]
    part[last] = value
    with pytest.raises(ValidationError, match=why):
        Ruleset.model_validate(document)


def test_a_retired_skill_is_no_target(rules):
    skills = [skill.model_dump() | {"retired": skill.key == "riding"} for skill in rules.skills]
    assert rules.targets.keys() - amended(rules, skills=skills).targets.keys() == {"riding"}
