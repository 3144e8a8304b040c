"""What a GM asks for: a preview of a skill list, and then the list itself."""

from dataclasses import dataclass

from pydantic import Field

from charforge.campaigns.models import Seat
from charforge.campaigns.permissions import require_gm
from charforge.campaigns.queries.rules import rules_of
from charforge.characters.services.rule_changes import Impact, change_rules, preview_change
from charforge.core.inputs import Count
from charforge.core.uploads import File, FileInput
from charforge.importexport.skill_list import matching
from charforge.importexport.skill_list.abilities import Abilities
from charforge.importexport.skill_list.reading import read_file, read_text
from charforge.importexport.skill_list.rows import Reading
from charforge.importexport.skill_list.typed import as_typed
from charforge.importexport.words import quoted
from rolls.errors import BadInput
from rolls.i18n import _, gettext_noop, ngettext
from rolls.messages import listed
from rolls.notation import parse
from rolls.ruleset import Ruleset


class SkillListInput(FileInput):
    """Either `file` or `text`."""

    file: File | None = Field(None, description="CSV, xlsx or plain text.")
    text: str = Field("", max_length=50_000, title=gettext_noop("The list"))
    version: Count | None = Field(None, description="The preview's. A stale one is refused.")


@dataclass(frozen=True)
class Preview:
    """`text` is the same list, typed out."""

    outcomes: list[matching.SkillMatch]
    impact: Impact
    warnings: list[str]
    text: str


def preview_list(seat: Seat, params: SkillListInput) -> Preview:
    reading, outcomes, revised = _planned(seat, params)
    warnings = [
        _("Row {row} was taken for a title: {text}.", row=row.number, text=quoted(row.filled[0]))
        for row in reading.titles
    ]
    warnings += _without_a_base(revised, outcomes)
    text = as_typed(revised.abilities, [(each.name, each.ability.key) for each in reading.skills])
    return Preview(outcomes, preview_change(seat, revised), warnings, text)


def replace_list(seat: Seat, params: SkillListInput) -> str:
    # The list is fitted to the rules as this seat saw them, and must not undo a change since.
    version = seat.campaign.rules_version if params.version is None else params.version
    _reading, _outcomes, revised = _planned(seat, params)
    return change_rules(seat, revised, version)


def current_list(rules: Ruleset) -> str:
    return as_typed(rules.abilities, [(each.name, each.ability) for each in rules.skills_in_use])


def _planned(
    seat: Seat, params: SkillListInput
) -> tuple[Reading, list[matching.SkillMatch], Ruleset]:
    require_gm(seat, refusal=_("Only a GM can replace the skill list."))
    rules = rules_of(seat.campaign)
    try:
        reading = _read(params, Abilities(rules.abilities))
        outcomes = matching.outcomes(rules, reading.skills)
        return reading, outcomes, matching.revised(rules, outcomes)
    except BadInput as problem:
        raise BadInput(problem.detail, "file" if params.file else "text") from None


def _without_a_base(rules: Ruleset, outcomes: list[matching.SkillMatch]) -> list[str]:
    added = [each.skill.name for each in outcomes if each.fate == "added"]
    if not added or "base" not in parse(rules.generation.skills).names:
        return []
    return [
        ngettext(
            "Skills start from a base value here, and a list gives none, so it is 0 for: {names}. "
            "To start them higher, add them in the rules editor instead.",
            "Skills start from a base value here, and a list gives none, so it is 0 for: {names}. "
            "To start them higher, add them in the rules editor instead.",
            len(added),
            names=listed(added),
        )
    ]


def _read(params: SkillListInput, abilities: Abilities) -> Reading:
    if bool(params.file) == bool(params.text.strip()):
        raise BadInput(_("Choose a file or paste a list: one of the two."))
    return (
        read_file(params.file.read(), abilities)
        if params.file
        else read_text(params.text, abilities)
    )
