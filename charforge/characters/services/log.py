"""Writing the log. A sheet's numbers change here, with their entry, and nowhere else."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from charforge.campaigns.models import Seat
from charforge.campaigns.queries.rules import rules_of
from charforge.campaigns.transactions import keep_from_players
from charforge.characters import kinds
from charforge.characters.kinds import Kind
from charforge.characters.models import Change, Character, Entry, Mention
from charforge.characters.services.storage import Deltas, SheetUpdates
from charforge.core.db.rows import Plain, insert, insert_rows
from rolls import fields
from rolls.fields import Sheet
from rolls.outcome import Outcome


@dataclass
class Posting:
    """An entry to be written. With no character, it belongs to the campaign alone."""

    kind: Kind
    outcome: Outcome
    character: Character | None = None
    before: Sheet = field(default_factory=Sheet)
    reason: str = ""
    secret: bool = False
    at_table: bool = False
    undoes: Entry | None = None
    answers: Entry | None = None

    def changes(self) -> list[fields.Change]:
        if self.kind == Kind.CREATION:
            return []
        after = self.outcome.after
        if self.kind == Kind.NEW_SKILL:
            # Even a score of 0 is recorded, since its change is what brings it onto the sheet.
            return [fields.Change(key, 0, after[key]) for key in after if key not in self.before]
        return fields.changes_between(self.before, after)


class Derived(NamedTuple):
    """What is stored beside an entry: its changes, and what makes it quick to find and to sum."""

    changes: list[fields.Change]
    advancement: bool
    mentions: set[str]
    luck: Deltas


def derive(posting: Posting) -> Derived:
    changes = posting.changes()
    advancement = _is_advancement(posting, changes)
    if posting.character is None or posting.kind == Kind.CREATION:
        return Derived(changes, advancement, set(), {})
    return Derived(changes, advancement, _mentioned(posting, changes), _luck(posting))


def post(seat: Seat, postings: Sequence[Posting]) -> list[Entry]:
    """Call inside `writing`, with at most one posting for each character."""
    rules = rules_of(seat.campaign)
    to_post = [(posting, derive(posting)) for posting in postings]
    entries = insert([_entry(seat, *each) for each in to_post])
    updates = SheetUpdates()
    change_rows: list[Plain] = []
    mentions: list[Plain] = []
    for entry, (posting, derived) in zip(entries, to_post, strict=True):
        if posting.character is None or posting.kind == Kind.CREATION:
            continue
        changes = derived.changes
        if posting.kind == Kind.NEW_SKILL:
            updates.add_scores(posting.character.pk, changes)
        else:
            updates.add(posting.character.pk, changes, posting.outcome.after, derived.luck)
        ids = (entry.pk, posting.character.pk)
        change_rows += [(*ids, *change, rules.field_name(change.field)) for change in changes]
        mentions += [(*ids, key, str(entry.kind), entry.advancement) for key in derived.mentions]
    updates.store()
    insert_rows(Change, ("entry", "character", "field", "before", "after", "name"), change_rows)
    insert_rows(Mention, ("entry", "character", "key", "kind", "advancement"), mentions)
    return entries


def post_alone(seat: Seat, postings: Sequence[Posting]) -> list[Entry]:
    """Post all that an action does, and leave no trace for players if they may see none of it."""
    if all(each.secret or (each.character and each.character.hidden) for each in postings):
        keep_from_players(seat.campaign)
    return post(seat, postings)


def _entry(seat: Seat, posting: Posting, derived: Derived) -> Entry:
    outcome = posting.outcome
    at_table = posting.at_table or any(roll["source"] == "table" for roll in outcome.rolls)
    return Entry(
        campaign_id=seat.campaign_id,
        character=posting.character,
        character_name=posting.character.name if posting.character else "",
        seat=seat,
        actor=seat.name,
        by_gm=seat.is_gm,
        adventure=seat.campaign.adventure,
        kind=posting.kind,
        advancement=derived.advancement,
        secret=posting.secret,
        source="table" if at_table else "server",
        target=outcome.target,
        summary=outcome.summary,
        note=outcome.note,
        reason=posting.reason,
        rolls=outcome.rolls,
        detail=outcome.detail,
        undoes=posting.undoes,
        answers=posting.answers,
    )


def _is_advancement(posting: Posting, changes: list[fields.Change]) -> bool:
    """Whatever moves a score or buys a chance to, so that no rise escapes the default view."""
    if posting.undoes:
        return posting.undoes.advancement
    return posting.kind in kinds.ADVANCEMENT or any(
        fields.is_score(change.field) or change.field in (fields.XP, fields.WEEKS, fields.MAX_HP)
        for change in changes
    )


def _mentioned(posting: Posting, changes: list[fields.Change]) -> set[str]:
    keys = {roll["target"] for roll in posting.outcome.rolls}
    keys |= {fields.target_of(change.field) for change in changes}
    keys |= {change.field for change in changes if change.field in fields.AMOUNTS}
    keys.add(posting.outcome.target)
    return {key for key in keys if key}


def _luck(posting: Posting) -> Deltas:
    contested = [roll for roll in posting.outcome.rolls if roll["chance"] is not None]
    if posting.secret or not contested:
        return {}
    tally = "improvements" if posting.kind in kinds.IMPROVEMENTS else "checks"
    return {
        f"{tally}_made": len(contested),
        f"{tally}_won": sum(bool(roll["success"]) for roll in contested),
        f"{tally}_expected": sum(roll["chance"] or 0 for roll in contested),
    }
