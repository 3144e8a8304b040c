import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from charforge.characters.queries.log import PAGE_SIZE
from tests.api.client import column, moves


def test_the_log_runs_newest_first_and_its_next_page_keeps_the_filter(table, owner, ilse):
    for _ in range(PAGE_SIZE + 1):
        table.give(table.ilse, gold=1)

    first = owner.get(ilse + "log/?kind=adjustment")
    second = owner.get(first["next"])

    assert moves(first["results"][0]["changes"]) == [("gold", 100 + PAGE_SIZE, 101 + PAGE_SIZE)]
    assert [moves(entry["changes"]) for entry in second["results"]] == [[("gold", 100, 101)]]
    assert second["next"] is None


def test_the_log_narrows_to_one_score_or_to_advancement(owner, campaign, ilse):
    for target in ("jumping", "climbing"):
        owner.post(ilse + "checks/", {"target": target})

    assert column(owner.results(ilse + "log/?target=jumping"), "target") == ["jumping", None]
    assert column(owner.results(campaign + "log/?show=advancement"), "kind") == ["creation"]


def test_the_sheet_is_seen_as_it_stood_and_as_it_grew(table, gm, ilse):
    then = gm.post(ilse + "scores/", {"target": "str", "score": 12})
    table.give(table.ilse, str=3)

    assert gm.get(f"{ilse}log/{then['id']}/sheet/")["abilities"][0]["score"] == 12
    progress = gm.get(ilse + "progress/")
    assert (progress["scores"][0]["start"], progress["scores"][0]["now"]) == (10, 15)
    assert progress["points_gained"]["adjustment"] == 5


@pytest.mark.parametrize(
    ("part", "queries"),
    [("revision/", 1), ("party/", 3), ("characters/", 4), ("log/", 3), ("seats/", 2)],
)
def test_a_read_takes_the_same_few_queries_however_large_the_party(
    table, owner, campaign, ilse, part, queries
):
    def count():
        with CaptureQueriesContext(connection) as captured:
            owner.get(campaign + part)
        return len(captured)

    # A prepared query runs twice when it first finds a row.
    count()
    alone = count()
    for name in ("Ada", "Bo", "Cy"):
        table.give(table.roll(table.join(name), name), gold=5, xp=5)

    assert alone == count() == queries
