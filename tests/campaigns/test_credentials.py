import re

import pytest

from charforge.campaigns.models import Credential
from charforge.campaigns.queries.ways_in import (
    key_of_browser,
    seat_to_claim,
    seat_with_key,
    seats_of_browser,
)
from charforge.campaigns.services import seats
from charforge.campaigns.services.credentials import claim, hand_to_browser, issue_key
from charforge.core.errors import NotFound
from charforge.core.tokens import SECRET_PATTERN


def test_keys_are_long_and_neither_they_nor_cookies_are_stored(table):
    keys = [issue_key(table.owner), hand_to_browser(table.owner, "phone-cookie")]
    stored = str(list(Credential.objects.values()))
    assert [secret for secret in (*keys, "phone-cookie") if secret in stored] == []
    assert all(re.fullmatch(SECRET_PATTERN, key) for key in keys)
    assert [seat_with_key(key) for key in keys] == [table.owner] * 2


def test_a_browser_is_always_shown_the_same_link(table):
    key = hand_to_browser(table.owner, "phone")
    assert key == hand_to_browser(table.owner, "phone") == key_of_browser(table.owner, "phone")
    with pytest.raises(NotFound):
        key_of_browser(table.owner, "laptop")


def test_a_browsers_seats_take_one_query_latest_claim_first(table, django_assert_num_queries):
    for seat in (table.owner, table.gm, table.owner):
        claim(issue_key(seat), "laptop")
    with django_assert_num_queries(1):
        held = [(seat, seat.campaign.name) for seat in seats_of_browser("laptop")]
    assert held == [(table.owner, "Salt & Iron"), (table.gm, "Salt & Iron")]


def test_looking_at_a_link_claims_nothing(table):
    assert seat_to_claim(issue_key(table.owner)) == table.owner
    assert not Credential.objects.exclude(browser_digest="").exists()


def test_a_new_link_replaces_all_others_and_keeps_only_its_own_browser(table):
    old = [issue_key(table.owner), hand_to_browser(table.owner, "phone")]
    claim(old[0], "laptop")
    new = seats.new_personal_link(table.owner, table.owner.public_id, "phone")
    assert [seat_with_key(key) for key in (*old, new)] == [None, None, table.owner]
    assert [list(seats_of_browser(each)) for each in ("laptop", "phone")] == [[], [table.owner]]
    with pytest.raises(NotFound, match="it was replaced"):
        claim(old[0], "laptop")


def test_a_link_that_a_gm_makes_for_a_player_does_not_sign_the_gm_in(table):
    key = seats.new_personal_link(table.gm, table.owner.public_id, "gm-laptop")
    assert (seat_with_key(key), list(seats_of_browser("gm-laptop"))) == (table.owner, [])


def test_removal_kills_keys_and_signs_browsers_out(table):
    key = hand_to_browser(table.owner, "phone")
    seats.remove(table.gm, table.owner.public_id)
    assert list(seats_of_browser("phone")) == []
    with pytest.raises(NotFound, match="removed you"):
        claim(key, "phone")


def test_rescuing_a_gm_replaces_the_lost_key(table):
    lost, found = issue_key(table.gm), seats.rescue_gm(table.gm)
    assert (seat_with_key(lost), seat_with_key(found)) == (None, table.gm)
