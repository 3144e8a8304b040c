from html.parser import HTMLParser

import pytest

from charforge.campaigns.inputs import ChangeSettingsInput
from charforge.campaigns.queries.rules import rules_of
from charforge.characters.models import Character, Entry
from charforge.characters.services import campaign_settings, rule_changes
from rolls.ruleset.reading import read_ruleset
from tests.cast import Table, fresh, sheet
from tests.rolls.samples import sample
from tests.web.visitor import Visitor, campaign_page, text_of


class Fields(HTMLParser):
    """What a browser would send from a page's first form, and the field with the cursor."""

    def __init__(self, response):
        super().__init__()
        self.values, self.focus, self._name, self._in_text = {}, None, None, False
        self.feed(response.content.decode().partition("</form>")[0])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self._name, self._in_text = given.get("name", self._name), tag == "textarea"
        if "autofocus" in given:
            self.focus = self.focus or given.get("name")
        is_choice = tag == "option" or given.get("type") in ("checkbox", "radio")
        if tag in ("input", "option") and (not is_choice or given.keys() & {"checked", "selected"}):
            self.values[self._name] = given["value"]

    def handle_data(self, text):
        if self._in_text:
            self.values[self._name], self._in_text = text.removeprefix("\n"), False


class Editing:
    def __init__(self, table):
        self.visitor, self.path = Visitor(table.gm), campaign_page(table, "rules/edit/")
        self._show(self.visitor.get(self.path))

    def _show(self, response):
        form = Fields(response)
        self.fields, self.focus = form.values, form.focus
        self.status, self.text = response.status_code, text_of(response)

    def press(self, do, typed=None, row=""):
        data = {**self.fields, **(typed or {}), "press": f"do={do}&row={row}"}
        self._show(self.visitor.post(self.path, data, follow=True))
        return self

    def save(self, typed=None):
        assert self.press("review", typed).status == 200, self.text[:600]
        assert "The rules are saved" in self.press("confirm").text


def rules_now(table):
    return rules_of(fresh(table.gm).campaign)


@pytest.mark.parametrize("name", ["all-the-way", "every_part"])
def test_the_untouched_form_holds_the_whole_ruleset(db, name):
    assert "Nothing: these are the rules" in Editing(Table(sample(name))).press("review").text


def test_only_a_gm_can_open_or_send_the_editor_and_the_upload(table, owner, stranger):
    for path in (campaign_page(table, "rules/edit/"), campaign_page(table, "rules/upload/")):
        assert [owner.get(path).status_code, owner.post(path).status_code] == [403, 403]
        assert stranger.get(path).status_code == 404


def test_every_setting_can_be_typed(db):
    table = Table(ruleset="pool-three")
    typed = {
        "name": "Rust", "summary": "Grim", "currency": "caps", "abilities.0.dice": "2d6",
        "generation.abilities.method": "arranged", "generation.abilities.dice": "4d6kh3",
        "generation.skills": "@base", "generation.skill_points": "50", "generation.skill_cap": "70",
        "generation.hit_points": "@str", "generation.least_hit_points": "2",
        "generation.gold": "d4", "checks.ties": "fail", "checks.difficulties.1.dice": "d12",
        "checks.difficulties.1.against": "@score / 2",
        "attacks.dice": "2d10", "attacks.ties": "fail",
        "attacks.starting_armor_class": "−2", "spells.failures_per_day": "5",
        "improvement.gain": "d4", "improvement.always_from": "17", "improvement.cap": "30",
        "ticks.enabled": "false", "experience.xp_per_advance": "250", "fate.enabled": "true",
        "training.price": "@score", "training.least_price": "5", "training.own_roll": "true",
        "training.improvement.dice": "d20",
    }  # fmt: skip

    Editing(table).save(typed)

    assert Editing(table).fields.items() >= typed.items()
    assert rules_now(table).improvement_for("training").dice == "d20"


def test_a_pool_takes_faces_as_people_type_them_and_they_move_with_their_ability(db):
    table = Table(ruleset="pool-three")
    typed = {"generation.abilities.sides": "8", "abilities.2.faces": "5-7, 8"}

    Editing(table).press("up", typed, "abilities.2").save()

    assert [each.key for each in rules_now(table).abilities] == ["str", "wil", "dex"]
    assert rules_now(table).generation.abilities.faces == ((1, 2), (5, 6, 7, 8), (3, 4))


