"""A change that `differences` misses would not be saved."""

from typing import Literal, get_args, get_origin

import pytest

from rolls.phrases import require_wording
from rolls.ruleset import Part, Ruleset
from rolls.ruleset.diff import differences
from rolls.ruleset.reading import read_ruleset
from rolls.ruleset.words import word_for
from tests.rolls.samples import parts_in, sample


def kinds_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, Part):
        yield annotation
        annotations = [spec.annotation for spec in annotation.model_fields.values()]
    else:
        annotations = get_args(annotation)
    for each in annotations:
        yield from kinds_in(each)


def mutations(part, path=""):
    """Each differs from the part in one place. Not all of them would be valid."""
    for name, spec in type(part).model_fields.items():
        if get_origin(spec.annotation) is Literal and len(get_args(spec.annotation)) == 1:
            continue
        for place, other in others(getattr(part, name), spec, f"{path}.{name}"):
            values = {each: getattr(part, each) for each in type(part).model_fields}
            yield place, type(part).model_construct(**values | {name: other})


def others(value, spec, path):
    kind = next(kinds_in(spec.annotation), None)
    if isinstance(value, Part):
        yield from mutations(value, path)
        if spec.default is None:
            yield path, None
    elif isinstance(value, tuple) and kind:
        if value:
            yield path, value[:-1]
        if len(value) > 1:
            yield path, value[::-1]
        for n, each in enumerate(value):
            for place, other in mutations(each, f"{path}.{n}"):
                yield place, (*value[:n], other, *value[n + 1 :])
    elif isinstance(value, tuple):
        yield path, (*value, value[0] if value else "other")
    elif get_origin(spec.annotation) is Literal:
        yield path, next(each for each in get_args(spec.annotation) if each != value)
    elif isinstance(value, bool | int):
        yield path, not value if isinstance(value, bool) else value + 1
    elif value is None and "int" in str(spec.annotation):
        yield path, 1
    elif not kind:
        yield path, {"normal": "hard"}.get(value, f"{value}1")


def test_a_change_at_any_path_is_told_both_ways_in_words_that_can_be_stored():
    rules = sample()
    changed = list(mutations(rules))

    assert len(changed) > 300
    for path, other in changed:
        if len(other.skills) < len(rules.skills):
            # `keeping_retired` puts it back before the rules are compared.
            continue
        for told in (differences(rules, other), differences(other, rules)):
            assert told, path
            require_wording(told[0].statement.wording)


def test_the_sample_has_every_kind_of_part_but_the_other_ways_to_roll_abilities():
    lacking = set(kinds_in(Ruleset)) - set(map(type, parts_in(sample())))

    assert {kind.__name__ for kind in lacking} == {"Arranged", "Pool"}


def test_every_field_has_a_word():
    fields = [(kind, name) for kind in kinds_in(Ruleset) for name in kind.model_fields]

    assert [name for kind, name in fields if word_for(kind, name) == name] == ["format"]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda x: x["checks"].update(roll="high"), "Checks › Roll: High (was Low)."),
        (lambda x: x.pop("push"), "Pushing a roll: none (was on)."),
        (lambda x: x["tables"][0].update(rows=["Ada"]), "Tables › Names › Rows: removed Bo."),
        (lambda x: x["levels"][0].update(xp=900), "Levels › Level 2 › XP: 900 (was 1000)."),
        (
            lambda x: x["tracks"][0].pop("overflow"),
            "Hit points › Further loss comes off: none (was str).",
        ),
        (
            lambda x: x["improvement"].update(automatic=True),
            "Improvement roll › The gain takes no roll: on (was off).",
        ),
    ],
)
def test_a_change_is_told_in_the_editors_words(change, said):
    data = sample().model_dump()
    change(data)

    assert [each.sentence for each in differences(sample(), read_ruleset(data))] == [said]
