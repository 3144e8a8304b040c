"""Arranging ability scores, and moving the numbers that were rolled from them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rolls import fields
from rolls.dice import TableDice
from rolls.errors import BadInput, Refused
from rolls.fields import Sheet
from rolls.i18n import _
from rolls.mechanics.generation import SCORE, point_budgets, starting_value
from rolls.mechanics.values import follow_maxima, skill_values, values_of
from rolls.messages import listed
from rolls.notation import parse, roll
from rolls.outcome import Outcome, Roll
from rolls.phrases import CLAUSES, LogMessage, Phrase, PluralPhrase
from rolls.ruleset import Ruleset, Skill, Track

_ARRANGED = Phrase("arrange", "Arranged the scores as {scores}")
_FOLLOWED = Phrase("arrange.followed", "With the same dice, these followed: {moved}.")
_MOVED = Phrase("arrange.track", "{name} {before:,} to {after:,}")
_SKILLS = PluralPhrase("arrange.skills", "{count:,} skill", "{count:,} skills")


class Thrown(NamedTuple):
    """The dice of a creation or of new skills, and the formulas that they were thrown for."""

    rolls: list[Roll]
    formulas: Mapping[str, str]


def swappable(rules: Ruleset, creation: Thrown) -> dict[str, list[str]]:
    """Ability keys by the dice that rolled them. Scores move only within such a group."""
    dice = {made["target"]: made["expression"] for made in creation.rolls}
    groups: dict[str, list[str]] = {}
    for ability in rules.abilities:
        groups.setdefault(dice[ability.key], []).append(ability.key)
    return groups


def arrange(
    rules: Ruleset, sheet: Sheet, scores: Mapping[str, int], thrown: Sequence[Thrown]
) -> Outcome:
    """`thrown` starts with the creation. An ability that is left out keeps its score."""
    for key in scores:
        if isinstance(rules.target(key, "scores"), Skill):
            raise BadInput(
                _("{name} is a skill, not an ability.", name=rules.field_name(key)), "scores"
            )
    if not sheet[fields.UNARRANGED]:
        raise Refused(
            _("There are no scores to arrange: it is done once, where the rules allow it.")
        )
    after = Sheet({**sheet, **scores, fields.UNARRANGED: 0})
    for dice, keys in swappable(rules, thrown[0]).items():
        _require_same_scores(dice, [sheet[key] for key in keys], [after[key] for key in keys])
    for each in thrown:
        _follow_abilities(rules, sheet, after, each)
    follow_maxima(rules, sheet, after)
    for field, now in point_budgets(rules, after).items():
        after[field] = max(after[field] + now - point_budgets(rules, sheet)[field], 0)
    placed = [SCORE(name=each.name, value=after[each.key]) for each in rules.abilities]
    return Outcome(_ARRANGED(scores=placed), after, note=_followed(rules, sheet, after))


def _require_same_scores(dice: str, rolled: list[int], placed: list[int]) -> None:
    if unused := Counter(rolled) - Counter(placed):
        advice = _(
            "Use each score rolled on {dice} once: {scores}. Still to place: {unused}.",
            dice=dice,
            scores=_listed(rolled),
            unused=_listed(unused.elements()),
        )
        raise BadInput(advice, "scores")


def _listed(scores: Iterable[int]) -> str:
    return listed(map(str, sorted(scores, reverse=True)))


def _follow_abilities(rules: Ruleset, before: Sheet, after: Sheet, thrown: Thrown) -> None:
    """Each number moves by what arranging alone does to its formula, so other changes stand."""
    tracks = {track.field: track for track in rules.tracks if track.field in thrown.formulas}
    for made in thrown.rolls:
        field = made["target"] or ""
        if skill := rules.skills_by_key.get(field):
            was, now = (_skill_start(rules, each, skill, made, thrown) for each in (before, after))
            moving = [field]
        elif track := tracks.get(field):
            was, now = (_track_start(rules, each, track, made, thrown) for each in (before, after))
            moving = [field, fields.maximum(track.key)] if track.starts_full else [field]
        else:
            continue
        if field == rules.money_field and after[field] + now - was < rules.range_of(field).lowest:
            reason = _(
                "These scores start with {less:,} {currency} less, and the purse holds {purse:,}. "
                "Undo the spending first, or arrange them another way.",
                less=was - now,
                currency=rules.currency,
                purse=after[field],
            )
            raise Refused(reason, "scores")
        for moved in moving:
            after[moved] = rules.range_of(moved).clamp(after[moved] + now - was)


def _skill_start(rules: Ruleset, sheet: Sheet, skill: Skill, made: Roll, thrown: Thrown) -> int:
    formula = thrown.formulas.get(skill.key, thrown.formulas["skills"])
    total = _same_faces(formula, made, skill_values(rules, sheet, skill, formula))
    return fields.SCORE_RANGE.clamp(total)


def _track_start(rules: Ruleset, sheet: Sheet, track: Track, made: Roll, thrown: Thrown) -> int:
    formula = thrown.formulas[track.field]
    total = _same_faces(formula, made, values_of(rules, sheet, parse(formula).names))
    return starting_value(rules, sheet, track, total)


def _same_faces(formula: str, made: Roll, values: Mapping[str, int]) -> int:
    return roll(parse(formula), TableDice(made["dice"]), values).total


def _followed(rules: Ruleset, before: Sheet, after: Sheet) -> LogMessage:
    moved = [
        _MOVED(name=rules.field_name(field), before=was, after=now)
        for field, was, now in fields.changes_between(before, after)
        if fields.is_of_track(field) and not fields.is_maximum(field)
    ]
    if skills := sum(before[skill.key] != after[skill.key] for skill in rules.skills_in_use):
        moved.append(_SKILLS(count=skills))
    return _FOLLOWED(moved=CLAUSES(items=moved)) if moved else LogMessage()
