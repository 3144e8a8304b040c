"""Fitting numbers that were made elsewhere to the rules, and saying what has to be filled in."""

from collections.abc import Mapping

from rolls import fields
from rolls.errors import BadInput
from rolls.fields import Sheet
from rolls.i18n import _
from rolls.mechanics.advancement import advances_reached
from rolls.mechanics.generation import missing_skills
from rolls.mechanics.levels import levels_earned
from rolls.mechanics.values import formula_maximum
from rolls.messages import listed
from rolls.phrases import Phrase, PluralPhrase
from rolls.ruleset import Ruleset, Track
from rolls.ruleset.formulas import dice_in

_NO_POINTS = PluralPhrase(
    "brought.no_points",
    "Left out, since these rules have none: {count:,} skill point.",
    "Left out, since these rules have none: {count:,} skill points.",
)
_ROLLED = Phrase("brought.rolled", "No number was given, so the server rolls: {names}.")
_SET = Phrase("brought.set", "No number was given, so the rules set: {names}.")
_EARNED = PluralPhrase(
    "brought.advances_earned",
    "The XP has earned {count:,} advance in these rules, not {stated:d}.",
    "The XP has earned {count:,} advances in these rules, not {stated:d}.",
)
_SPENT = PluralPhrase(
    "brought.advances_spent",
    "“Advances spent” was not given, so it is the {count:,} advance earned so far.",
    "“Advances spent” was not given, so it is the {count:,} advances earned so far.",
)

# The other counters belong to the adventure in play.
CARRIED_COUNTERS = (fields.ADVANCES_EARNED, fields.ADVANCES_SPENT, fields.SKILL_POINTS)


def carried_fields(rules: Ruleset) -> tuple[str, ...]:
    """What a character brings beside its scores."""
    return (*rules.track_fields, *CARRIED_COUNTERS)


def fitted(rules: Ruleset, given: Mapping[str, int]) -> tuple[Sheet, list[str]]:
    """The sheet before any dice, and a warning for each thing that was not given."""
    sheet = Sheet(given)
    if lacking := [each for each in rules.abilities if each.key not in sheet]:
        names = listed(each.name for each in lacking)
        raise BadInput(
            _("Every ability needs a score. There is none for {names}.", names=names),
            lacking[0].key,
        )
    for track in rules.tracks:
        _pair_with_maximum(rules, sheet, track)
    warnings = _still_to_roll(rules, sheet) + _settle_advances(rules, sheet)
    if not rules.gives_skill_points and (points := sheet.pop(fields.SKILL_POINTS, 0)):
        warnings.append(_NO_POINTS(count=points))
    return sheet, warnings


def _pair_with_maximum(rules: Ruleset, sheet: Sheet, track: Track) -> None:
    field, limit = track.field, track.max_field
    if not limit or (field not in sheet and not (track.starts_full and limit in sheet)):
        return
    levelled = Sheet({fields.LEVELS_GAINED: levels_earned(rules, sheet), **sheet})
    usual = formula_maximum(rules, levelled, track.key) if track.maximum else sheet[field]
    most = sheet.setdefault(limit, usual)
    now = sheet.setdefault(field, most)
    if most < rules.range_of(limit).lowest:
        raise BadInput(
            _("With {now} {name}, give the maximum too.", now=now, name=track.name), field
        )
    if now > most:
        raise BadInput(
            _(
                "{now:,} {name} is over the maximum of {most:,}.",
                now=now,
                name=track.name,
                most=most,
            ),
            field,
        )


def _still_to_roll(rules: Ruleset, sheet: Sheet) -> list[str]:
    generation = rules.generation
    gaps = [(skill.key, skill.start or generation.skills) for skill in missing_skills(rules, sheet)]
    gaps += [(track.field, track.start) for track in rules.tracks if track.fixed_start is None]
    names: dict[Phrase, list[str]] = {}
    for field, formula in gaps:
        if field not in sheet:
            source = _ROLLED if dice_in(formula) else _SET
            names.setdefault(source, []).append(rules.field_name(field))
    return [source(names=each) for source, each in names.items()]


def _settle_advances(rules: Ruleset, sheet: Sheet) -> list[str]:
    """Unless it says otherwise, a veteran's scores already hold what its XP bought."""
    stated = sheet.get(fields.ADVANCES_EARNED)
    # Spent advances outlast lost XP, but only a stated count vouches for that many.
    spent = sheet.get(fields.ADVANCES_SPENT, stated or 0)
    vouched = Sheet({**sheet, fields.ADVANCES_SPENT: min(spent, stated or 0)})
    earned = advances_reached(rules, vouched)
    warnings: list[str] = []
    if sheet[fields.ADVANCES_SPENT] > earned:
        reason = _(
            "More advances are spent than the {earned:,} that this character has earned.",
            earned=earned,
        )
        raise BadInput(reason, fields.ADVANCES_SPENT)
    if stated is not None and stated != earned:
        warnings.append(_EARNED(count=earned, stated=stated))
    if earned and fields.ADVANCES_SPENT not in sheet:
        sheet[fields.ADVANCES_SPENT] = earned
        warnings.append(_SPENT(count=earned))
    if earned or stated:
        sheet[fields.ADVANCES_EARNED] = earned
    return warnings
