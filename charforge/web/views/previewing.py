"""A campaign's page where text is previewed, and then confirmed from the same form."""

from django.http import HttpRequest, HttpResponse

from charforge.campaigns.permissions import require_open
from charforge.web.forms import fingerprint
from charforge.web.jinja import press
from charforge.web.views.seated import CampaignPage


class PreviewingPage(CampaignPage):
    """The form sends `text`, and as `previewed` the fingerprint of the text that it showed."""

    live = False
    was_edited = False

    def get(self, request: HttpRequest, **kwargs: str) -> HttpResponse:
        require_open(self.campaign)
        return super().get(request, **kwargs)

    def post(self, request: HttpRequest, **kwargs: str) -> HttpResponse:
        sent = request.POST.copy()
        self.was_edited = sent.get("previewed") not in (None, fingerprint(sent.get("text", "")))
        if self.was_edited:
            # Nothing is saved unseen: whichever button was pressed, the new text is previewed.
            sent["press"] = press("preview")
            request.POST = sent  # type: ignore[assignment]
        return super().post(request, **kwargs)
