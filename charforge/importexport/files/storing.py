"""Storing a validated file's characters and log under fresh ids."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from charforge.campaigns.models import Campaign, Seat
from charforge.characters.models import Character, Item
from charforge.characters.queries.veil import veil_imported
from charforge.characters.services.storage import insert_characters
from charforge.core.db.bulk import insert_rows
from charforge.core.tokens import new_id
from charforge.importexport.files.entries import EntryRecord
from charforge.importexport.files.log_rows import LogRows
from charforge.importexport.files.replaying import sheet_of
from charforge.importexport.files.schema import CharacterRecord
from rolls import fields
from rolls.ruleset import Ruleset


def columns(record: Mapping[str, object], *but: str) -> dict[str, Any]:
    """A record's values, less its id: the same file can be imported twice on one server."""
    return {field: value for field, value in record.items() if field != "id" and field not in but}


class Arrivals:
    """Making one needs no database. `seats` and `characters` are by the file's ids."""

    def __init__(
        self,
        rules: Ruleset,
        records: Sequence[CharacterRecord],
        entries: Iterable[EntryRecord],
        seats: Mapping[str, Seat],
    ) -> None:
        self._records = records
        self._item_ids = {item["id"]: new_id() for each in records for item in each["gear"]}
        self.characters = {each["id"]: _character(each, seats) for each in records}
        self.log = LogRows(rules, entries, seats, self.characters, self._item_ids)
        for owner, luck in self.log.luck.items():
            vars(self.characters[owner]).update(luck)

    def store(self, campaign: Campaign) -> None:
        """Once the seats are stored, in a transaction that is alone in its campaign."""
        for character in self.characters.values():
            character.campaign = campaign
        insert_characters([(self.characters[each["id"]], sheet_of(each)) for each in self._records])
        owned = [(self.characters[each["id"]].pk, each) for each in self._records]
        items = [
            (owner, self._item_ids[item["id"]], item["name"], item["quantity"], item["damage"])
            for owner, record in owned
            for item in record["gear"]
        ]
        insert_rows(Item, ("character", "public_id", "name", "quantity", "damage"), items)
        self.log.store(campaign.pk)
        veil_imported(Character.objects.filter(pk__in=[owner for owner, _ in owned]))


def _character(record: Mapping[str, Any], seats: Mapping[str, Seat]) -> Character:
    # A character's own file names no seat, and there `seats` gives the same for any id.
    seat = seats[record.get("seat", "")]
    stats = ("scores", "tracks", "barred_spells", *fields.RELEASED.values())
    return Character(seat=seat, **columns(record, *stats, "gear", "seat", "call"))
