"""The lines that list names: `Class: Thief`, `Conditions: Dazed`, `Own skills: Latin (Wits)`."""

import re
from collections.abc import Iterator, Mapping

from charforge.characters.inputs import SetConditionInput
from charforge.core.inputs import read_input
from charforge.importexport.files.marks import flag_prefixes, names_under
from charforge.importexport.stat_block.scanning import QUOTED, unquoted
from charforge.importexport.stat_block.vocabulary import Vocabulary
from charforge.importexport.words import clipped, folded
from rolls import fields
from rolls.errors import BadInput
from rolls.i18n import _
from rolls.mechanics.conditions import MOST_CONDITIONS
from rolls.phrases import Phrase
from rolls.ruleset import Ruleset

_UNLISTED = Phrase("text.unlisted", "“{text}” is left out: these rules do not have it there.")

_NAME = re.compile(rf"(?=[^\s,;])(?:{QUOTED}|(?P<bare>[^,;]+))")
_OWN_SKILL = re.compile(
    rf"(?=[^\s,;])(?:{QUOTED}|(?P<bare>[^,;()]{{1,80}}?)) "
    r"\((?P<ability>[^,()]{1,80})(?:, (?P<kind>attack|save|spell))?\)"
)


def key_called(known: Mapping[str, str], name: str) -> str | None:
    """By its key exactly, or else by the first name that is like it."""
    alike = (key for key, own in known.items() if folded(own) == folded(name))
    return name if name in known else next(alike, None)


def read_flags(rules: Ruleset, lists: Mapping[str, str]) -> tuple[dict[str, int], list[str]]:
    """The marks, and a warning for each name that is left out."""
    marks, warnings = fields.Sheet(), list[str]()
    for prefix in flag_prefixes(rules):
        known = names_under(rules, prefix)
        for found in _NAME.finditer(lists.get(prefix, "")):
            name = unquoted(found) or found["bare"].strip(" .*_")
            if key := key_called(known, name):
                marks[prefix + key] = 1
            elif found["bare"] and name.casefold() in ("", "none", "-"):
                continue
            elif prefix == fields.CONDITION:
                marks[prefix + read_input(SetConditionInput, {"condition": name}).condition] = 1
            else:
                warnings.append(_UNLISTED(text=clipped(name)))
    if len(fields.marked(marks, fields.CONDITION)) > 2 * MOST_CONDITIONS:
        raise BadInput(_("A character has {most} conditions at most.", most=MOST_CONDITIONS))
    return marks, warnings


def new_skills(vocabulary: Vocabulary, text: str) -> Iterator[dict[str, object]]:
    """Those that the rules lack. Their scores stand among the other skills'."""
    abilities = {each.key: each.name for each in vocabulary.rules.abilities}
    for found in _OWN_SKILL.finditer(text):
        name, ability = unquoted(found) or found["bare"], key_called(abilities, found["ability"])
        if ability and name.casefold() not in vocabulary.names:
            yield {"name": name, "ability": ability, "kind": found["kind"] or "plain"}
