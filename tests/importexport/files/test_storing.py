"""An import does its work ahead, and only inserts rows while other writers wait."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from charforge.characters.queries import replay
from charforge.importexport import campaign_files, character_files, newcomers
from charforge.importexport.files import log_rows
from tests.cast import Table, character, fresh, sheet
from tests.importexport.files.played import but_for_ids, character_file, exported, imported, parsed


def test_reading_a_campaign_asks_no_database_and_storing_it_builds_nothing(
    table, monkeypatch, django_assert_num_queries
):
    table.undo(table.check("riding", 1))
    content = parsed(exported(table.gm))

    with django_assert_num_queries(0):
        ready = campaign_files.read_campaign(content)
    monkeypatch.delattr(log_rows.LogRows, "_built")

    assert campaign_files.store_campaign(ready).campaign.entries.count() == 3


def test_a_longer_log_takes_no_more_queries_to_store(table):
    counts = []
    for _ in range(2):
        for _ in range(3):
            table.undo(table.check("riding", 1))
        ready = campaign_files.read_campaign(parsed(exported(table.gm)))
        with CaptureQueriesContext(connection) as queries:
            campaign_files.store_campaign(ready)
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_a_log_stored_in_several_batches_keeps_its_changes_and_undoes(table, monkeypatch):
    for target in ("riding", "climbing", "jumping"):
        table.undo(table.check(target, 1))
    file = exported(table.gm)
    monkeypatch.setattr(log_rows, "_AT_ONCE", 2)

    assert but_for_ids(exported(imported(file))) == but_for_ids(file)


def made_ready(table, host):
    file = character_files.read_character(parsed(character_file(table.owner, table.ilse)))
    return newcomers.newcomer(fresh(host.owner), file)


def test_a_character_is_fitted_again_if_the_rules_change_before_it_is_stored(table):
    table.check("riding", 1)
    host = Table(table_dice=True)
    ready = made_ready(table, host)
    skills = [each.model_dump() for each in host.rules.skills if each.key != "riding"]
    host.change_rules(skills=[*skills, {"key": "horses", "name": "Riding", "ability": "dex"}])

    made = newcomers.store_newcomer(fresh(host.owner), ready)

    assert sheet(made)["tick:horses"] == 1
    assert replay.verify(character(made).pk)[1] == []
