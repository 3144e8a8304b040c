"""Fitting a character from a file to a campaign's rules, and bringing it in."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from charforge.campaigns.models import Seat
from charforge.campaigns.permissions import require_may_bring_in, require_open
from charforge.campaigns.queries.rules import rules_of
from charforge.campaigns.services.allowances import require_roll_left
from charforge.campaigns.transactions import campaign_transaction, keep_from_players
from charforge.characters.kinds import Kind
from charforge.characters.models import BEFORE_ARRIVAL
from charforge.characters.queries.numbers import load_sheet
from charforge.characters.services.importing import FROM_A_FILE, UNUSED_SKILLS, admit_outsider
from charforge.characters.services.log import NewEntry, append_entries
from charforge.characters.services.rule_changes import catch_up
from charforge.core.uploads import Upload
from charforge.importexport.character_files import read_character
from charforge.importexport.files.entries import EntryRecord
from charforge.importexport.files.rekeying import rekeyed
from charforge.importexport.files.replaying import sheet_of
from charforge.importexport.files.schema import CharacterFile, CharacterRecord
from charforge.importexport.files.staging import Stage, staging
from charforge.importexport.files.storing import Arrivals
from charforge.importexport.files.tracks import OF_VERSION_1, TrackBounds
from rolls.errors import Refused
from rolls.fields import Sheet
from rolls.i18n import _
from rolls.messages import listed
from rolls.outcome import Outcome
from rolls.phrases import (
    few,
)
from rolls.ruleset import Ruleset

_MOST_NAMED = 40


def fitted_to(rules: Ruleset, file: CharacterFile) -> CharacterFile:
    _require_same_abilities(rules, file)
    _require_usual_tracks(rules, file["character"])
    return rekeyed(rules, file)


def unused_skills(rules: Ruleset, fitted: CharacterFile) -> str:
    """The names of those whose scores are kept out of sight, if there are any."""
    names = [each["name"] for each in fitted["skills"] if each["key"] not in rules.targets]
    return few(names, _MOST_NAMED)


@contextmanager
def staged_newcomer(seat: Seat, upload: Upload) -> Iterator[Callable[[], str]]:
    """Stores it out of reach. Yields the last step, which returns the character's id.

    Moving a long log would take long, so that goes straight into the campaign. Until its character
    follows, no page finds it: entries from before an arrival are read only by their character.
    """
    require_may_bring_in(seat)
    require_open(seat.campaign)
    require_roll_left(seat)
    rules = rules_of(seat.campaign)
    file = fitted_to(rules, read_character(upload))
    with staging(upload.size, founds=False) as stage:
        _store(stage, seat, rules, file)
        yield partial(_finish, stage, seat, rules, file)


def _store(stage: Stage, seat: Seat, rules: Ruleset, file: CharacterFile) -> None:
    with stage.step():
        holder = Seat.objects.create(campaign=stage.campaign)
    arrivals = Arrivals(stage)
    arrivals.add([file["character"] | {"brought_in": True}], defaultdict(lambda: holder))
    # Whoever made its entries has no seat here. Each entry keeps their name.
    entries = file["entries"].mapped(_from_before)
    arrivals.add_log(rules, entries, defaultdict(lambda: seat), seat.campaign)


def _finish(stage: Stage, seat: Seat, rules: Ruleset, file: CharacterFile) -> str:
    with stage.step(), campaign_transaction(seat) as current:
        if rules_of(current.campaign) != rules:
            raise Refused(_("The rules changed while the file was read. Send it again."), "file")
        admit_outsider(current)
        character = stage.campaign.characters.get()
        character.campaign, character.seat = current.campaign, current
        character.hidden &= current.is_gm
        character.save(update_fields=["campaign", "seat", "hidden"])
        if character.hidden:
            keep_from_players(current.campaign)
        else:
            append_entries(current, [NewEntry(Kind.MOVE, _announcement(rules, file))])
        catch_up(current, [(character, load_sheet(character))])
        return character.public_id


def _from_before(entry: EntryRecord) -> EntryRecord:
    detail = entry["detail"].copy()
    detail["former_adventure"] = entry["adventure"]
    return entry | {"adventure": BEFORE_ARRIVAL, "detail": detail}


def _require_same_abilities(rules: Ruleset, file: CharacterFile) -> None:
    own, here = file["abilities"], [ability.key for ability in rules.abilities]
    if set(own) != set(here):
        raise Refused(
            _(
                "{name} has the abilities {own}, and this campaign has {here}. "
                "A character can only join rules with the same abilities.",
                name=file["character"]["name"],
                own=listed(own),
                here=listed(here),
            ),
            "file",
        )


def _require_usual_tracks(rules: Ruleset, character: CharacterRecord) -> None:
    """What these rules rule out is kept if a usual game allows it, as after a change of rules."""
    sheet, here = sheet_of(character), TrackBounds.of(rules)
    for field, value in sheet.items():
        if not any(bounds.allows(field, value, Sheet()) for bounds in (here, OF_VERSION_1)):
            lowest, highest = rules.range_of(field)
            reason = _(
                "{name} has {value:,} for {track}. These rules allow {lowest:,} to {highest:,}.",
                name=character["name"],
                value=value,
                track=rules.field_name(field),
                lowest=lowest,
                highest=highest,
            )
            raise Refused(reason, "file")


def _announcement(rules: Ruleset, file: CharacterFile) -> Outcome:
    character = file["character"]
    outcome = Outcome(FROM_A_FILE(name=character["name"]))
    if named := unused_skills(rules, file):
        outcome.note = UNUSED_SKILLS(names=named)
    return outcome
