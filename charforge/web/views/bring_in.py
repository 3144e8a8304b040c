"""The pages where a character comes in as text or numbers, and goes out as text."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import path

from charforge.campaigns.permissions import require_may_bring_in, require_open
from charforge.campaigns.queries.rules import rules_of
from charforge.campaigns.queries.seating import rolls_left
from charforge.characters.queries.log import creation_of
from charforge.characters.queries.visibility import find_character
from charforge.characters.services import importing
from charforge.characters.services.importing import CharacterDraft, TypedCharacterInput
from charforge.core.inputs import Input
from charforge.importexport.files.marks import flag_prefixes, names_held
from charforge.importexport.stat_block.importing import (
    StatBlockInput,
    preview_stat_block,
    staged_stat_block,
)
from charforge.importexport.stat_block.writing import texts_of
from charforge.web.actions import (
    PAGE,
    SEAT,
    action,
)
from charforge.web.jinja import url
from charforge.web.views.previewing import PreviewingPage
from charforge.web.views.seated import CampaignPage, CharacterPage
from rolls.fields import Sheet
from rolls.mechanics.completion import carried_fields
from rolls.mechanics.fate import level


class ArrivalPage(CampaignPage):
    live = False

    def load(self) -> None:
        super().load()
        require_may_bring_in(self.seat)

    def input_defaults(self, kind: type[Input]) -> dict[str, object]:
        """No keypad: whoever has real dice for a missing score can type the score."""
        return {}

    def context(self) -> dict[str, Any]:
        return super().context() | {"rolls_left": rolls_left(self.seat)}

    def to_sheet(self, character_id: str) -> str:
        """A sheet shows the entry that an action names, and here that holds the warnings."""
        creation = creation_of(find_character(self.seat, character_id))
        sheet = url("sheet", character_id)
        has_warnings = creation.note and not creation.imported
        return f"{sheet}?did=adjust&result={creation.public_id}" if has_warnings else sheet


class PastedStatBlockInput(StatBlockInput):
    # The confirming form has to carry it back, within the limit on a form's fields.
    most_bytes = 2_000_000


def _preview(page: "StatBlockPage", params: StatBlockInput) -> None:
    require_open(page.campaign)
    page.draft = preview_stat_block(page.seat, params)
    page.text, page.is_export = params.as_text(), params.is_export


class StatBlockPage(ArrivalPage, PreviewingPage):
    template = "bringing_in/paste.html"
    draft: CharacterDraft | None = None
    text = ""
    is_export = False
    actions = {
        "preview": action(_preview, PAGE, PastedStatBlockInput, repeatable=True, preview=True),
        "bring-in": action(
            staged_stat_block, SEAT, PastedStatBlockInput, then=ArrivalPage.to_sheet, staged=True
        ),
    }

    def context(self) -> dict[str, Any]:
        if not (draft := self.draft):
            return super().context() | {"draft": None}
        rules, sheet = draft.rules, Sheet(draft.numbers)
        held = [
            x for prefix in flag_prefixes(rules) for x in names_held(rules, sheet, prefix).values()
        ]
        shown = {
            key: rules.score(sheet, key) if key in rules.targets else sheet[key] for key in sheet
        }
        more = {"held": held, "shown": shown, "level": level(rules, sheet)}
        return super().context() | more | {"draft": draft, "carried": carried_fields(rules)}


class TypeInPage(ArrivalPage):
    template = "bringing_in/form.html"
    actions = {
        "type-in": action(importing.type_in, SEAT, TypedCharacterInput, then=ArrivalPage.to_sheet)
    }

    def get(self, request: HttpRequest, **kwargs: str) -> HttpResponse:
        require_open(self.campaign)
        return super().get(request, **kwargs)

    def input_defaults(self, kind: type[Input]) -> dict[str, object]:
        """Read one by one, so that a complaint appears at its own field."""
        rules, scores = rules_of(self.campaign), {}
        for key in (*rules.targets, *rules.track_fields, *importing.typed_fields(rules)):
            typed = self.request.POST.get(f"scores.{key}", "")
            if typed.strip():
                scores[key] = importing.number_for(rules, key, typed)
        rows = {x.key: row for x in rules.tables if (row := self.request.POST.get(f"rows.{x.key}"))}
        return {"scores": scores, "rows": rows}


class AsTextPage(CharacterPage):
    template = "bringing_in/as_text.html"
    live = False

    def context(self) -> dict[str, Any]:
        return super().context() | {"texts": texts_of(self.character)}


urlpatterns = [
    path("campaigns/<token:campaign>/bring-in/", StatBlockPage.as_view(), name="bring-in"),
    path("campaigns/<token:campaign>/bring-in/form/", TypeInPage.as_view(), name="type-in"),
    path("characters/<token:character>/text/", AsTextPage.as_view(), name="as-text"),
]
