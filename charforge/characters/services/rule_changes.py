"""Changing a campaign's rules while it runs: whom it touches first, and then the change."""

from collections.abc import Iterator
from dataclasses import dataclass

from typing_extensions import TypedDict

from charforge.campaigns.models import Seat
from charforge.campaigns.permissions import require_gm, require_open
from charforge.campaigns.queries.rules import rules_of
from charforge.campaigns.services.rulebook import revise_rules
from charforge.campaigns.transactions import campaign_transaction
from charforge.characters.kinds import Kind
from charforge.characters.models import MARKED, Character, Entry, Stat
from charforge.characters.queries.numbers import load_sheets
from charforge.characters.queries.visibility import visible_characters
from charforge.characters.services.context import SERVER_DICE
from charforge.characters.services.log import NewEntry, append_entries
from rolls import fields
from rolls.errors import DomainError, Refused
from rolls.fields import Sheet
from rolls.i18n import _, ngettext
from rolls.mechanics.adjustments import move_maxima, raise_maxima
from rolls.mechanics.advancement import advances_reached
from rolls.mechanics.attempts import Attempt
from rolls.mechanics.checks import require_plain_check
from rolls.mechanics.generation import (
    missing_maxima,
    missing_skills,
    missing_tracks,
    roll_missing,
)
from rolls.mechanics.levels import levels_due
from rolls.mechanics.values import skill_values
from rolls.notation import evaluate, parse
from rolls.outcome import Outcome
from rolls.phrases import AND_THEN, Phrase
from rolls.ruleset import Ruleset
from rolls.ruleset.consequences import consequences
from rolls.ruleset.diff import Difference, differences
from rolls.ruleset.formulas import dice_in
from rolls.ruleset.revision import keeping_retired, require_same_abilities

Sheets = list[tuple[Character, Sheet]]

_CHANGED = Phrase("rules", "The rules changed")
_RETURNED = Phrase("maxima.returned", "It was passed while the rules had no maximum")

NAMES_SHOWN = 20
# Every writer in the campaign waits while these are rolled and stored.
MAX_NEW_SCORES = 10_000


class Impact(TypedDict):
    """No `changes` means that the rules are the same. `names` are the first of the `touched`.

    `effects` say what will follow from the changes, and `version` is the one to confirm with.
    """

    changes: list[str]
    effects: list[str]
    touched: int
    names: list[str]
    version: int


@dataclass
class _Plan:
    rules: Ruleset
    differences: list[Difference]
    characters: list[Character]
    # Loaded only if the rules gain a skill, a track or a maximum.
    sheets: Sheets
    # Characters who have yet to answer a party check that the new rules cannot roll.
    excused: list[int]


def preview_change(seat: Seat, revised: Ruleset) -> Impact:
    require_gm(seat, refusal=_("Only a GM can change the rules."))
    require_open(seat.campaign)
    plan = _plan(seat, revised)
    touches_all = any(each.touches for each in plan.differences)
    touched = plan.characters if touches_all else _under_a_new_cap(seat, plan)
    return Impact(
        changes=[each.sentence for each in plan.differences],
        effects=[
            *consequences(rules_of(seat.campaign), plan.rules),
            *_effects(seat, plan),
            *_effects_on_marks(seat, plan),
        ],
        touched=len(touched),
        names=[character.name for character in touched[:NAMES_SHOWN]],
        version=seat.campaign.rules_version,
    )


def change_rules(seat: Seat, revised: Ruleset, version: int | None = None) -> str:
    """Returns the id of the entry that lists the changes, or "" if there were none to make."""
    with campaign_transaction(seat, gm_only=_("Only a GM can change the rules.")) as gm:
        if version not in (None, gm.campaign.rules_version):
            stale = _("The rules were changed after you opened them. Look at them again first.")
            raise Refused(stale, "version")
        plan = _plan(gm, revised)
        if not plan.differences:
            return ""
        former = rules_of(gm.campaign)
        revise_rules(gm.campaign, plan.rules)
        Character.objects.filter(pk__in=plan.excused).update(call=None)
        summary = AND_THEN(items=[_CHANGED(), *(each.statement for each in plan.differences)])
        [entry] = append_entries(gm, [NewEntry(Kind.RULES, Outcome(summary))])
        catch_up(gm, plan.sheets)
        if moved := _maxima_moved(former, plan):
            append_entries(gm, moved)
        return entry.public_id


