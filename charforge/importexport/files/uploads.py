"""A campaign's or a character's file as it arrives in a request."""

from typing import Self

from pydantic import InstanceOf, PrivateAttr, model_validator

from charforge.campaigns.models import Seat
from charforge.core.uploads import DocumentInput, File, FileInput
from charforge.importexport.campaign_files import ReadyCampaign, read_campaign
from charforge.importexport.character_files import read_character
from charforge.importexport.files.reading import MOST_BYTES, packed_if_entry, parse
from charforge.importexport.newcomers import Newcomer, newcomer


class ExportedFileInput(DocumentInput):
    """A file that charforge exported, as it is."""

    most_bytes = MOST_BYTES

    @staticmethod
    def kept_as(fields: dict[str, object]) -> object:
        return packed_if_entry(fields)


# A page reads its input before it takes the write lock, so these do all that can be done ahead.
class CampaignUpload(FileInput):
    most_bytes = MOST_BYTES
    file: File
    _ready: ReadyCampaign = PrivateAttr()

    @model_validator(mode="after")
    def _read(self) -> Self:
        self._ready = read_campaign(parse(self.file.data))
        return self

    @property
    def campaign(self) -> ReadyCampaign:
        return self._ready


class CharacterUpload(FileInput):
    most_bytes = MOST_BYTES
    file: File
    seat: InstanceOf[Seat]
    _ready: Newcomer = PrivateAttr()

    @model_validator(mode="after")
    def _read(self) -> Self:
        self._ready = newcomer(self.seat, read_character(parse(self.file.data)))
        return self

    @property
    def newcomer(self) -> Newcomer:
        return self._ready
