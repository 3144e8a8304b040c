import re
from pathlib import Path

TESTS = Path(__file__).parents[1]


def test_each_known_fault_names_tests_that_exist():
    page = (TESTS.parent / "docs" / "known-faults.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (\d+) \|.*?\|(.*)\|$", page, re.MULTILINE)

    assert [int(number) for number, _ in rows] == list(range(1, 21))
    for number, cell in rows:
        named = re.findall(r"`(\S+\.py)::(\w+)`", cell)
        assert named, number
        for file, name in named:
            assert f"\ndef {name}(" in (TESTS / file).read_text(encoding="utf-8"), name