def test_modifier_rows_are_added_in_order_and_removed(table):
    typed = {"new.from_score": "−5", "new.modifier": "−9"}

    Editing(table).press("remove", typed, "modifiers.12").save()

    assert [rules_now(table).modifier(score) for score in (-1, 0, 30)] == [-9, -6, 5]


def test_skills_are_moved_marked_and_renamed_under_their_old_keys(table):
    typed = {
        "skills.3.name": "Leaping", "skills.3.kind": "save", "skills.3.never_ticked": "true",
        "skills.3.aliases": "hop, skip\r\njump\r\n", "skills.3.base": "4",
        "skills.4.ability": "con",
    }  # fmt: skip

    Editing(table).press("down", typed, "skills.3").save()

    rules = rules_now(table)
    assert [each.key for each in rules.skills_under("str")][3:] == ["climbing", "jumping"]
    assert rules.targets["swimming"].ability == "con"
    assert rules.targets["jumping"].model_dump(exclude_defaults=True) == {
        "key": "jumping", "name": "Leaping", "ability": "str", "kind": "save", "base": 4,
        "aliases": ("hop, skip", "jump"), "ticks": False,
    }  # fmt: skip


def test_a_new_skill_is_stored_only_on_confirming_and_only_once(table, ilse):
    editing = Editing(table).press("update", {"new.skill.str": "Rwoing"})
    editing.press("review", {"skills.6.name": "Rowing"}).press("back").press("review")
    assert "New skills: Rowing." in editing.text
    assert "1 character, from the moment that you save: Ilse" in editing.text
    assert rules_now(table) == table.rules

    sent = editing.fields
    editing.press("confirm")
    entries = Entry.objects.count()

    assert "The rules are saved" in editing.press("confirm", sent).text
    assert "rowing" in sheet(table.ilse)
    assert Entry.objects.count() == entries


@pytest.mark.parametrize(
    ("do", "typed"), [("restore", {}), ("update", {"new.skill.dex": "jumping"})]
)
def test_a_retired_skill_comes_back_by_its_button_or_by_its_name(table, do, typed):
    Editing(table).press("retire", row="skills.3").save()
    assert "jumping" not in rules_now(table).targets

    Editing(table).press(do, typed, "skills.3").save()

    assert rules_now(table).targets.keys() == table.rules.targets.keys()


