"""One player's sheet on a phone: taps that need a second thought."""

import pytest
from playwright.sync_api import expect

from charforge.web.jinja import render
from tests.browser.conftest import PHONE
from tests.browser.steps import join_and_play, press, start_campaign, tap, tray


@pytest.fixture(scope="module")
def saved_seat(browser, server):
    with browser.new_page(base_url=server.url, viewport=PHONE, reduced_motion="reduce") as page:
        invite = start_campaign(page)
        page.context.clear_cookies()
        join_and_play(page, invite, "Mara", "Ilse")
        return page.url, page.context.storage_state()


@pytest.fixture
def mara(phone, saved_seat):
    """A browser that holds the seat, and has loaded nothing yet."""
    return phone(storage_state=saved_seat[1])


@pytest.fixture
def sheet(saved_seat):
    return saved_seat[0]


def test_dropping_an_item_takes_a_second_tap_in_another_place(mara, sheet):
    mara.goto(sheet)
    mara.get_by_text("Add gear").click()
    mara.get_by_label("Item", exact=True).fill("Rope")
    press(mara, "Add")

    mara.get_by_label("Drop: Rope").dblclick()
    expect(mara.locator("#gear")).to_contain_text("Rope")
    press(mara, "Drop it for good")

    expect(mara.locator("#gear")).to_contain_text("Nothing yet")
    expect(mara.locator("#gear")).to_be_focused()


def test_a_tap_that_is_put_off_shows_the_server_s_reason_and_can_be_sent_again(mara, sheet):
    def put_off_the_next_tap(status, reason):
        page = render("error.html", {"heading": "No", "detail": reason}).content
        mara.route(sheet, lambda route: route.fulfill(status=status, body=page), times=1)

    mara.goto(sheet)
    put_off_the_next_tap(503, "The disk is full.")
    tap(mara, "jumping")
    expect(mara.locator("#connection")).to_contain_text("The disk is full.")
    put_off_the_next_tap(429, "Wait 5 seconds.")
    press(mara, "Send again")
    expect(mara.locator("#connection")).to_contain_text("Wait 5 seconds.")

    press(mara, "Send again")

    expect(tray(mara)).to_contain_text("Jumping")
    expect(mara.locator("#t-jumping button")).to_be_focused()
