"""What every page shares. A page's forms post back to it, naming one of its actions in `do`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.http.response import HttpResponseBase
from django.views import View

from charforge.campaigns.errors import status_of
from charforge.campaigns.inputs import Order
from charforge.campaigns.once import Ticket, once
from charforge.campaigns.uploads import Upload
from charforge.limits.gates import Visit, visiting
from charforge.links import base_url
from charforge.pages.browser import Browser
from charforge.pages.errors import problem_page
from charforge.pages.forms import ENVELOPE, Forms, FormState, order_from, submitted, upload_from
from charforge.pages.jinja import render
from charforge.pages.keypad import keypad_for
from rolls.errors import BadInput, Problem


@dataclass(frozen=True)
class Action:
    """A button's link to the function that does the work, which the API calls too.

    `door` gets what the page's `argument` gives for each name in `takes`, then the order.
    Afterwards the page moves on to `then(page, result)`, or shows `notice`, or shows the log
    entry whose id the door returned. A `repeatable` one is harmless twice, and takes no token.
    A `costly` one works hard for someone with no seat, and counts against their address.
    A `preview` leaves what it found on the page, which is shown at once: a redirect would lose it.
    """

    door: Callable[..., str | None]
    order: type[Order] | None = None
    takes: tuple[str, ...] = ("seat",)
    notice: str = ""
    then: Callable[[Any, str], str] | None = None
    repeatable: bool = False
    costly: bool = False
    preview: bool = False


class Page(View):
    template: ClassVar[str]
    actions: ClassVar[Mapping[str, Action]] = {}
    # With scripts on, a live page sends its forms and follows the table without reloading.
    live: ClassVar[bool] = False

    def load(self) -> None:
        """Find what the URL names, or refuse. Runs again after an action."""

    def context(self) -> dict[str, Any]:
        return {}

    def argument(self, name: str, data: QueryDict) -> object:
        return {"page": self, "browser": self.browser.token}[name]

    def order_defaults(self, kind: type[Order]) -> dict[str, object]:
        return {}

    def result_context(self, action: Action, result: str) -> dict[str, Any]:
        return {"notice": action.notice}

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.browser, self.visit = Browser(request), Visit(request)
        try:
            with visiting(self.visit):
                self.load()
                response = super().dispatch(request, *args, **kwargs)
        except Problem as problem:
            response = self.refused(problem)
        if response.status_code == 429:
            response["Retry-After"] = str(self.visit.retry_after)
        if response.status_code != 204:
            self.browser.remember(response)
        return response

    def refused(self, problem: Problem) -> HttpResponse:
        return problem_page(problem)

    def get(self, request: HttpRequest, **kwargs: str) -> HttpResponse:
        action = self.actions.get(request.GET.get("did", ""))
        return self.render(
            self.result_context(action, request.GET.get("result", "")) if action else {}
        )

    def post(self, request: HttpRequest, **kwargs: str) -> HttpResponse:
        data = submitted(request)
        name, form_id = str(data.get("do", "")), str(data.get("form", ""))
        try:
            if name not in self.actions:
                raise BadInput("That button does nothing on this page. Reload it and try again.")
            action = self.actions[name]
            result = self._perform(action, data)
        except Problem as problem:
            return self._give_back(problem, data)
        if action.preview:
            return self.render({})
        if action.then:
            return self.go_to(action.then(self, result))
        if "HX-Request" in request.headers:
            self.load()
            return self.render(self.result_context(action, result))
        shown = {"did": name} if action.notice else {"did": name, "result": result}
        return self.go_to(f"{self.own_url(**shown)}#{quote(str(data.get('at') or form_id))}")

    def go_to(self, url: str) -> HttpResponse:
        if "HX-Request" in self.request.headers:
            return HttpResponse(headers={"HX-Redirect": url})
        return HttpResponseRedirect(url, status=303)

    def absolute(self, path: str = "") -> str:
        return base_url(self.request) + (path or self.request.path)

    def own_url(self, **changes: object) -> str:
        """This page's address, less what was only for one showing. None removes a parameter."""
        query = self.request.GET.copy()
        for name, value in {"did": None, "result": None, "seen": None, **changes}.items():
            query.setlist(name, [] if value is None else [str(value)])
        return f"{self.request.path}?{query.urlencode()}".removesuffix("?")

    def render(
        self, extra: dict[str, Any], returned: FormState | None = None, status: int = 200
    ) -> HttpResponse:
        forms = Forms(self.request, self.own_url(), self.live, returned or FormState(""))
        return render(
            self.template, {"page": self, "forms": forms, **self.context(), **extra}, status
        )

    def _perform(self, action: Action, data: QueryDict) -> str:
        self._pass_gates(action, data)
        arguments = [self.argument(name, data) for name in action.takes]
        upload = upload_from(self.request, action.order)
        if action.order:
            defaults = self.order_defaults(action.order) | upload
            arguments.append(order_from(action.order, data, **defaults))
        ticket = None if action.repeatable else self._ticket(data, upload)
        return once(ticket, lambda: action.door(*arguments))

    def _pass_gates(self, action: Action, data: QueryDict) -> None:
        if "passphrase" in data:
            offered = str(data["passphrase"])
            # So that it reaches neither a receipt nor the form that is given back.
            del data["passphrase"]
            self.visit.offer_passphrase(offered)
        if action.costly:
            self.visit.start_costly_work()

    def _ticket(self, data: QueryDict, upload: Mapping[str, Upload]) -> Ticket:
        if not data.get("once"):
            raise BadInput("The form lost its one-time token. Send it again.")
        # A page has one token, and each of its buttons can use that once.
        token = "\n".join(str(data.get(name)) for name in ("once", "form", "press"))
        asked = sorted(item for item in data.lists() if item[0] not in ENVELOPE)
        asked += [(name, [file.digest()]) for name, file in upload.items()]
        return Ticket(self.browser.token, token, f"{self.request.path} {asked}")

    def _give_back(self, problem: Problem, data: QueryDict) -> HttpResponse:
        self.load()
        form_id = str(data.get("origin") or data.get("form", ""))
        if keypad := keypad_for(problem, data, form_id):
            status = status_of(problem) if keypad.complaint else 200
            return self.render({"keypad": keypad}, FormState(form_id, data), status)
        return self.render({}, FormState(form_id, data, problem), status_of(problem))
