"""An import is stored in short steps, and nobody finds any of it before the last."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext

from charforge.backups.creation import campaigns_in
from charforge.campaigns.models import Campaign
from charforge.campaigns.services import lifecycle
from charforge.characters.models import Character, Entry
from charforge.characters.services import log
from charforge.core import downloads
from charforge.importexport.campaign_files import read_campaign, staged_campaign
from charforge.importexport.files import records, shelves, staging
from charforge.importexport.newcomers import staged_newcomer
from rolls.errors import Refused
from tests.api.client import Api
from tests.cast import Table, fresh, sheet
from tests.importexport.files.played import (
    as_upload,
    brought_in,
    but_for_ids,
    character_file,
    exported,
    imported,
)
from tests.web.visitor import Visitor


@pytest.fixture
def played(table):
    for target in ("riding", "climbing", "jumping"):
        table.undo(table.check(target, 1))
    return table


def counts():
    return [model.objects.count() for model in (Campaign, Character, Entry)]


def test_reading_a_campaign_asks_no_database(played, django_assert_num_queries):
    upload = as_upload(exported(played.gm))

    with django_assert_num_queries(0):
        read_campaign(upload)


def test_a_longer_log_takes_no_more_queries_to_store(table):
    queries = []
    for _ in range(2):
        for _ in range(3):
            table.check("riding", 1)
        file = exported(table.gm)
        with CaptureQueriesContext(connection) as made:
            imported(file)
        queries.append(len(made))

    assert queries[0] == queries[1]


def test_a_log_that_goes_in_and_out_in_several_batches_is_the_same(played, monkeypatch):
    file = exported(played.gm)
    monkeypatch.setattr(shelves, "BATCH_BYTES", 1_000)
    monkeypatch.setattr(records, "_ENTRIES_AT_ONCE", 2)

    assert but_for_ids(exported(imported(file))) == but_for_ids(file)


def test_a_large_download_is_streamed_by_page_and_api(played, monkeypatch):
    for path in (f"campaigns/{played.id}/export/", f"campaigns/{played.id}/log/csv/"):
        monkeypatch.setattr(downloads, "_IN_MEMORY", 10**6)
        whole = Api.of(played.gm).send("GET", path)
        monkeypatch.setattr(downloads, "_IN_MEMORY", 100)
        streamed = Api.of(played.gm).send("GET", path)

        assert b"".join(streamed.streaming_content) == whole.content
        for header in ("Content-Type", "Content-Disposition"):
            assert streamed[header] == whole[header]
    page = Visitor(played.gm).get(f"/campaigns/{played.id}/files/log/")
    assert b"".join(page.streaming_content) == whole.content


def test_a_fault_in_mid_import_leaves_nothing(played, monkeypatch):
    campaign, ilse = exported(played.gm), character_file(played.gm, played.ilse)
    before, store = counts(), log.store_rows

    def fail_at_an_undo(rows):
        if any(each.columns["kind"] == "undo" for each in rows):
            raise ZeroDivisionError
        return store(rows)

    monkeypatch.setattr(shelves, "BATCH_BYTES", 1)
    monkeypatch.setattr(log, "store_rows", fail_at_an_undo)

    for bring in (lambda: imported(campaign), lambda: brought_in(played.gm, ilse)):
        with pytest.raises(ZeroDivisionError):
            bring()
        assert counts() == before


def test_the_host_finds_no_campaign_that_is_still_being_imported(played, tmp_path, capsys):
    with staged_campaign(as_upload(exported(played.gm))):
        staged = Campaign.objects.last()
        call_command("verify")
        with pytest.raises(CommandError, match="No campaign has"):
            call_command("export", staged.public_id, tmp_path / "half.json")
        assert (staged.entries.count(), campaigns_in(connection)) == (7, 1)

    assert "Checked 1 character:" in capsys.readouterr().out


def test_its_table_finds_no_character_that_is_still_being_imported(played):
    api, visitor, at = Api.of(played.gm), Visitor(played.gm), f"campaigns/{played.id}/"

    def seen():
        asked = ("", "characters/", "log/", "log/?adventure=0", "export/", "log/csv/")
        pages = ("/", f"/{at}", f"/{at}log/", f"/{at}screen/", f"/{at}files/")
        return [*(api.send("GET", at + each).content for each in asked), *map(visitor.read, pages)]

    before = seen()
    with staged_newcomer(fresh(played.gm), as_upload(character_file(played.gm, played.ilse))):
        assert Character.objects.count() == 2
        assert seen() == before


def test_housekeeping_spares_an_import_until_it_stalls(played, monkeypatch):
    file, before = exported(played.gm), counts()
    with staged_campaign(as_upload(file)) as finish:
        lifecycle.purge_deleted()
        assert counts() == [2 * each for each in before]

        monkeypatch.setattr(lifecycle, "GRACE", lifecycle.GRACE - staging.LEASE - timedelta(0, 1))
        lifecycle.purge_deleted()
        assert counts() == before
        with pytest.raises(Refused, match="stalled"):
            finish()


def test_a_character_is_refused_whole_if_the_rules_change_before_its_last_step(played):
    host, upload = Table(table_dice=True), as_upload(character_file(played.owner, played.ilse))

    with staged_newcomer(fresh(host.owner), upload) as finish:
        host.change_rules(name="Other rules")
        with pytest.raises(Refused, match="rules changed"):
            finish()

    assert (Campaign.objects.count(), Character.objects.count()) == (2, 1)
    assert not Entry.objects.filter(imported=True)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL locks the one campaign.")
@pytest.mark.django_db(transaction=True)
def test_an_export_reads_its_sheets_at_one_moment_and_keeps_no_writer_waiting():
    table = Table(table_dice=True)
    table.adjust("gold", 1)

    def pay():
        with closing(connections["default"]):
            table.adjust("gold", 5)

    with records.standing_still(table.gm.campaign) as (_campaign, entries):
        with ThreadPoolExecutor() as pool:
            pool.submit(pay).result()
        assert sheet(table.ilse)["gold"] == 101

    assert (entries.count(), sheet(table.ilse)["gold"]) == (2, 106)
