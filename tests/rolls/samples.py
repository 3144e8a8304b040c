"""Whole rulesets, for tests that must hold of any."""

import tomllib
from functools import cache
from pathlib import Path

from rolls import presets
from rolls.ruleset import Part
from rolls.ruleset.reading import read_ruleset

_HERE = Path(__file__).parent
_FILES = {
    file.stem: file
    for file in (_HERE / "every_part.toml", *sorted(_HERE.parents[1].glob("docs/recipes/*.toml")))
}
SAMPLES = [*presets.SLUGS, *_FILES]


@cache
def sample(name="every_part"):
    if name in _FILES:
        return read_ruleset(tomllib.loads(_FILES[name].read_text(encoding="utf-8")))
    return presets.preset(name)


def parts_in(value):
    if isinstance(value, Part):
        yield value
        value = tuple(getattr(value, name) for name in type(value).model_fields)
    for each in value if isinstance(value, tuple) else ():
        yield from parts_in(each)
