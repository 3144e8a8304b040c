"""Fitting a character from a file to a campaign's rules, and bringing it in."""

from collections import defaultdict
from typing import NamedTuple

from charforge.campaigns.models import Seat
from charforge.campaigns.permissions import require_may_bring_in
from charforge.campaigns.queries.rules import rules_of
from charforge.campaigns.transactions import campaign_transaction, keep_from_players
from charforge.characters.kinds import Kind
from charforge.characters.models import BEFORE_ARRIVAL
from charforge.characters.queries.numbers import load_sheet
from charforge.characters.services.importing import FROM_A_FILE, UNUSED_SKILLS, admit_outsider
from charforge.characters.services.log import NewEntry, append_entries
from charforge.characters.services.rule_changes import catch_up
from charforge.importexport.files.entries import EntryRecord
from charforge.importexport.files.rekeying import rekeyed
from charforge.importexport.files.schema import CharacterFile
from charforge.importexport.files.storing import Arrivals
from rolls.errors import Refused
from rolls.i18n import _
from rolls.messages import listed
from rolls.outcome import Outcome
from rolls.phrases import (
    few,
)
from rolls.ruleset import Ruleset

_MOST_NAMED = 40


class Newcomer(NamedTuple):
    """A file with its rows built for one seat under those rules. It can be stored once."""

    file: CharacterFile
    rules: Ruleset
    arrivals: Arrivals
    announcement: Outcome


def fitted_to(rules: Ruleset, file: CharacterFile) -> CharacterFile:
    _require_same_abilities(rules, file)
    return rekeyed(rules, file)


def unused_skills(rules: Ruleset, fitted: CharacterFile) -> str:
    """The names of those whose scores are kept out of sight, if there are any."""
    names = [each["name"] for each in fitted["skills"] if each["key"] not in rules.targets]
    return few(names, _MOST_NAMED)


def newcomer(seat: Seat, file: CharacterFile) -> Newcomer:
    """Call it before the transaction that stores it, since a long log takes long."""
    require_may_bring_in(seat)
    rules = rules_of(seat.campaign)
    fitted = fitted_to(rules, file)
    record = fitted["character"] | {"brought_in": True}
    # Whoever made its entries has no seat here. Each entry keeps their name.
    arrivals = Arrivals(
        rules, [record], map(_from_before, fitted["entries"]), defaultdict(lambda: seat)
    )
    return Newcomer(file, rules, arrivals, _announcement(rules, fitted))


def store_newcomer(seat: Seat, ready: Newcomer) -> str:
    with campaign_transaction(seat) as current:
        rules = rules_of(current.campaign)
        if rules != ready.rules:
            ready = newcomer(current, ready.file)
        admit_outsider(current)
        [character] = ready.arrivals.characters.values()
        character.hidden &= current.is_gm
        ready.arrivals.store(current.campaign)
        if character.hidden:
            keep_from_players(current.campaign)
        else:
            append_entries(current, [NewEntry(Kind.MOVE, ready.announcement)])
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


def _announcement(rules: Ruleset, file: CharacterFile) -> Outcome:
    character = file["character"]
    outcome = Outcome(FROM_A_FILE(name=character["name"]))
    if named := unused_skills(rules, file):
        outcome.note = UNUSED_SKILLS(names=named)
    return outcome
