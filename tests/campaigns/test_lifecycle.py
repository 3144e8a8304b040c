from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from charforge.campaigns.inputs import ArchiveInput, ChangeSettingsInput, DeleteCampaignInput
from charforge.campaigns.models import Campaign, Rules
from charforge.campaigns.permissions import CampaignDeleted, admitted
from charforge.campaigns.queries.rules import rules_of
from charforge.campaigns.services import credentials, lifecycle
from charforge.characters import inputs
from charforge.characters.models import Entry
from charforge.characters.services import calls, gear
from charforge.characters.services.campaign_settings import change_settings
from charforge.core.errors import NotFound
from rolls.errors import BadInput, Refused
from rolls.presets import SLUGS, preset
from tests.cast import Table, fresh


def delete(table, days_ago=0):
    lifecycle.delete(table.gm, DeleteCampaignInput(name="salt & iron"))
    then = timezone.now() - timedelta(days=days_ago)
    Campaign.objects.filter(public_id=table.id).update(deleted_at=then)


def row_counts():
    return {model: model.objects.count() for model in apps.get_models()}


@pytest.mark.parametrize("slug", SLUGS)
def test_a_campaign_stores_its_own_copy_of_the_rules(db, slug):
    assert Table(ruleset=slug).rules == preset(slug)
    assert Rules.objects.get().document["name"] == preset(slug).name


def test_changed_settings_hold_at_once_for_that_campaign_alone_and_are_logged(table):
    other = Table()
    change_settings(table.gm, ChangeSettingsInput(ties="succeed", fate=True, table_dice=False))
    change_settings(table.gm, ChangeSettingsInput(fate=True))
    assert rules_of(fresh(table.gm).campaign).checks.ties == "succeed"
    assert rules_of(fresh(other.gm).campaign).checks.ties == "fail"
    assert fresh(table.gm).campaign.rolls_per_player == 1
    said = "Settings changed: real dice off; ties succeed; fate points on"
    assert Entry.objects.get().summary == said


def test_an_archived_campaign_can_be_read_but_not_played_until_reopened(table):
    owner = table.owner
    lifecycle.archive(table.gm, ArchiveInput())
    assert admitted(fresh(owner)) == owner
    for action in (lambda: table.roll(owner, ""), lambda: table.join("Late")):
        with pytest.raises(Refused, match="archived"):
            action()
    lifecycle.archive(table.gm, ArchiveInput(archived=False))
    assert table.roll(owner, "")


def test_deleting_takes_the_campaigns_name(table):
    with pytest.raises(BadInput, match="type its name"):
        lifecycle.delete(table.gm, DeleteCampaignInput(name="Salt"))


def test_only_a_gm_is_led_to_bring_a_deleted_campaign_back(table):
    key = credentials.issue_key(table.owner)
    delete(table)
    with pytest.raises(CampaignDeleted):
        admitted(fresh(table.gm))
    for action in (
        lambda: lifecycle.restore(table.owner),
        lambda: credentials.claim(key, "phone"),
        lambda: table.join("Late"),
    ):
        with pytest.raises(NotFound, match="Only its GMs can bring it back"):
            action()


def test_a_gm_can_bring_it_back_for_30_days(table):
    delete(table, days_ago=29.9)
    lifecycle.purge_deleted()
    lifecycle.restore(table.gm)
    with pytest.raises(Refused, match="not deleted"):
        lifecycle.restore(table.gm)
    delete(table, days_ago=30.1)
    with pytest.raises(Refused, match="over 30 days ago"):
        lifecycle.restore(table.gm)


def test_a_campaign_that_is_restored_as_the_sweep_finds_it_stays(table, monkeypatch):
    delete(table, days_ago=31)
    monkeypatch.setattr(
        lifecycle, "lock_campaign", lambda _id: Campaign.objects.update(deleted_at=None)
    )
    lifecycle.purge_deleted()
    assert admitted(fresh(table.gm))


def test_a_purge_removes_every_row_of_a_played_campaign_and_no_other(table):
    Table().join("Neighbour")
    before = row_counts()
    played = Table(table_dice=True)
    credentials.issue_key(played.owner)
    played.undo(played.check("climbing", 1))
    gear.add_item(played.owner, played.ilse, inputs.AddItemInput(name="Rope"))
    played.end_adventure(xp=5)
    calls.call_for_check(played.gm, inputs.PartyCheckInput(target="riding", roll_now=True))
    calls.call_for_check(played.gm, inputs.PartyCheckInput(target="riding"))
    delete(played, days_ago=31)
    lifecycle.purge_deleted()
    connection.check_constraints()
    assert row_counts() == before