@pytest.mark.parametrize(
    ("field", "text", "section"),
    [
        ("currency", "", "basics"),
        ("abilities.1.name", "Strength", "abilities"),
        ("skills.20.aliases", "x" * 81, "skills"),
        ("modifiers.12.modifier", "9" * 25, "modifiers"),
        ("generation.hit_points", "@luck", "generation"),
        ("abilities.3.faces", "one", "generation"),
        ("attacks.dice", "d", "checks"),
        ("training.price", "d6", "improvement"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_keeps_the_draft_and_points_at_its_field(table, field, text, section):
    typed = {field: text, "name": "<Mine>", "generation.abilities.method": "pool"}

    editing = Editing(table).press("review", typed)

    assert (editing.status, editing.focus, editing.fields["section"]) == (400, field, section)
    assert editing.fields.items() >= typed.items()


def test_removing_an_ability_is_refused_if_a_character_was_rolled_meanwhile(table):
    editing = Editing(table).press("remove", row="abilities.5").press("review", {"name": "Mine"})
    table.roll(table.owner, "Ilse")

    editing.press("confirm")

    assert (editing.status, editing.fields["name"]) == (409, "Mine")
    assert "Charisma cannot be removed" in editing.text


@pytest.mark.parametrize("steps", [["update", "review"], ["review", "confirm"]])
def test_a_stale_draft_is_refused_and_kept_and_its_next_review_shows_what_it_undoes(table, steps):
    editing = Editing(table).press(steps[0], {"currency": "salt"})
    campaign_settings.change_settings(table.gm, ChangeSettingsInput(fate=True))

    editing.press(steps[1])

    assert (editing.status, editing.fields["currency"]) == (409, "salt")
    assert rules_now(table).currency == "gold"
    assert "Fate points: off (was on)" in editing.press("review").text


def test_the_preview_follows_the_draft_and_stores_nothing(table):
    editing = Editing(table).press("preview", {"generation.abilities.dice": "d2 + 40"})

    assert "41.5 on average" in editing.text
    assert not Character.objects.exists()


def test_two_hundred_skills_fit_and_one_more_is_refused(table):
    skills = [{"key": f"s{n}", "name": f"S{n}", "ability": "str"} for n in range(200)]
    rule_changes.change_rules(table.gm, read_ruleset(table.rules.model_dump() | {"skills": skills}))

    editing = Editing(table).press("review", {"new.skill.wis": "One more"})

    assert "At most 200 skills" in editing.text
    editing.press("retire", row="skills.0").save()
    assert "one-more" in rules_now(table).targets


@pytest.mark.parametrize(
    "sent",
    [
        {"press": "do=review"},
        {"press": "do=up&row=skills.9"},
        {"press": "do=confirm", "rules": "[", "version": "1"},
        {f"abilities.{n}.key": "a" for n in range(99)},
    ],
)
def test_a_form_that_the_editor_never_made_is_a_400(table, gm, sent):
    assert gm.post(campaign_page(table, "rules/edit/"), sent).status_code == 400


@pytest.mark.parametrize(
    ("slug", "pool", "faces"), [("pool-six", (14, 7), (7,)), ("pool-three", (16, 8), (7, 8))]
)
def test_an_ability_added_to_a_pool_is_rolled_like_the_others(db, slug, pool, faces):
    table = Table(ruleset=slug)

    editing = Editing(table).press("preview", {"new.ability": "Luck"})

    assert "Each ability: 10.0 on average" in editing.text
    editing.save()
    method = rules_now(table).generation.abilities
    assert ((method.count, method.sides), method.faces[-1]) == (pool, faces)


def test_an_ability_added_to_a_pool_takes_the_faces_of_one_removed(db):
    table = Table(ruleset="pool-three")

    Editing(table).press("remove", row="abilities.1").save({"new.ability": "Luck"})

    method = rules_now(table).generation.abilities
    assert (method.count, method.sides, method.faces) == (12, 6, ((1, 2), (5, 6), (3, 4)))


@pytest.mark.parametrize("slug", ["all-the-way", "pool-three", "percentile"])
def test_putting_an_ability_back_undoes_its_removal(db, slug):
    editing = Editing(Table(ruleset=slug))
    key = editing.fields["abilities.1.key"]

    editing.press("remove", row="abilities.1").press("put-back", row=key)

    assert "Nothing: these are the rules" in editing.press("review").text


def test_a_short_name_follows_a_rename_unless_it_was_typed(table):
    typed = {"abilities.0.name": "Might", "abilities.3.short": "IQ"}
    editing = Editing(table).press("review", typed | {"new.ability": "Luck", "new.short": "Mojo"})

    assert "Intelligence is now IQ for short" in editing.text
    editing.press("confirm")
    shorts = [each.short_name for each in rules_now(table).abilities]
    assert shorts == ["mig", "dex", "con", "IQ", "wis", "cha", "Mojo"]


@pytest.mark.parametrize(
    ("slug", "typed", "said"),
    [
        ("pool-six", {"new.skill.str": "Rowing"}, "Abilities will stop growing"),
        ("all-the-way", {"skills.3.base": "4"}, "A base does nothing for Jumping"),
        ("percentile", {"generation.skills": "d20"}, "A base does nothing for Scuffle"),
        ("pool-six", {"abilities.5.faces": ""}, "Charisma has no faces in the pool, so it is 8"),
        ("pool-six", {"abilities.5.name": "Strangeness"}, "Strength and Strangeness share"),
        ("pool-six", {"new.ability": "Luck"}, "still called “12d6 pool, six abilities”"),
    ],
)
def test_the_review_says_what_a_change_brings_with_it(db, slug, typed, said):
    table = Table(ruleset=slug)

    assert said in Editing(table).press("review", typed).text
    Editing(table).save(typed)
    assert said not in Editing(table).press("review", {"currency": "salt"}).text


def test_a_base_that_the_formula_uses_needs_no_warning(db):
    editing = Editing(Table(ruleset="percentile")).press("review", {"skills.3.base": "4"})

    assert "now has a base of 4" in editing.text
    assert "does nothing" not in editing.text


def test_the_skills_of_a_removed_ability_are_said_to_retire_and_not_to_move(table):
    editing = Editing(table).press("remove", row="abilities.5").press("review")

    assert "Retired: Gather rumors" in editing.text
    assert "is now under" not in editing.text


def test_thousands_are_read_however_they_are_marked(table):
    Editing(table).press("review", {"experience.xp_per_advance": "2.000"}).press("confirm")

    assert rules_of(fresh(table.gm).campaign).experience.xp_per_advance == 2000
