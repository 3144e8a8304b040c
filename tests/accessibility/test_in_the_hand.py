"""What a tap does for a screen reader."""

from playwright.sync_api import expect

from tests.accessibility.stops import Stop
from tests.accessibility.walking import walk_to
from tests.browser.steps import press, tap, update

RECORD_ANNOUNCEMENTS = """() => {
  window.region = document.getElementById("tray");
  window.changes = 0;
  new MutationObserver(() => changes++).observe(
    region, { subtree: true, childList: true, characterData: true });
}"""


def test_a_result_is_announced_once_and_no_tap_loses_the_focus(page, server, scene):
    walk_to(page, Stop("player", "/characters/{hero}/"), scene, server.url)
    page.evaluate(RECORD_ANNOUNCEMENTS)

    tap(page, "climbing")
    expect(page.get_by_role("status")).to_contain_text("Climbing")
    expect(page.locator("#t-climbing button")).to_be_focused()
    announced = page.evaluate("changes")
    update(page)
    assert page.evaluate("region.isConnected && changes") == announced > 0

    page.get_by_role("link", name="Close").click()
    expect(page.locator("#t-climbing button")).to_be_focused()

    page.locator("#v-gold summary").click()
    page.locator("#v-gold").get_by_label("Amount").fill("1")
    press(page, "+ Gain")
    expect(page.locator("#v-gold summary")).to_be_focused()
