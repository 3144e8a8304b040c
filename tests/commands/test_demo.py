import pytest

from charforge.campaigns.models import Campaign
from charforge.campaigns.queries.ways_in import open_invite, seat_with_key
from charforge.characters.kinds import Kind
from charforge.characters.models import Stat
from charforge.characters.services import context


def test_the_demo_is_a_campaign_in_full_swing(command):
    printed = command("demo")

    campaign = Campaign.objects.get()
    gm_link, invite_link = (word for word in printed.split() if "://" in word)
    assert gm_link.startswith("http://localhost:8000/")
    assert seat_with_key(gm_link.strip("/").split("/")[-1]).is_gm
    assert open_invite(invite_link.strip("/").split("/")[-1]).campaign == campaign
    assert campaign.adventures.exclude(title="").count() == 4
    assert campaign.characters.filter(status="active", hidden=False).count() == 5
    assert campaign.characters.filter(status="discarded").exists()
    assert campaign.characters.filter(hidden=True).exists()
    assert Stat.objects.filter(ticks=1).exists()
    assert Stat.objects.filter(due__gt=0).exists()
    assert set(campaign.entries.values_list("kind", flat=True)) >= {
        *(Kind.CHECK, Kind.ATTACK, Kind.CASTING, Kind.GEAR, Kind.ADJUSTMENT),
        *(Kind.REWARD, Kind.IMPROVEMENT, Kind.ADVANCE, Kind.TRAINING),
    }
    assert not campaign.entries.filter(source="table").exists()
    assert "Checked 7 characters: every sheet matches" in command("verify")


@pytest.mark.parametrize("face", [lambda sides: 1, lambda sides: sides], ids=["ones", "highest"])
def test_the_demo_survives_the_most_extreme_dice(command, monkeypatch, face):
    monkeypatch.setattr(context.SERVER_DICE, "roll", face)
    assert "GM link" in command("demo")
