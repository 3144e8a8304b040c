"""What people ask for: a preview of a stat block, and then the character."""

from contextlib import nullcontext
from io import BytesIO
from typing import Self

from pydantic import Field, model_validator

from charforge.campaigns.idempotency import Staging
from charforge.campaigns.models import Seat
from charforge.campaigns.permissions import require_may_bring_in
from charforge.campaigns.queries.rules import rules_of
from charforge.characters.inputs import DiceInput
from charforge.characters.services.importing import CharacterDraft, bring_in
from charforge.core.errors import TooLarge
from charforge.core.uploads import File, FileInput, Upload
from charforge.importexport.character_files import read_character
from charforge.importexport.files import reading
from charforge.importexport.newcomers import staged_newcomer
from charforge.importexport.stat_block import exports
from charforge.importexport.stat_block.reading import read_stat_block
from charforge.importexport.text import decode
from rolls.errors import BadInput
from rolls.i18n import _, gettext_noop
from rolls.ruleset import Ruleset

MOST_BYTES = 100_000


class StatBlockInput(FileInput, DiceInput):
    """Either `text` or `file`. Each may also be a character that was exported as JSON."""

    most_bytes = reading.MOST_BYTES
    text: str = Field("", title=gettext_noop("The stat block"))
    file: File | None = Field(None, description="A stat block as plain text, or an export.")

    @model_validator(mode="after")
    def _vet(self) -> Self:
        if bool(self.file) == bool(self.text.strip()):
            raise BadInput(_("Paste a stat block or choose a file: one of the two."), self.source)
        if self.is_export and self.dice is not None:
            raise BadInput(_("An exported character takes no dice."), "dice")
        if not self.is_export and self.content.size > MOST_BYTES:
            raise TooLarge("stat block", MOST_BYTES, self.source)
        return self

    @property
    def content(self) -> Upload:
        return self.file or Upload(BytesIO(self.text.encode(errors="replace")))

    @property
    def is_export(self) -> bool:
        return exports.is_export(self.content.read(MOST_BYTES))

    @property
    def source(self) -> str:
        return "file" if self.file else "text"

    def as_text(self) -> str:
        return decode(self.file.read()) if self.file else self.text


def preview_stat_block(seat: Seat, params: StatBlockInput) -> CharacterDraft:
    require_may_bring_in(seat)
    if params.is_export:
        return exports.draft_of(seat, read_character(params.content))
    return _read(seat, rules_of(seat.campaign), params)


def staged_stat_block(seat: Seat, params: StatBlockInput) -> Staging:
    if params.is_export:
        return staged_newcomer(seat, params.content)
    return nullcontext(lambda: import_stat_block(seat, params))


def import_stat_block(seat: Seat, params: StatBlockInput) -> str:
    """One that is no export."""
    return bring_in(seat, params, lambda rules: _read(seat, rules, params))


def _read(seat: Seat, rules: Ruleset, params: StatBlockInput) -> CharacterDraft:
    try:
        return read_stat_block(rules, params.as_text(), by_gm=seat.is_gm)
    except BadInput as problem:
        raise BadInput(problem.detail, params.source) from None
