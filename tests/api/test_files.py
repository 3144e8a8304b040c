from charforge.importexport.files import reading
from tests.api.client import Api


def test_a_gm_exports_and_anyone_imports_once_through_the_api(table):
    table.check("riding", 1)
    Api.of(table.owner).get(f"campaigns/{table.id}/export/", 403)
    file = Api.of(table.gm).get(f"campaigns/{table.id}/export/")

    first, again = (Api().post("campaigns/import/", file, once="same") for _ in range(2))

    assert first["id"] == again["id"] != table.id
    assert first["invite_code"] not in (None, table.invite)
    log = Api(first["key"]).results(f"campaigns/{first['id']}/log/")
    assert [(entry["kind"], entry["imported"]) for entry in log] == [
        ("check", True),
        ("creation", True),
    ]


def test_a_body_past_the_limit_is_refused_unread(db):
    too_long = str(reading.MOST_BYTES + 1)

    response = Api().send("POST", "campaigns/import/", "{}", CONTENT_LENGTH=too_long)

    assert response.status_code == 413
