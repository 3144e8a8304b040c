"""From a tap to the other screens, in Chromium: `python -m tests.benchmarks.live [--postgres]`.

The GM's screen is served by a second server on the same database, as by another machine.
"""

from statistics import quantiles

from playwright.sync_api import sync_playwright

from tests.benchmarks.stage import staged
from tests.browser.conftest import PHONE
from tests.browser.steps import EVERY_CLICK_IS_MEANT, settle, tap, until_following
from tests.live import CHROMIUM, CHROMIUM_FLAGS, Server

TAPS, WARM_UP = 100, 5
NOTE_TAPS = """() => {
  self.noted = [];
  addEventListener("click", () => noted.push(Date.now()), true);
}"""
# The frame after the one that has the entry begins once that one is painted.
NOTE_ENTRIES = """() => {
  self.noted = [];
  const newest = () => document.querySelector(".feed > li").id;
  let last = newest();
  new MutationObserver(() => {
    if (last === newest()) return;
    last = newest();
    requestAnimationFrame(() => setTimeout(() => noted.push(Date.now())));
  }).observe(document.body, { childList: true, subtree: true });
}"""


def opened(browser, server, person, path, script):
    context = browser.new_context(viewport=PHONE, reduced_motion="reduce")
    context.add_init_script(EVERY_CLICK_IS_MEANT)
    context.add_cookies([{"name": "charforge", "value": person["browser"], "url": server.url}])
    page = context.new_page()
    page.goto(server.url + path)
    until_following(page)
    page.evaluate(script)
    return page


def measure(browser, first, second, table):
    home, sheet = f"/campaigns/{table['campaign']}/", f"/characters/{table['characters'][0]}/"
    roller = opened(browser, first, table["players"][0], sheet, NOTE_TAPS)
    others = {
        "A player's table": opened(browser, first, table["players"][1], home, NOTE_ENTRIES),
        "The GM's screen": opened(browser, second, table["gm"], home + "screen/", NOTE_ENTRIES),
    }
    for _ in range(WARM_UP + TAPS):
        tap(roller, table["target"])
        roller.wait_for_timeout(300)
        settle(roller)
    for name, page in others.items():
        pairs = zip(roller.evaluate("noted"), page.evaluate("noted"), strict=True)
        cuts = quantiles([shown - tapped for tapped, shown in pairs][WARM_UP:], n=100)
        print(f"{name}: median {cuts[49]:.0f} ms, 95th percentile {cuts[94]:.0f} ms")


def main():
    with staged() as first, first:
        from tests.benchmarks.worlds import world

        table = world(6, 100)
        database = {"DATABASE_URL": first.env.get("DATABASE_URL", "")}
        second = Server(first.data_dir, "--workers", "2", **database)
        with second, sync_playwright() as it:
            browser = it.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_FLAGS)
            measure(browser, first, second, table)


if __name__ == "__main__":
    main()
