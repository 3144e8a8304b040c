from random import Random

import pytest

from charforge.importexport.ruleset_files import read_file, write_file
from rolls.dice import ServerDice
from rolls.mechanics import first_choices, tables
from rolls.presets import SLUGS, preset
from tests.rolls.games.playing import RECIPES, Hero, recipe

NAMES = sorted(file.stem for file in RECIPES.glob("*.toml"))


@pytest.mark.parametrize("name", NAMES)
def test_a_recipe_uploads_and_so_does_its_download(name):
    rules = read_file((RECIPES / f"{name}.toml").read_bytes())
    assert read_file(write_file(rules).encode()) == rules == recipe(name)


def test_the_docs_list_every_preset_and_recipe():
    page = (RECIPES.parent / "games.md").read_text(encoding="utf-8")
    wanted = [*(f"`{slug}`" for slug in SLUGS), *(f"(recipes/{name}.toml)" for name in NAMES)]
    assert [each for each in wanted if each not in page] == []


@pytest.mark.parametrize("slug", [slug for slug in SLUGS if preset(slug).tables])
def test_every_first_row_gives_gear_that_fits_and_every_point_can_be_spent(slug):
    rules, generator = preset(slug), Random(1)
    sheet = Hero(rules).sheet
    for table in (each for each in rules.tables if each.at_creation):
        for row in table.rows:
            taken = tables.roll_table(rules, sheet, ServerDice(generator), table.key, row.key)
            slots = sum(rules.items_by_key[key].slots * count for key, count in taken.given.items())
            points = first_choices.suggest_points(rules, taken.after, generator)
            assert taken.given, row.name
            assert slots <= 7, row.name
            assert sum(points.values()) == sheet["skill_points"], row.name
