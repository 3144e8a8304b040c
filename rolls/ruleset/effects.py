"""What a band, a trigger, a row, a level or a rest does, each as one line: `lower hp by d6`."""

import re
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field

from rolls.errors import BadInput
from rolls.i18n import _
from rolls.messages import listed
from rolls.notation import parse
from rolls.ruleset.clauses import read_clause

Verb = Literal["raise", "lower", "set", "start", "end", "ask", "roll", "give", "tick", "improve"]
# Each as it is written. Any may end in `if CLAUSE`.
FORMS: dict[Verb, str] = {
    "raise": "raise hp by d6",
    "lower": "lower hp by 1",
    "set": "set hp to @hp.max",
    "start": "start shaken",
    "end": "end shaken",
    "ask": "ask keep-calm",
    "roll": "roll mutations",
    "give": "give torch x 3",
    "tick": "tick climbing",
    "improve": "improve str",
}
_JOINED_BY = {"raise": "by", "lower": "by", "set": "to", "give": "x"}
_LINE = re.compile(r"(\w+) ([\w:-]+)(?: (by|to|x) (.+?))?(?: if (.+))?")


class Effect(NamedTuple):
    verb: Verb
    key: str
    amount: str | None
    when: str | None


@lru_cache(maxsize=4096)
def read_effect(line: str) -> Effect:
    verb = line.partition(" ")[0].lower()
    if verb not in FORMS:
        raise BadInput(_("An effect starts with one of: {verbs}.", verbs=listed(FORMS)))
    found, example = _LINE.fullmatch(line), FORMS[verb]
    if not found or found[3] not in (_JOINED_BY.get(verb), *[None] * (verb == "give")):
        raise BadInput(_("Write it like “{example}”.", example=example))
    if found[5]:
        read_clause(found[5])
    return Effect(verb, found[2], found[4] and parse(found[4]).text, found[5])


def _readable(line: str) -> str:
    line = " ".join(line.split())
    try:
        read_effect(line)
    except BadInput as error:
        raise ValueError(error.detail) from None
    return line


EffectLine = Annotated[str, Field(max_length=300), AfterValidator(_readable)]
Effects = Annotated[tuple[EffectLine, ...], Field(max_length=30, fail_fast=True)]
