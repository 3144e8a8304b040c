"""Paging a list of characters. Logs are paged by their query, which the pages share."""

from typing import Any

from rest_framework.pagination import BasePagination
from rest_framework.request import Request

from charforge.api.responses import Ok
from charforge.api.serializers.lists import Item, Listing, paged
from charforge.core.inputs import Input, Key
from rolls.errors import BadInput
from rolls.i18n import _


class PagingInput(Input):
    cursor: Key | None = None


class PublicIdPagination(BasePagination):
    """A cursor is a random id: DRF's holds a row number, which would count hidden characters."""

    page_size = 100

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        if cursor := request.query_params.get("cursor"):
            last = queryset.filter(public_id=cursor).values_list("pk", flat=True).first()
            if last is None:
                raise BadInput(_("That cursor is not a place in this list."), "cursor")
            queryset = queryset.filter(pk__gt=last)
        found = list(queryset[: self.page_size + 1])
        self.request = request
        self.cursor = found[-2].public_id if len(found) > self.page_size else None
        return found[: self.page_size]

    def get_paginated_response(self, data: list[Item]) -> Ok[Listing[Item]]:
        return Ok(paged(self.request, data, self.cursor))
