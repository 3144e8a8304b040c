from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from charforge.importexport.skill_list import matching
from charforge.importexport.skill_list.abilities import Abilities
from charforge.importexport.skill_list.reading import read_file
from charforge.importexport.skill_list.typed import as_typed
from rolls.errors import BadInput
from rolls.presets import preset

RULES = preset("all-the-way")
PAIRS = [("Rope work", "Dexterity"), ("Épée", "Dexterity"), ("Rowing", "Strength")]
LIST = [("Rowing", "str"), ("Rope work", "dex"), ("Épée", "dex")]


def table(header="Skill,Ability", row="{0},{1}"):
    return "\n".join([header, *(row.format(*pair) for pair in PAIRS)])


def workbook(*sheets, hidden=0):
    book = Workbook()
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet()
        sheet.sheet_state = "hidden" if index < hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(saved := BytesIO())
    return saved.getvalue()


def zipped(content):
    with ZipFile(saved := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", content)
    return saved.getvalue()


def outcomes(data, rules=RULES):
    data = data.encode() if isinstance(data, str) else data
    return matching.outcomes(rules, read_file(data, Abilities(rules.abilities)).skills)


def in_use(data):
    skills = (each.skill for each in outcomes(data) if each.fate != "retired")
    return [(skill.name, skill.ability) for skill in skills]


SAME = {
    "commas": table(),
    "semicolons": table("Skill;Ability", "{0};{1}"),
    "tabs": table("Skill\tAbility", "{0}\t{1}"),
    "a markdown table": table("| Skill | Ability |\n|---|---|", "| {0} | {1} |"),
    "a code fence": f"```csv\n{table()}\n```",
    "a stated separator": "sep=~\n" + table("Skill~Ability", "{0}~{1}"),
    "a byte-order mark": table().encode("utf-8-sig"),
    "Windows-1252": table().replace("\n", "\r\n").encode("cp1252"),
    "UTF-16": table("Skill\tAbility", "{0}\t{1}").encode("utf-16"),
    "upper case": table().upper(),
    "lower case": table().lower(),
    "title case": table().title(),
    "abbreviations": table(row="{0},{1:.4}."),
    "no vowels": table().replace("Dexterity", "Dx"),
    "swapped columns": table("Ability,Skill", "{1},{0}"),
    "extra columns": table("No.,Name,Skill name,Key ability,Notes", '1,x,{0},{1},"Wisdom, too"'),
    "an odd heading": table("Notes,Skill,Group", "new,{0},{1}"),
    "quotes": table('"Skill", "Ability"', '"{0}", "{1}"'),
    "blank rows": table(row="\n,\n{0} , {1}"),
    "a title": "Salt, Iron; and more\nSecond draft\n" + table("Skill;Ability", "{0};{1}"),
    "a repeated header": table(row="{0},{1}\nSkill,Ability"),
    "no header": table(""),
    "no header, swapped and numbered": table("Our skills\n", "7;{1};{0}"),
    "a column for each ability": "Strength,Dexterity\nRowing,Rope work\n,Épée",
    "typed": "Our skills\nDEX: rope work, épée\n\nstrength: rowing.",
    "typed with bullets": "# Dexterity\n- Rope work\n- Épée\n**Strength:**\n1. Rowing",
    "typed and wrapped": "Str - Rowing\nDex: Rope work;\n  and Épée",
    "the ability in brackets": table("", "{0} ({1:.3})"),
    "the ability after a colon": table("", "{0}: {1}"),
    "xlsx": workbook([["Our skills"], [], [None, "Skill", "Ability"], *([1, *p] for p in PAIRS)]),
    "a later sheet": workbook([["Old", "Wis"]], [["Read me", 1]], PAIRS, hidden=1),
}


@pytest.mark.parametrize("kind", SAME)
def test_files_as_people_save_them_give_the_same_list(kind):
    assert in_use(SAME[kind]) == LIST


REFUSED = {
    "Row 5: “Luck” is not an ability": table() + "\nDicing,Luck",
    "Row 5: “C” could be Constitution or Charisma": table() + "\nDicing,C",
    "Row 5: “Dicing” has no ability": table() + "\nDicing",
    "Row 5: “Wis” has no skill": table() + "\n,Wis",
    "Row 5: “ROWING” is the same skill as “Rowing” in row 4": table() + "\nROWING,Con",
    "Row 2: “Cast magic-user spells” is the same": "Int: Invoke\nInt: Cast magic-user spells",
    "Row 5: “wisdom” is an ability": table() + "\nwisdom,Int",
    "Row 5: the skill's name is too long": table() + f"\n{'x' * 81},Int",
    "Row 5: the skill's name holds a character": table() + "\n\x1b[1mx,Int",
    "Row 5: the skill's name is a formula": table() + "\n#REF!,Int",
    "Row 2: a quotation mark": 'Skill,Ability,Notes\nRowing,Str,"oars\nSailing,Wis,',
    "Row 1: two columns are headed “Skill”": table("Skill,Ability,Skill"),
    "Row 2: it is unclear which column": table("", "{0},{1},a note"),
    "Row 1: “Dicing” has no ability": table("Dicing"),
    "Row 1: “Strenght” is not an ability": "Strenght: Rowing\nDex: Épée",
    "Row 3: “Dextrity” is not an ability": "Strength\nRowing\nDextrity\nÉpée",
    "Row 2: “Wisdom sailing” has no ability": "Str: Rowing\nWisdom sailing",
    "Row 1: no ability of these rules": "Rowing\nSailing",
    "Row 201: the most is 200": "".join(f"Lore {n},Int\n" for n in range(201)),
    "past row 2,000": "a,Int\n" * 2001,
    "past row 2,000. Delete": workbook([*PAIRS, *[[]] * 2000, ["Sailing", "Wis"]]),
    "no skills in it": "",
    "no skills in it. Write": "Skill,Ability",
    "No sheet lists skills": workbook([["Read me"]]),
    "too much to read": zipped(" " * 4_000_000),
    "too much to read. Save": zipped("<si/>" * 200_000),
    "not an xlsx workbook": zipped("a letter"),
    "not an xlsx workbook that": workbook(PAIRS)[:500],
    "old .xls": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "not text": bytes(range(256)),
}


@pytest.mark.parametrize("message", REFUSED)
def test_what_is_ambiguous_or_unreadable_is_named(message):
    with pytest.raises(BadInput) as refusal:
        outcomes(REFUSED[message])

    assert message in refusal.value.detail


def test_capitals_that_are_meant_are_kept():
    names = ["EVA", "Speak Elvish", "AI handling", "eWar", "Lore (old, new)"]

    assert in_use("Int: " + ", ".join(names)) == [(name, "int") for name in names]


def test_a_name_or_an_alias_in_any_case_keeps_the_skill_as_it_was():
    spell, climbing, *retired = outcomes("Int: INVOKE\nWis: climbing")

    assert (spell.fate, spell.skill) == ("kept", RULES.targets["cast-magic-user-spells"])
    assert (climbing.fate, climbing.was_under, climbing.skill.key) == ("moved", "str", "climbing")
    assert [each.fate for each in retired] == ["retired"] * 30


def test_a_retired_skill_comes_back_with_its_key_and_kind():
    without = matching.revised(RULES, outcomes("Str: Rowing"))

    back, gone = outcomes("Str: melee ATTACKS", without)

    assert (back.fate, back.skill) == ("restored", RULES.targets["melee-attacks"])
    assert (gone.fate, gone.skill.name) == ("retired", "Rowing")


def test_new_skills_never_share_a_key():
    keys = [each.skill.key for each in outcomes("Str: Gold, Épée, Epee, 🎲, Jumping!")[:5]]

    assert keys == ["gold-2", "epee", "epee-2", "skill-1", "jumping-2"]


def test_a_list_typed_out_reads_back_whatever_its_names_hold():
    names = ["Lore, old", 'Say "no"', "Say “yes”", "A: b; c", "Etc.", "Con", "- x", "Dex (x", "|"]
    skills = [(name, "cha") for name in names]

    assert in_use(as_typed(RULES.abilities, skills)) == skills
