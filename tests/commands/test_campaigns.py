"""`campaigns` and `delete-campaign`."""

import io

import pytest
from django.core.management import CommandError
from django.utils import timezone

from charforge.campaigns.models import Campaign
from charforge.campaigns.services import lifecycle
from tests.cast import Table, fresh

HOSTILE = "\x1b]0;x\x07\nŻ\u2067🎲"
ESCAPED = r"\x1b]0;x\x07\nŻ\u2067🎲"


@pytest.fixture
def delete(command, monkeypatch):
    def delete(*args, typed="salt & iron\n"):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return command("delete_campaign", *args)

    return delete


def rows(printed):
    return [line.split(maxsplit=6) for line in printed.splitlines()[1:]]


def test_the_list_gives_sizes_and_last_play_in_either_order(table, command):
    table.check("climbing", 1)
    later, empty = Table(name="Later"), Table(name="Empty")
    assert later.ilse
    today = f"{timezone.now():%Y-%m-%d}"

    assert rows(command("campaigns")) == [
        [later.id, "1", "1", "2", today, "open", "Later"],
        [table.id, "2", "1", "2", today, "open", "Salt & Iron"],
        [empty.id, "0", "0", "1", "never", "open", "Empty"],
    ]
    by_size = rows(command("campaigns", "--by", "size"))
    assert [row[0] for row in by_size] == [table.id, later.id, empty.id]


def test_an_empty_list_says_so(command):
    assert command("campaigns") == "There are no campaigns.\n"


def test_a_name_stays_text_and_can_be_typed_as_it_is_shown(table, command, delete):
    Campaign.objects.update(name=HOSTILE)

    assert rows(command("campaigns"))[0][-1] == ESCAPED
    with pytest.raises(CommandError) as refusal:
        command("gm_link", "Pepper")
    assert ESCAPED in str(refusal.value)
    assert delete(table.id, typed=ESCAPED).count(ESCAPED) == 2


@pytest.mark.parametrize("typed", ["", "\n", "y\n", "Salt\n", "Elsewhere\n"])
def test_any_other_answer_deletes_nothing(table, delete, typed):
    Table(name="Elsewhere")
    with pytest.raises(CommandError, match="nothing was deleted"):
        delete(table.id, "--for-good", typed=typed)
    assert Campaign.objects.filter(deleted_at=None).count() == 2


def test_only_a_whole_id_chooses_one(table, delete):
    for wanted in ("Salt & Iron", table.id[:-1], ""):
        with pytest.raises(CommandError, match="No campaign has the id"):
            delete(wanted)


def test_a_gm_can_bring_it_back_and_a_namesake_is_left_alone(table, delete, command):
    namesake = Table()
    delete(table.id)

    assert {row[0]: row[5] for row in rows(command("campaigns"))} == {
        table.id: "deleted",
        namesake.id: "open",
    }
    with pytest.raises(CommandError, match="deleted already"):
        delete(table.id)
    lifecycle.restore(table.gm)
    assert fresh(table.gm).campaign.deleted_at is None


def test_the_sweep_finishes_a_purge_that_was_interrupted(table, delete, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(lifecycle, "purge", lambda _id: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            delete(table.id, "--for-good")

    lifecycle.purge_deleted()

    assert not Campaign.objects.exists()
