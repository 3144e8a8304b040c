"""Inputs that carry a file or a whole document, each with a size limit of its own."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated, Any, ClassVar, Self

from django.core.files.uploadedfile import UploadedFile
from pydantic import PlainSerializer, PlainValidator, PrivateAttr, WithJsonSchema, model_serializer

from charforge.core.errors import TooLarge
from charforge.core.inputs import Input
from rolls.i18n import gettext_noop
from rolls.messages import Complaint


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes

    def digest(self) -> str:
        return sha256(self.data).hexdigest()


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
        with file:
            if (file.size or 0) > cls.most_bytes:
                raise TooLarge("file", cls.most_bytes, "file")
            return Upload(file.name or "", file.read())


class DocumentInput(Input):
    """A request whose whole body is one JSON document. Its reader validates `content`."""

    most_bytes: ClassVar[int] = 1_000_000
    _content: object = PrivateAttr()
    _digest: str = PrivateAttr()

    @staticmethod
    def kept_as(fields: dict[str, object]) -> object:
        """Gets each object as it is parsed, so that a large document can be kept small."""
        return fields

    @classmethod
    def holding(cls, content: object, body: bytes) -> Self:
        document = cls()
        document._content, document._digest = content, sha256(body).hexdigest()
        return document

    @property
    def content(self) -> Any:
        return self._content

    @model_serializer
    def _as_digest(self) -> str:
        return self._digest
