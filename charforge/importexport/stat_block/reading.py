"""From a stat block to a draft. What is not taken as written is named in a warning, or refused."""

from decimal import Decimal

from charforge.characters.inputs import EditTextInput, NewCharacterInput
from charforge.characters.services.importing import (
    CharacterDraft,
    as_held,
    checked,
    number_for,
    with_own_skills,
)
from charforge.core.inputs import read_input
from charforge.importexport.stat_block.gear import read_gear
from charforge.importexport.stat_block.lists import new_skills, read_flags
from charforge.importexport.stat_block.parts import parts_of
from charforge.importexport.stat_block.scanning import NamedNumber, Scanner
from charforge.importexport.stat_block.vocabulary import GEAR, OWN_SKILLS, Vocabulary
from charforge.importexport.words import clipped, quoted
from rolls import fields
from rolls.errors import BadInput
from rolls.fields import Sheet
from rolls.i18n import _, ngettext
from rolls.mechanics.generation import missing_skills, missing_tracks
from rolls.messages import signed
from rolls.phrases import Phrase
from rolls.ruleset import Ability, Ruleset, Skill

MOST_LEFT_OUT = 60

_RETIRED = Phrase("text.retired", "“{text}” is left out: it is retired from these rules.")
_NAMELESS = Phrase("text.nameless", "“{text}” is left out: it has no name beside it.")
_UNKNOWN = Phrase(
    "text.unknown", "“{text}” is left out: it is not in these rules. The nearest is {name}."
)
_NO_MAXIMUM = Phrase("text.no_maximum", "“{text}” is left out: {name} has no maximum.")
_NO_BONUS = Phrase("text.no_bonus", "“{text}” is left out: {name} has no bonus.")
_NO_NUMBER = Phrase("text.no_number", "“{text}” is left out: it has no number.")
_ONLY_A_BONUS = Phrase("text.only_a_bonus", "“{text}” is left out: a bonus is not a score.")
_READ_AS = Phrase("text.read_as", "“{text}” is read as {name}.")
_MISPLACED = Phrase(
    "text.misplaced",
    "{name} is listed under {listed}. It keeps its score, under {ability} as the rules have it.",
)
_TWICE = Phrase("text.twice", "{name} is given twice, as {number:,} both times.")
_NOT_A_BONUS = Phrase("text.not_a_bonus", "{name} {score} is read as a score, not as a bonus.")
_OTHER_BONUS = Phrase(
    "text.other_bonus",
    "{name} {score:d} gives {bonus} in these rules, not “{text}”. The score is kept.",
)


def read_stat_block(rules: Ruleset, text: str, *, by_gm: bool = True) -> CharacterDraft:
    scanner = Scanner(Vocabulary(rules))
    parts = parts_of(text, scanner)
    if new := list(new_skills(scanner.vocabulary, parts.lists.get(OWN_SKILLS, ""))):
        rules = with_own_skills(rules, new, by_gm=by_gm)
        scanner = Scanner(Vocabulary(rules))
    draft = CharacterDraft(rules, read_input(NewCharacterInput, {"name": parts.name}).name)
    told = read_input(EditTextInput, {"version": 1, "description": parts.description})
    draft.description = told.description or ""
    reader = _NumberReader(scanner.vocabulary)
    for mention in scanner.mentions(parts.numbers):
        reader.take(mention)
    marks, unlisted = read_flags(rules, parts.lists)
    draft.warnings = list(
        dict.fromkeys(reader.warnings + reader.left_out + unlisted[:MOST_LEFT_OUT])
    )
    try:
        draft.gear = read_gear(rules, parts.lists.get(GEAR, ""))
        draft.numbers = as_held(rules, reader.numbers, reader.full, reader.own) | marks
        draft.is_whole = GEAR in parts.lists and _has_every_number(rules, Sheet(draft.numbers))
        return checked(draft)
    except BadInput as problem:
        # A misspelt ability is the likely cause of a missing one.
        clues = reader.misspelt.get(problem.field or "", "")
        raise BadInput(f"{problem.detail} {clues}".strip()) from None


def _has_every_number(rules: Ruleset, sheet: Sheet) -> bool:
    is_rolled = (track.fixed_start is None for track in missing_tracks(rules, sheet))
    return not (missing_skills(rules, sheet) or any(is_rolled))


