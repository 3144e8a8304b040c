"""An exported character that was sent where a stat block goes."""

import re
from typing import cast

from charforge.characters.services.importing import CharacterDraft
from charforge.importexport.character_files import read_character
from charforge.importexport.files.packing import Packed
from charforge.importexport.files.reading import parse
from charforge.importexport.files.schema import CharacterFile
from charforge.importexport.newcomers import fitted_to, unused_skills
from rolls.fields import SKILL_POINTS, Sheet
from rolls.mechanics.completion import CARRIED
from rolls.mechanics.generation import missing_skills
from rolls.ruleset import Ruleset

# In a chat message's code fence too, so that the refusal is about JSON.
_JSON_OBJECT = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:```\w*\s*)?\{\s*"\w+"\s*:')


def exported(content: bytes) -> CharacterFile | None:
    return read_character(parse(content)) if _JSON_OBJECT.match(content) else None


def draft_of(rules: Ruleset, file: CharacterFile) -> CharacterDraft:
    """For show only: the file is stored whole, with its log."""
    file = fitted_to(rules, file | {"entries": Packed(())})
    record = file["character"]
    scores = {each["key"]: each["value"] for each in record["scores"]}
    amounts = {key: value for key, value in record.items() if key in CARRIED}
    if not record["skill_points"]:
        del amounts[SKILL_POINTS]
    warnings = ["It is an exported character, so its gear and its log come with it."]
    if unused := unused_skills(rules, file):
        warnings.append(f"Kept, but not in these rules: {unused}.")
    if missing := missing_skills(rules, Sheet(scores)):
        warnings.append(f"Made as for a new character: {', '.join(x.name for x in missing)}.")
    return CharacterDraft(record["name"], scores | cast(dict[str, int], amounts), warnings=warnings)
