"""An open page keeps up with the table, whatever becomes of its socket."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    EVERY_CLICK_IS_MEANT,
    join_and_play,
    settle,
    start_campaign,
    tap,
    until_following,
)

SET_HIDDEN = """value => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
COUNT_REQUESTS = "asked = 0; ask = fetch; fetch = (...args) => ++asked && ask(...args); 0"


@pytest.fixture
def watching(seated):
    gm, mara = seated
    expect(gm.locator("#party")).to_contain_text("Ilse")
    gm.reload()
    until_following(gm)
    return gm, mara


def test_a_quiet_page_asks_nothing_and_a_roll_makes_it_ask_once(watching):
    gm, mara = watching
    gm.evaluate(COUNT_REQUESTS)
    gm.wait_for_timeout(1500)
    assert gm.evaluate("asked") == 0

    tap(mara, "climbing")

    expect(gm.locator("#feed")).to_contain_text("Climbing")
    expect(gm.locator("#party")).to_contain_text("Ilse")
    assert gm.evaluate("asked") == 1


def test_a_hidden_tab_asks_nothing_until_it_is_shown(watching):
    gm, mara = watching
    gm.evaluate(SET_HIDDEN, True)
    gm.evaluate(COUNT_REQUESTS)
    before = gm.evaluate("socket.latest")

    tap(mara, "climbing")
    until_following(gm, past=before)
    assert gm.evaluate("asked") == 0

    gm.evaluate(SET_HIDDEN, False)
    expect(gm.locator("#feed")).to_contain_text("Climbing")


def test_ten_open_tabs_all_follow_and_can_still_tap(watching):
    gm, mara = watching
    tabs = [gm.context.new_page() for _ in range(10)]
    for tab in tabs:
        tab.goto(mara.url)
        until_following(tab)

    tap(tabs[-1], "climbing")

    for tab in tabs:
        expect(tab.locator("#recent")).to_contain_text("Climbing")


def test_a_page_that_was_offline_says_so_and_then_catches_up(watching):
    gm, mara = watching
    gm.context.set_offline(True)
    expect(gm.get_by_text("No connection to the server")).to_be_visible()
    tap(mara, "climbing")

    gm.context.set_offline(False)

    expect(gm.locator("#feed")).to_contain_text("Climbing")
    expect(gm.locator("#connection")).to_be_hidden()


def test_a_socket_that_died_in_silence_is_given_up(seated):
    gm, mara = seated
    gm.clock.install()
    # It speaks once and no more, as a line does that a router has forgotten.
    gm.route_web_socket("**", lambda line: line.send("0.0"))
    gm.reload()
    until_following(gm)
    gm.evaluate("WebSocket = class { close() {} }; 0")
    tap(mara, "climbing")
    settle(mara)

    gm.clock.fast_forward(60_000)

    expect(gm.locator("#feed")).to_contain_text("Climbing")


def test_without_sockets_a_page_polls(seated):
    gm, mara = seated
    gm.route_web_socket("**", lambda line: line.close())
    gm.reload()

    tap(mara, "climbing")

    expect(gm.locator("#feed")).to_contain_text("Climbing")
    assert not gm.evaluate("socket.latest")


def test_a_page_catches_up_after_a_restart(browser, start_server):
    first = start_server()
    with browser.new_context(base_url=first.url) as one, browser.new_context() as other:
        for context in (one, other):
            context.add_init_script(EVERY_CLICK_IS_MEANT)
        gm, mara = one.new_page(), other.new_page()
        join_and_play(mara, start_campaign(gm), "Mara", "Ilse")
        until_following(gm)
        first.__exit__()
        expect(gm.get_by_text("No connection to the server")).to_be_visible()

        with first:
            tap(mara, "climbing")

            expect(gm.locator("#feed")).to_contain_text("Climbing")
            until_following(gm)