def catch_up(seat: Seat, sheets: Sheets) -> None:
    """Call inside `campaign_transaction`. Fits sheets that were made under other rules to these."""
    rules = rules_of(seat.campaign)
    raised = [
        NewEntry(Kind.ADJUSTMENT, outcome, character, sheet, reason=_RETURNED())
        for character, sheet in sheets
        if (outcome := raise_maxima(rules, sheet))
    ]
    rolled = [
        NewEntry(Kind.NEW_SKILL, outcome, character, sheet)
        for character, sheet in sheets
        if (outcome := roll_missing(rules, sheet, SERVER_DICE))
    ]
    for new_entries in filter(None, (raised, rolled)):
        append_entries(seat, new_entries)


def _maxima_moved(former: Ruleset, plan: _Plan) -> list[NewEntry]:
    if not any(track.maximum for track in former.tracks):
        return []
    sheets = load_sheets(plan.characters)
    return [
        NewEntry(Kind.ADJUSTMENT, outcome, each, sheets[each.pk], reason=_CHANGED())
        for each in plan.characters
        if (outcome := move_maxima(former, plan.rules, sheets[each.pk]))
    ]


def _plan(gm: Seat, revised: Ruleset) -> _Plan:
    current = rules_of(gm.campaign)
    characters = list(visible_characters(gm).select_related("call").order_by("status", "pk"))
    if characters:
        require_same_abilities(current, revised)
    rules = keeping_retired(current, revised)
    has_new_skills = _everyones(rules) - _everyones(current)
    has_new_tracks = rules.track_fields.keys() - current.track_fields.keys()
    sheets = _sheets_to_fit(rules, characters) if has_new_skills or has_new_tracks else []
    excused = [each.pk for each in characters if each.call and not _can_answer(rules, each.call)]
    return _Plan(rules, differences(current, rules), characters, sheets, excused)


def _everyones(rules: Ruleset) -> set[str]:
    return {skill.key for skill in rules.skills_in_use if not skill.personal}


def _can_answer(rules: Ruleset, call: Entry) -> bool:
    try:
        require_plain_check(rules, Attempt(**call.detail["attempt"]))
    except DomainError:
        return False
    return True


def _sheets_to_fit(rules: Ruleset, characters: list[Character]) -> Sheets:
    sheets = load_sheets(characters)
    count = sum(len(missing_skills(rules, sheet)) for sheet in sheets.values())
    if count > MAX_NEW_SCORES:
        reason = _(
            "That would roll {scores:,} new scores, and the most at once is {most:,}. "
            "Add fewer skills at a time.",
            scores=count,
            most=MAX_NEW_SCORES,
        )
        raise Refused(reason, "skills")
    return [(each, sheets[each.pk]) for each in characters]


def _effects(gm: Seat, plan: _Plan) -> Iterator[str]:
    retiring = rules_of(gm.campaign).targets.keys() - plan.rules.targets.keys()
    retired = Stat.objects.filter(character__campaign=gm.campaign_id, key__in=retiring)
    holders = retired.values("character").distinct()
    owed = holders.filter(MARKED).count()
    steps, capped = _advances_gained(gm, plan), len(_under_a_new_cap(gm, plan))
    gains, losses = [each for each in steps if each > 0], sum(each < 0 for each in steps)
    sheets = [sheet for _character, sheet in plan.sheets]
    removed = rules_of(gm.campaign).tracks_by_key.keys() - plan.rules.tracks_by_key.keys()
    if unskilled := [each for each in sheets if missing_skills(plan.rules, each)]:
        yield _how_skills_start(plan.rules, unskilled)
    if untracked := sum(bool(missing_tracks(plan.rules, each)) for each in sheets):
        yield ngettext(
            "New tracks will start as for a new character, in the log, for {count:,} character.",
            "New tracks will start as for a new character, in the log, for {count:,} characters.",
            untracked,
        )
    if unlimited := sum(bool(missing_maxima(plan.rules, each)) for each in sheets):
        yield ngettext(
            "New maxima will be set, in the log, for {count:,} character.",
            "New maxima will be set, in the log, for {count:,} characters.",
            unlimited,
        )
    if over := sum(bool(raise_maxima(plan.rules, each)) for each in sheets):
        yield ngettext(
            "A maximum that a value has passed is raised to that value, in the log, "
            "for {count:,} character.",
            "A maximum that a value has passed is raised to that value, in the log, "
            "for {count:,} characters.",
            over,
        )
    if removed and plan.characters:
        yield ngettext(
            "The values of removed tracks are kept out of sight for {count:,} character.",
            "The values of removed tracks are kept out of sight for {count:,} characters.",
            len(plan.characters),
        )
    if held := holders.count():
        yield ngettext(
            "Scores in retired skills are kept for {count:,} character.",
            "Scores in retired skills are kept for {count:,} characters.",
            held,
        )
    if owed:
        yield ngettext(
            "Ticks in retired skills still count. Their rolls wait for their return, "
            "for {count:,} character.",
            "Ticks in retired skills still count. Their rolls wait for their return, "
            "for {count:,} characters.",
            owed,
        )
    if plan.excused:
        yield ngettext(
            "The open party check is called off for {count:,} character.",
            "The open party check is called off for {count:,} characters.",
            len(plan.excused),
        )
    if gains:
        yield ngettext(
            "XP already earned gives new advances to {count:,} character: up to {most:,} each.",
            "XP already earned gives new advances to {count:,} characters: up to {most:,} each.",
            len(gains),
            most=max(gains),
        )
    if losses:
        yield ngettext(
            "Unspent advances that their XP no longer gives are taken from {count:,} character.",
            "Unspent advances that their XP no longer gives are taken from {count:,} characters.",
            losses,
        )
    if capped:
        yield ngettext(
            "The new highest score holds for {count:,} character with skill points still to spend.",
            "The new highest score holds for {count:,} characters with skill points "
            "still to spend.",
            capped,
        )


