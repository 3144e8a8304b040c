"""Paging. A cursor is a random id: DRF's holds a row number, which would count what is hidden."""

from collections.abc import Callable
from typing import Any

from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from charforge.api.responses import Ok
from charforge.api.serializers.lists import Item, Listing
from charforge.characters.inputs import LogFilter
from charforge.characters.queries.log import LogSlice
from charforge.core.inputs import Identifier, Input
from charforge.core.links import base_url
from rolls.errors import BadInput
from rolls.i18n import _


class PagingInput(Input):
    cursor: Identifier | None = None


class PublicIdPagination(BasePagination):
    """Pages a queryset, oldest first."""

    page_size = 100

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        self.request = request
        page, self.next_cursor = self.get_page(queryset, view.params)
        return page

    def get_page(self, queryset: Any, params: Any) -> tuple[list[Any], str | None]:
        if params.cursor:
            last = queryset.filter(public_id=params.cursor).values_list("pk", flat=True).first()
            if last is None:
                raise BadInput(_("That cursor is not a place in this list."), "cursor")
            queryset = queryset.filter(pk__gt=last)
        found = list(queryset[: self.page_size + 1])
        return found[: self.page_size], found[-2].public_id if len(found) > self.page_size else None

    def get_next_link(self) -> str | None:
        here = base_url(self.request) + self.request.get_full_path()
        return self.next_cursor and replace_query_param(here, "cursor", self.next_cursor)

    def get_paginated_response(self, data: list[Item]) -> Ok[Listing[Item]]:
        return Ok({"results": data, "next": self.get_next_link()})


class LogPagination(PublicIdPagination):
    """Pages a log, newest first, through the prepared query that the log's pages use too."""

    def get_page(self, queryset: Callable[[LogFilter], LogSlice], params: LogFilter) -> LogSlice:
        return queryset(params)
