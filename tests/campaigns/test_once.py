from datetime import timedelta

import pytest
from django.utils import timezone

from charforge.campaigns.idempotency import KEYLESS_REPEATS_FOR, Ticket, forget_old_receipts, once
from charforge.campaigns.models import Receipt
from charforge.campaigns.services import seats
from charforge.characters.models import Character
from rolls.errors import Refused
from tests.cast import fresh

TICKET = Ticket("mara", "token", "roll")


def age_receipts(**by):
    Receipt.objects.update(at=timezone.now() - timedelta(**by))


@pytest.mark.parametrize("who", ["gm", "owner"])
def test_a_double_click_makes_one_character_and_moves_nothing(table, who):
    seat = getattr(table, who)
    first = once(TICKET, lambda: table.roll(seat, ""))
    revision = fresh(seat).campaign.revision
    assert once(TICKET, lambda: table.roll(seat, "")) == first
    assert Character.objects.get().public_id == first
    assert fresh(seat).campaign.revision == revision


def test_a_new_token_another_holder_or_no_token_acts_again(table):
    tickets = [TICKET, Ticket("mara", "next", "roll"), Ticket("tomek", "token", "roll"), None, None]
    assert len({once(each, lambda: table.join("Mara").public_id) for each in tickets}) == 5


def test_a_token_used_for_another_request_does_nothing(table):
    once(TICKET, lambda: None)
    with pytest.raises(Refused, match="already used for something else"):
        once(Ticket("mara", "token", "other"), lambda: table.roll(table.gm, ""))
    assert not Character.objects.exists()


def test_a_refusal_does_not_use_the_token_up(table):
    assert table.ilse
    with pytest.raises(Refused, match="no character rolls left"):
        once(TICKET, lambda: table.roll(table.owner, ""))
    assert once(TICKET, lambda: "second try") == "second try"


def test_a_repeated_join_finds_its_seat_only_briefly(table):
    ticket = Ticket("", "token", "join", KEYLESS_REPEATS_FOR)
    once(ticket, lambda: table.join("Mara").public_id)
    age_receipts(minutes=11)
    with pytest.raises(Refused, match="too long ago"):
        once(ticket, lambda: table.join("Mara").public_id)


def test_repeating_a_join_does_not_win_back_a_seat_whose_link_was_replaced(table):
    seat_id = once(TICKET, lambda: table.join("Mara").public_id)
    seats.new_personal_link(table.gm, seat_id)
    assert once(TICKET, lambda: table.join("Mara").public_id) != seat_id


@pytest.mark.parametrize(("days", "kept"), [(29, 1), (31, 0)])
def test_receipts_are_kept_for_30_days(db, days, kept):
    once(TICKET, lambda: None)
    age_receipts(days=days)
    forget_old_receipts()
    assert Receipt.objects.count() == kept
