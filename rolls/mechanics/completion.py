"""Fitting numbers that were made elsewhere to the rules, and saying what has to be filled in."""

from collections.abc import Mapping

from rolls import fields
from rolls.errors import BadInput
from rolls.fields import Sheet
from rolls.mechanics.advancement import advances_reached
from rolls.mechanics.generation import formula_maximum, missing_skills
from rolls.messages import counted
from rolls.ruleset import Ruleset, Track
from rolls.ruleset.formulas import dice_in

# The other counters belong to the adventure in play.
CARRIED_COUNTERS = (fields.ADVANCES_EARNED, fields.ADVANCES_SPENT, fields.SKILL_POINTS)


def carried_fields(rules: Ruleset) -> tuple[str, ...]:
    """What a character brings beside its scores."""
    return (*rules.track_fields, *CARRIED_COUNTERS)


def fitted(rules: Ruleset, given: Mapping[str, int]) -> tuple[Sheet, list[str]]:
    """The sheet before any dice, and a warning for each thing that was not given."""
    sheet = Sheet(given)
    if lacking := [each for each in rules.abilities if each.key not in sheet]:
        names = ", ".join(each.name for each in lacking)
        raise BadInput(f"Every ability needs a score. There is none for {names}.", lacking[0].key)
    for track in rules.tracks:
        _pair_with_maximum(rules, sheet, track)
    warnings = _still_to_roll(rules, sheet) + _settle_advances(rules, sheet)
    if not rules.gives_skill_points and (points := sheet.pop(fields.SKILL_POINTS, 0)):
        warnings.append(f"Left out, since these rules have none: {counted(points, 'skill point')}.")
    return sheet, warnings


def _pair_with_maximum(rules: Ruleset, sheet: Sheet, track: Track) -> None:
    field, limit = track.field, track.max_field
    if not limit or (field not in sheet and not (track.starts_full and limit in sheet)):
        return
    usual = formula_maximum(rules, sheet, track) if track.maximum else sheet[field]
    most = sheet.setdefault(limit, usual)
    now = sheet.setdefault(field, most)
    if most < rules.range_of(limit).lowest:
        raise BadInput(f"With {now} {track.name}, give the maximum too.", field)
    if now > most:
        raise BadInput(f"{now:,} {track.name} is over the maximum of {most:,}.", field)


def _still_to_roll(rules: Ruleset, sheet: Sheet) -> list[str]:
    generation = rules.generation
    gaps = [(skill.key, generation.skills) for skill in missing_skills(rules, sheet)]
    gaps += [(track.field, track.start) for track in rules.tracks if track.fixed_start is None]
    names: dict[str, list[str]] = {}
    for field, formula in gaps:
        if field not in sheet:
            source = "the server rolls" if dice_in(formula) else "the rules set"
            names.setdefault(source, []).append(rules.field_name(field))
    return [f"No number was given, so {how}: {', '.join(each)}." for how, each in names.items()]


def _settle_advances(rules: Ruleset, sheet: Sheet) -> list[str]:
    """Unless it says otherwise, a veteran's scores already hold what its XP bought."""
    stated = sheet.get(fields.ADVANCES_EARNED)
    # Spent advances outlast lost XP, but only a stated count vouches for that many.
    spent = sheet.get(fields.ADVANCES_SPENT, stated or 0)
    vouched = Sheet({**sheet, fields.ADVANCES_SPENT: min(spent, stated or 0)})
    earned = advances_reached(rules, vouched)
    advances, warnings = counted(earned, "advance"), []
    if sheet[fields.ADVANCES_SPENT] > earned:
        reason = f"More advances are spent than the {earned:,} that this character has earned."
        raise BadInput(reason, fields.ADVANCES_SPENT)
    if stated not in (None, earned):
        warnings.append(f"The XP has earned {advances} in these rules, not {stated}.")
    if earned and fields.ADVANCES_SPENT not in sheet:
        sheet[fields.ADVANCES_SPENT] = earned
        warnings.append(f"“Advances spent” was not given, so it is the {advances} earned so far.")
    if earned or stated:
        sheet[fields.ADVANCES_EARNED] = earned
    return warnings
