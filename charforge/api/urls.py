from collections import defaultdict

from django.urls import URLPattern, path, re_path

from charforge.api.docs import DocsView, SchemaView
from charforge.api.endpoints import ENDPOINTS
from charforge.api.routes import Endpoint
from charforge.api.views import Nowhere, Resource


def _resources() -> list[URLPattern]:
    by_path: dict[str, dict[str, Endpoint]] = defaultdict(dict)
    for endpoint in ENDPOINTS:
        by_path[endpoint.path][endpoint.method] = endpoint
    # Fewest ids first, or `campaigns/import/` would be read as a campaign called "import".
    in_order = sorted(by_path, key=lambda route: route.count("<"))
    return [_resource(route, by_path[route]) for route in in_order]


def _resource(route: str, endpoints: dict[str, Endpoint]) -> URLPattern:
    methods = [method.lower() for method in endpoints] + (["head"] if "GET" in endpoints else [])
    view = Resource.as_view(endpoints=endpoints, http_method_names=methods)
    return path(route, view, name=next(iter(endpoints.values())).name)


app_name = "api"
urlpatterns = [
    *_resources(),
    path("schema/", SchemaView.as_view(), name="schema"),
    path("docs/", DocsView.as_view(), name="docs"),
    re_path("", Nowhere.as_view()),
]