class _NumberReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.rules = vocabulary, vocabulary.rules
        self.numbers: dict[str, int] = {}
        self.full: dict[str, int] = {}
        self.own: dict[str, int] = {}
        self.warnings: list[str] = []
        self.left_out: list[str] = []
        self.misspelt: dict[str, str] = {}
        self._above: str | None = None
        self._abilities_in_a_row = 0
        self._is_grouped = True

    def take(self, mention: NamedNumber) -> None:
        field = mention.field or self._shortened(mention)
        if field is None:
            self._unknown(mention)
        elif not fields.is_score(field):
            self._amount(field, mention)
        elif field in self.rules.targets:
            self._score(self.rules.targets[field], mention)
        else:
            self._leave_out(mention, _RETIRED)

    def _shortened(self, mention: NamedNumber) -> str | None:
        key = self.vocabulary.shortened(mention.words, self._above) if mention.number else None
        if key:
            self.warnings.append(_READ_AS(text=clipped(mention.words), name=self._name(key)))
        return key

    def _unknown(self, mention: NamedNumber) -> None:
        if not mention.words:
            self._leave_out(mention, _NAMELESS)
            return
        key = self.vocabulary.nearest(mention.words)
        self._leave_out(mention, _UNKNOWN, name=self._name(key))
        self.misspelt[key] = self.left_out[-1]

    def _leave_out(self, mention: NamedNumber, why: Phrase, **values: str) -> None:
        number = "/".join(filter(None, (mention.number, mention.most)))
        text = " ".join(filter(None, (mention.words, number, mention.bonus)))
        self.left_out.append(why(text=clipped(text), **values))
        if len(self.left_out) > MOST_LEFT_OUT:
            raise BadInput(
                ngettext(
                    "More than {count} thing in it cannot be read as a stat block. "
                    "The first: {warning}",
                    "More than {count} things in it cannot be read as a stat block. "
                    "The first: {warning}",
                    MOST_LEFT_OUT,
                    warning=self.left_out[0],
                )
            )

    def _amount(self, field: str, mention: NamedNumber) -> None:
        if mention.number:
            self._set(field, mention.number)
        track = next((each for each in self.rules.tracks if each.field == field), None)
        if mention.most and track and track.max_field:
            self._set(track.max_field, mention.most)
        elif mention.most:
            self._leave_out(
                NamedNumber(f"/{mention.most}", None), _NO_MAXIMUM, name=self._name(field)
            )
        if mention.bonus:
            self._leave_out(NamedNumber(mention.bonus, None), _NO_BONUS, name=self._name(field))
        if field not in self.numbers and not (track and track.fixed_start is None):
            self._leave_out(mention, _NO_NUMBER)

    def _score(self, target: Ability | Skill, mention: NamedNumber) -> None:
        if mention.most and isinstance(target, Ability) and target.depletes:
            self.full[target.key] = self._number(target.key, mention.most)
        elif mention.most:
            both = quoted(f"{mention.number}/{mention.most}")
            raise BadInput(_("{name} takes one number, not {text}.", name=target.name, text=both))
        self._place(target)
        if mention.number and isinstance(target, Skill) and self.rules.generation.skill_score:
            self._set(target.key, mention.number)
            if mention.bonus:
                self.own[target.key] = self._number(target.key, mention.bonus)
        elif mention.number:
            self._compare_bonus(target.name, self._set(target.key, mention.number), mention.bonus)
        elif mention.bonus:
            self._leave_out(mention, _ONLY_A_BONUS)

    def _place(self, target: Ability | Skill) -> None:
        """Skills that follow the whole list of abilities are under none of them."""
        if isinstance(target, Ability):
            self._above, self._abilities_in_a_row = target.key, self._abilities_in_a_row + 1
            return
        if self._abilities_in_a_row:
            self._is_grouped = self._abilities_in_a_row < len(self.rules.abilities)
        self._abilities_in_a_row = 0
        if self._is_grouped and self._above and self._above != target.ability:
            listed, ability = self._name(self._above), self._name(target.ability)
            self.warnings.append(_MISPLACED(name=target.name, listed=listed, ability=ability))

    def _number(self, field: str, written: str) -> int:
        try:
            # In running text, 1.000 may be a thousand, a decimal, or two numbers.
            return number_for(self.rules, field, None if "." in written else written)
        except BadInput as problem:
            message = _("{text} cannot be read: {why}", text=quoted(written), why=problem.detail)
            raise BadInput(message) from None

    def _set(self, field: str, written: str) -> int:
        number = self._number(field, written)
        if (earlier := self.numbers.get(field)) is not None:
            if earlier != number:
                raise BadInput(
                    _(
                        "{name} is given twice, as {earlier:,} and {number:,}. "
                        "Keep one, and bring in one character at a time.",
                        name=self._name(field),
                        earlier=earlier,
                        number=number,
                    )
                )
            self.warnings.append(_TWICE(name=self._name(field), number=number))
        self.numbers[field] = number
        return number

    def _compare_bonus(self, name: str, score: int, stated: str) -> None:
        bonus = self.rules.modifier(score)
        if score < 0 and not stated:
            self.warnings.append(_NOT_A_BONUS(name=name, score=signed(score)))
        if stated and Decimal(stated) != bonus:
            self.warnings.append(
                _OTHER_BONUS(name=name, score=score, bonus=signed(bonus), text=clipped(stated))
            )

    def _name(self, field: str) -> str:
        return _("Level") if field == fields.LEVELS_GAINED else self.rules.field_name(field)