def _effects_on_marks(gm: Seat, plan: _Plan) -> Iterator[str]:
    former, rules = rules_of(gm.campaign), plan.rules
    if moved := len(_maxima_moved(former, plan)):
        yield ngettext(
            "A maximum moves with its formula, in the log, for {count:,} character.",
            "A maximum moves with its formula, in the log, for {count:,} characters.",
            moved,
        )
    stats = Stat.objects.filter(character__campaign=gm.campaign_id, value__gt=0)
    holders = stats.values("character").distinct()
    gone = former.conditions_by_key.keys() - rules.conditions_by_key.keys()
    if gone and (count := holders.filter(key__in=[fields.CONDITION + x for x in gone]).count()):
        yield ngettext(
            "A removed condition stays, in name only, on {count:,} character until it is ended.",
            "A removed condition stays, in name only, on {count:,} characters until it is ended.",
            count,
        )
    if gone := _marks(former) - _marks(rules):
        marks = stats.filter(key__contains=":").values_list("character", "key")
        if count := len({owner for owner, key in marks if key in gone}):
            yield ngettext(
                "Removed rows, powers, prompts and choices are kept out of sight "
                "for {count:,} character.",
                "Removed rows, powers, prompts and choices are kept out of sight "
                "for {count:,} characters.",
                count,
            )
    if rules.has_levels:
        sheets = load_sheets(plan.characters).values()
        if count := sum(levels_due(rules, x) > levels_due(former, x) for x in sheets):
            yield ngettext(
                "XP already earned gives new levels to {count:,} character.",
                "XP already earned gives new levels to {count:,} characters.",
                count,
            )


def _marks(rules: Ruleset) -> set[str]:
    return {
        *(fields.row(x.key, row.key) for x in rules.tables if x.is_kept for row in x.rows),
        *(fields.CHOOSE + key for key in rules.tables_by_key),
        *(fields.POWER + key for key in rules.powers_by_key),
        *(fields.ASKED + key for key in rules.prompts_by_key),
    }


def _how_skills_start(rules: Ruleset, sheets: list[Sheet]) -> str:
    new = [
        (x, each, each.start or rules.generation.skills)
        for x in sheets
        for each in missing_skills(rules, x)
    ]
    if any(dice_in(formula) for _sheet, _skill, formula in new):
        return ngettext(
            "New skills will be rolled for {count:,} character, with the dice in the log.",
            "New skills will be rolled for {count:,} characters, with the dice in the log.",
            len(sheets),
        )
    starts = [
        fields.SCORE_RANGE.clamp(
            evaluate(parse(formula), skill_values(rules, sheet, skill, formula))
        )
        for sheet, skill, formula in new
    ]
    least, most = min(starts), max(starts)
    span = _("{least} to {most}", least=least, most=most) if least < most else least
    return ngettext(
        "These rules roll no dice for skills: new ones start at {span} for {count:,} character.",
        "These rules roll no dice for skills: new ones start at {span} for {count:,} characters.",
        len(sheets),
        span=span,
    )


def _advances_gained(gm: Seat, plan: _Plan) -> list[int]:
    current = rules_of(gm.campaign)
    if current.experience == plan.rules.experience:
        return []
    sheets = load_sheets(plan.characters).values()
    return [advances_reached(plan.rules, each) - advances_reached(current, each) for each in sheets]


def _under_a_new_cap(gm: Seat, plan: _Plan) -> list[Character]:
    if plan.rules.generation.skill_cap == rules_of(gm.campaign).generation.skill_cap:
        return []
    return [each for each in plan.characters if each.skill_points]
