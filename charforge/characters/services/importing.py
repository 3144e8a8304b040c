"""Characters whose numbers were made somewhere else."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from charforge.campaigns.models import Seat
from charforge.campaigns.permissions import require_may_bring_in
from charforge.campaigns.queries.rules import rules_of
from charforge.campaigns.services.allowances import use_roll
from charforge.campaigns.services.rulebook import revise_rules
from charforge.campaigns.transactions import campaign_transaction
from charforge.characters.inputs import AddItemInput, DiceInput
from charforge.characters.models import Character
from charforge.characters.services.context import rolled
from charforge.characters.services.creation import store_new
from charforge.characters.services.gear import add_item
from charforge.characters.services.own_skills import MOST_FOR_A_PLAYER
from charforge.core.inputs import NUMBER, Identifier, OptionalName
from rolls import fields
from rolls.errors import BadInput
from rolls.mechanics.completion import CARRIED_COUNTERS, fitted
from rolls.mechanics.generation import complete
from rolls.mechanics.names import random_name
from rolls.messages import complaint_about
from rolls.phrases import (
    LINES,
    Phrase,
)
from rolls.ruleset import Ruleset
from rolls.ruleset.keys import skill_key
from rolls.ruleset.reading import read_ruleset
from rolls.ruleset.validation import MAX_SKILLS

FROM_A_FILE = Phrase("file.brought", "{name} was brought in from a file")
UNUSED_SKILLS = Phrase(
    "file.unused_skills", "These rules lack some of its skills, whose scores are kept: {names}."
)
UNUSED = Phrase("file.unused", "These rules have no place for these, which are kept: {names}.")
_UNNAMED = Phrase("brought.unnamed", "No name was given, so one is made up.")


class TypedCharacterInput(DiceInput):
    name: OptionalName = Field("", description="Generated if left out.")
    scores: dict[Identifier, Annotated[int, NUMBER]] = Field(
        max_length=300,
        description="By the key of an ability, skill or track, `max_KEY` for a maximum, or "
        f"{', '.join(CARRIED_COUNTERS)}.",
    )


@dataclass
class CharacterDraft:
    """A character that is not stored yet. What `numbers` lacks is still to be rolled."""

    name: str = ""
    numbers: dict[str, int] = field(default_factory=dict)
    gear: list[AddItemInput] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def with_own_skills(seat: Seat, rules: Ruleset, new: Sequence[Mapping[str, object]]) -> Ruleset:
    """With a newcomer's own skills: as many as that seat could have added, or none if one misfits."""
    taken, skills = {*rules.every_key, *rules.rollable}, []
    for each in new[: MAX_SKILLS if seat.is_gm else MOST_FOR_A_PLAYER]:
        taken.add(key := skill_key(str(each["name"]), taken))
        skills.append({**each, "key": key, "personal": True})
    if skills and rules.skills_in_use:
        with suppress(BadInput):
            return read_ruleset(rules.model_dump() | {"skills": [*rules.skills, *skills]})
    return rules


def admit_outsider(seat: Seat, rules: Ruleset) -> None:
    """Call inside `campaign_transaction`, with the rules as `with_own_skills` gave them.

    It costs a player one of their character rolls.
    """
    require_may_bring_in(seat)
    use_roll(seat)
    if rules != rules_of(seat.campaign):
        revise_rules(seat.campaign, rules)


def bring_in(seat: Seat, params: DiceInput, read: Callable[[Ruleset], CharacterDraft]) -> str:
    """`read` gives a draft that is `checked` against the rules as they are under the lock."""
    with campaign_transaction(seat) as current:
        rules = rules_of(current.campaign)
        admit_outsider(current, rules)
        draft = read(rules)
        given = fields.Sheet(draft.numbers)
        outcome = rolled(current.campaign, params, lambda dice: complete(rules, given, dice))
        if draft.warnings:
            outcome.note = LINES(items=draft.warnings)
        name = draft.name or random_name(rules_of(seat.campaign))
        character = Character(campaign=current.campaign, seat=current, name=name, brought_in=True)
        store_new(current, [(character, outcome)])
        for item in draft.gear:
            add_item(current, character.public_id, item)
        return character.public_id


def type_in(seat: Seat, params: TypedCharacterInput) -> str:
    return bring_in(seat, params, lambda rules: _typed(rules, params))


def checked(rules: Ruleset, draft: CharacterDraft) -> CharacterDraft:
    """Adds a warning for all that will be filled in. A refusal's field is the number at fault."""
    sheet, filled_in = fitted(rules, draft.numbers)
    unnamed = [] if draft.name else [_UNNAMED()]
    return CharacterDraft(
        draft.name, dict(sheet), draft.gear, [*draft.warnings, *unnamed, *filled_in]
    )


def number_for(rules: Ruleset, key: str, value: object) -> int:
    try:
        return _within(rules.range_of(key)).validate_python(value)
    except ValidationError as invalid:
        reason = complaint_about(rules.field_name(key), invalid.errors()[0])
        raise BadInput(reason, f"scores.{key}") from None


@lru_cache
def _within(bounds: fields.Range) -> TypeAdapter[int]:
    return TypeAdapter(Annotated[int, Field(ge=bounds.lowest, le=bounds.highest), NUMBER])


def _typed(rules: Ruleset, params: TypedCharacterInput) -> CharacterDraft:
    numbers = {}
    for key, value in params.scores.items():
        is_counter = key in CARRIED_COUNTERS
        name = key if is_counter else rules.field_called(key) or rules.target(key, "scores").key
        numbers[name] = number_for(rules, name, value)
    try:
        return checked(rules, CharacterDraft(params.name, numbers))
    except BadInput as problem:
        raise BadInput(problem.detail, f"scores.{problem.field}") from None
