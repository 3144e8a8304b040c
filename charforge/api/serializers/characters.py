"""Sheets, and what a character can do next."""

from collections.abc import Sequence

from django.http import HttpRequest
from typing_extensions import TypedDict

from charforge.campaigns.models import Seat
from charforge.campaigns.queries.rules import rules_of
from charforge.characters.models import Character, Entry
from charforge.characters.queries.numbers import load_sheet, load_sheets
from charforge.characters.queries.pending import just_failed, last_change_by
from charforge.characters.queries.replay import sheet_after
from charforge.characters.queries.sheets import Numbers, SheetData, numbers, sheets_data
from charforge.characters.queries.visibility import character_entries, controls, find_entry
from charforge.core.links import link
from rolls.fields import Sheet
from rolls.mechanics import advancement
from rolls.ruleset import Ruleset, Target


class SheetBody(SheetData):
    """`notes`, `share_code` and `share_url` are null for anyone but the owner and the GMs."""

    url: str
    share_code: str | None
    share_url: str | None


class TrainingQuote(TypedDict):
    """One week's price, its chance of a rise, and why it cannot be had now, if it cannot."""

    target: str
    name: str
    score: int
    price: int
    chance: float
    expected_cost: int | None
    refusal: str | None


class Pending(TypedDict):
    """`call`, `just_failed` and `last_change` are ids of entries.

    They are the party check to answer, the roll that fate would make again, and the caller's
    own last change of a track that players spend.
    """

    call: str | None
    just_failed: str | None
    last_change: str | None
    rolls_due: dict[str, int]
    next_advance_at: int


def sheet_bodies(
    request: HttpRequest, reader: Seat | None, characters: Sequence[Character]
) -> list[SheetBody]:
    views = sheets_data(reader, characters, load_sheets(characters))
    return [
        _linked(request, view, character.share_code if controls(reader, character) else None)
        for character, view in zip(characters, views, strict=True)
    ]


def sheet_body(request: HttpRequest, reader: Seat | None, character: Character) -> SheetBody:
    return sheet_bodies(request, reader, [character])[0]


def _linked(request: HttpRequest, view: SheetData, share_code: str | None) -> SheetBody:
    return {
        **view,
        "url": link(request, "sheet", view["id"]),
        "share_code": share_code,
        "share_url": share_code and link(request, "shared", share_code),
    }


def past_sheet(reader: Seat | None, character: Character, entry_id: str) -> Numbers:
    entry = find_entry(character_entries(reader, character), entry_id)
    return numbers(rules_of(character.campaign), sheet_after(character, entry))


def training_quotes(character: Character) -> list[TrainingQuote]:
    rules, sheet = rules_of(character.campaign), load_sheet(character)
    return [_quote(rules, sheet, target) for target in rules.improvable.values()]


def _quote(rules: Ruleset, sheet: Sheet, target: Target) -> TrainingQuote:
    quote = advancement.quote(rules, sheet[target.key])
    return TrainingQuote(
        target=target.key,
        name=target.name,
        score=sheet[target.key],
        price=quote.price,
        chance=quote.chance,
        expected_cost=quote.expected_cost,
        refusal=advancement.why_no_training(rules, sheet, target),
    )


def pending_body(seat: Seat, character: Character) -> Pending:
    rules, sheet = rules_of(character.campaign), load_sheet(character)
    return Pending(
        call=_id_of(character.call),
        just_failed=_id_of(just_failed(seat, character)),
        last_change=_id_of(last_change_by(seat, character)),
        rolls_due=advancement.rolls_due(rules, sheet),
        next_advance_at=advancement.next_advance_at(rules, sheet),
    )


def _id_of(entry: Entry | None) -> str | None:
    return entry.public_id if entry else None
