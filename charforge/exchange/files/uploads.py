"""A campaign's or a character's file as it arrives in a request."""

from typing import Self

from pydantic import PrivateAttr, model_validator

from charforge.campaigns.uploads import Document, File, FileOrder
from charforge.exchange.campaign_files import read_campaign
from charforge.exchange.character_files import read_character
from charforge.exchange.files.reading import MOST_BYTES, parse
from charforge.exchange.files.schema import CampaignFile, CharacterFile


class ExportedFile(Document):
    """A file that charforge exported, as it is."""

    most_bytes = MOST_BYTES


# A page reads its order before it takes the write lock, so these check their file as they are read.
class CampaignUpload(FileOrder):
    most_bytes = MOST_BYTES
    file: File
    _vetted: CampaignFile = PrivateAttr()

    @model_validator(mode="after")
    def _vet(self) -> Self:
        self._vetted = read_campaign(parse(self.file.data))
        return self

    @property
    def campaign(self) -> CampaignFile:
        return self._vetted


class CharacterUpload(FileOrder):
    most_bytes = MOST_BYTES
    file: File
    _vetted: CharacterFile = PrivateAttr()

    @model_validator(mode="after")
    def _vet(self) -> Self:
        self._vetted = read_character(parse(self.file.data))
        return self

    @property
    def character(self) -> CharacterFile:
        return self._vetted
