"""Responses that name their status and their body's type, for mypy and for the schema."""

from typing import Generic, TypeVar

from django.http import HttpResponse
from rest_framework.response import Response

from charforge.core.downloads import Download

Body = TypeVar("Body")
ADownload = TypeVar("ADownload", bound=Download)


class Ok(Generic[Body], Response):
    def __init__(self, body: Body) -> None:
        super().__init__(body)


class Created(Ok[Body]):
    status_code = 201


class Accepted(Ok[Body]):
    status_code = 202


class NoContent(Response):
    status_code = 204


class Attachment(Generic[ADownload], HttpResponse):
    """The viewset sends its file's own response instead, which may be a stream."""

    def __init__(self, file: ADownload) -> None:
        super().__init__()
        self.file = file
