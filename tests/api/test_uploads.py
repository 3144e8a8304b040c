import json

import pytest
from django.test import RequestFactory
from rest_framework.request import Request

from charforge.api.docs import openapi_schema
from charforge.api.parsers import JsonParser, read_body
from charforge.core.downloads import CsvFile
from charforge.core.uploads import DocumentInput, TooLarge
from charforge.wsgi import application
from tests.importexport.files.played import peak_memory


class Archive(DocumentInput):
    most_bytes = 4_000_000


def archive(content):
    request = RequestFactory().post("/", json.dumps(content), "application/json")
    return read_body(Archive, Request(request, parsers=[JsonParser()]))


def test_a_document_has_a_limit_of_its_own_and_is_known_by_its_contents():
    content = {"log": "x" * 3_000_000}

    assert json.loads(archive(content).body.read()) == content
    assert archive({"a": 1}).model_dump_json() != archive({"a": 2}).model_dump_json()
    with pytest.raises(TooLarge, match="4,000,000"):
        archive("x" * 4_000_000)


@pytest.mark.parametrize("start", ["[", "[NaN,"])
def test_a_body_of_very_many_values_is_refused_before_it_is_built(owner, campaign, start):
    body = start + "[]," * 800_000 + "[]]"

    with peak_memory() as peak:
        response = owner.send("POST", campaign + "rolls/", body)

    assert response.status_code == 400
    assert peak() < 25_000_000


def test_the_schema_offers_a_file_in_a_form_but_not_in_json():
    schema = openapi_schema()
    body = schema["paths"]["/api/v1/campaigns/{campaign}/skills/"]["put"]["requestBody"]
    form = schema["components"]["schemas"]["SkillListRequest"]

    assert body["content"]["multipart/form-data"]["schema"]["$ref"].endswith("SkillListRequest")
    assert form["properties"]["file"]["anyOf"][0] == {"type": "string", "format": "binary"}
    assert list(body["content"]["application/json"]["schema"]["properties"]) == ["text", "version"]


@pytest.mark.parametrize("kind", ["multipart/form-data", "multipart/form-data; boundary=b"])
def test_a_broken_form_is_a_400(gm, campaign, kind):
    assert gm.send("PUT", campaign + "skills/", "--b\r\nnonsense", kind).status_code == 400


@pytest.mark.parametrize(
    ("name", "disposition"),
    [
        ("Salt & Iron", 'filename="Salt & Iron.csv"'),
        ('../a"\r\nb', 'filename="a b.csv"'),
        ("Żó 🎲", "filename*=utf-8''%C5%BB%C3%B3%20%F0%9F%8E%B2.csv"),
        ("\ud800?", 'filename="charforge.csv"'),
    ],
    ids=ascii,
)
def test_any_name_makes_a_safe_download(name, disposition):
    assert CsvFile(name, "").response()["Content-Disposition"] == f"attachment; {disposition}"


@pytest.mark.parametrize("parameter", ["a*=bad''%ff", "charset=hex", "charset=punycode"])
def test_a_content_type_that_django_cannot_read_is_a_400(parameter):
    kind = f"application/json; {parameter}"
    environ = RequestFactory().get("/api/v1/odds/").environ
    statuses = []

    [body] = application(
        environ | {"CONTENT_TYPE": kind, "QUERY_STRING": "expression=d6"},
        lambda status, headers: statuses.append(status),
    )

    assert statuses == ["400 Bad Request"]
    assert "Content-Type" in json.loads(body)["detail"]
