import re
from pathlib import Path

import pytest

from charforge.importexport.ruleset_files import read_file, write_file
from rolls.errors import BadInput
from rolls.ruleset.reading import read_ruleset
from tests.rolls.samples import SAMPLES, sample

MANUAL = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text(encoding="utf-8")
SMALL = re.search("```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.mark.parametrize("name", SAMPLES)
def test_a_written_ruleset_reads_back_the_same(name):
    assert read_file(write_file(sample(name)).encode()) == sample(name)


def test_odd_names_retired_skills_and_a_ways_own_roll_survive_a_file():
    data = read_file(SMALL.encode()).model_dump()
    data["name"] = 'Żółć "🎲" \\ # [x]'
    data["skills"][0].update(retired=True, ticks=False, aliases=["a, b"], base=-3)
    data["training"]["improvement"] = {}
    rules = read_ruleset(data)

    assert read_file(write_file(rules).encode()) == rules


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_gives_the_same_rules(encoding):
    text = SMALL.replace("Body", "Santé").replace("\n", "\r\n")

    assert read_file(text.encode(encoding)).abilities[0].name == "Santé"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "empty"),
        (SMALL.replace('"Two stats"', "Two stats"), "^Line 2 is not valid TOML, at column 8: name"),
        ("a = 1\na = 2\n", "^Line 2 sets what the file has already set: a = 2$"),
        ("[a]\n\n[a]", "^Line 3 sets what"),
        ("a = 1\nb = [1,\n\n", "^The file ends on line 2 with .* unfinished: b = .1,$"),
        (SMALL.replace("format = 1", "format =\xa01"), "format =<U.00A0>1"),
        (SMALL.replace("format = 1", "format = 3\nmagic = 1"), "newer format"),
        (SMALL.replace("format = 1", 'format = "one"'), "Format must be 1"),
        (SMALL.replace('ability = "bod"', 'ability = "bdo"'), "unknown ability, “bdo”"),
        (SMALL.replace('"2d6"', '"2d"'), "Generation › gold"),
        (SMALL + "tie = 1", "tie is no part"),
        ("a = " + "9" * 5000, "far too large"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a" + ".a" * 100_000 + " = 1", "nested too deeply"),
        ("\0\1\2", "not text"),
    ],
    ids=lambda text: ascii(text)[:20],
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(text, said):
    with pytest.raises(BadInput, match=said):
        read_file(text.encode())
