"""Inputs that carry a file or a whole document, each with a size limit of its own."""

import os
from dataclasses import dataclass
from hashlib import file_digest
from io import BufferedIOBase
from typing import IO, Annotated, ClassVar, Self, cast

from django.core.files.uploadedfile import UploadedFile
from pydantic import PlainSerializer, PlainValidator, PrivateAttr, WithJsonSchema, model_serializer

from charforge.core.errors import TooLarge
from charforge.core.inputs import Input
from rolls.i18n import gettext_noop
from rolls.messages import Complaint


@dataclass(frozen=True)
class Upload:
    """A large one is on disk. Whoever opened `file` closes it."""

    file: IO[bytes]

    @property
    def size(self) -> int:
        return self.file.seek(0, os.SEEK_END)

    def read(self, most: int = -1) -> bytes:
        self.file.seek(0)
        return self.file.read(most)

    def digest(self) -> str:
        self.file.seek(0)
        return file_digest(cast(BufferedIOBase, self.file), "sha256").hexdigest()


def _uploaded(value: object) -> Upload:
    if not isinstance(value, Upload):
        raise Complaint(gettext_noop("{label} must be sent as a file, in a multipart form."))
    return value


File = Annotated[
    Upload,
    PlainValidator(_uploaded),
    # So that a one-time token is tied to the file's contents.
    PlainSerializer(Upload.digest),
    WithJsonSchema({"type": "string", "format": "binary"}),
]


class FileInput(Input):
    """An input with a field `file: File`, or `file: File | None = None`, beside any others."""

    most_bytes: ClassVar[int] = 1_000_000

    @classmethod
    def receive(cls, file: UploadedFile) -> Upload:
        if (file.size or 0) > cls.most_bytes:
            raise TooLarge("file", cls.most_bytes, "file")
        return Upload(file)


class DocumentInput(Input):
    """A request whose whole body is one JSON document. Its view parses `body`, and closes it."""

    most_bytes: ClassVar[int] = 1_000_000
    _body: Upload = PrivateAttr()

    @classmethod
    def holding(cls, body: IO[bytes]) -> Self:
        document = cls()
        document._body = Upload(body)
        return document

    @property
    def body(self) -> Upload:
        return self._body

    @model_serializer
    def _as_digest(self) -> str:
        return self._body.digest()
