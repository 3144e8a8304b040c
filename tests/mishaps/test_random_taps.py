"""Random taps in two tabs, on a bad connection. The log must hold each that was meant, once."""

import random
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.steps import double_tap, join_and_play, press, settle, start_campaign
from tests.mishaps.network import Network

STEPS = 40
SKILLS = ("climbing", "jumping", "str")


class Tab:
    """Taps as a person does, and notes what the screen said of each tap."""

    def __init__(self, page, dice, meant):
        self.page, self.dice, self.meant = page, dice, meant
        self.network = Network(page)
        # The taps that the red bar holds, and whether each reached the server.
        self.waiting = []

    def fold_gold(self):
        if self.page.locator("#v-gold form").is_visible():
            self.page.locator("#v-gold summary").click()

    def switch(self):
        self.fold_gold()
        self.page.locator("#modes [aria-pressed=false]").click()
        settle(self.page)

    def check(self):
        self.fold_gold()
        page, row = self.page, self.page.locator(f"#t-{self.dice.choice(SKILLS)}")
        if self.dice.random() < 0.4:
            page.get_by_label("Hard", exact=True).check()
        is_hard = page.get_by_label("Hard", exact=True).is_checked()
        name = re.match(r"\w+", row.locator(".name").inner_text())[0]
        shown = (name + " (hard)" * is_hard, page.locator("#secrecy").is_visible())
        self.make(row.get_by_role("button"), shown, may_double=True)

    def spend(self):
        if not self.page.locator("#v-gold form").is_visible():
            self.page.locator("#v-gold summary").click()
        self.page.locator("#v-gold").get_by_label("Amount").fill("1")
        self.make(self.page.get_by_role("button", name="− Spend"), ("Gold", False), may_double=True)

    def count(self):
        self.make(self.page.get_by_label("One less: Arrow"), ("Gave", False), may_double=False)

    def make(self, button, shown, may_double):
        lost = self.dice.choice([None, None, "request", "answer"])
        self.network.lose(lost)
        if may_double and self.dice.random() < 0.5:
            with double_tap(button):
                settle(self.page)
        else:
            button.click()
            settle(self.page)
        # Making a tap that the bar still holds is trying it again. A counter always counts.
        earlier = next((each for each in self.waiting if may_double and each[0] == shown), None)
        if earlier:
            self.waiting.remove(earlier)
        else:
            self.meant[shown] += 1
        if lost:
            self.waiting.append((shown, lost == "answer" or bool(earlier and earlier[1])))

    def send_again(self):
        if self.waiting:
            self.page.get_by_role("button", name="Send again").click()
            settle(self.page)
            self.waiting = []

    def leave_it(self):
        if self.waiting:
            self.page.get_by_role("button", name="Leave it").click()
            self.meant.subtract(shown for shown, arrived in self.waiting if not arrived)
            self.waiting = []


@pytest.mark.parametrize("seed", [1, 2])
def test_the_log_holds_each_tap_once_and_as_it_was_shown(phone, seed):
    gm, mara, dice, meant = phone(), phone(), random.Random(seed), Counter()
    join_and_play(mara, start_campaign(gm), "Mara", "Ilse")
    mara.get_by_text("Add gear").click()
    mara.get_by_label("Item", exact=True).fill("Arrow")
    mara.get_by_label("How many").fill("99")
    press(mara, "Add")
    expect(mara.locator("#gear .list")).to_be_visible()
    tall = {"width": 360, "height": 1200}
    first = phone(storage_state=gm.context.storage_state(), viewport=tall)
    tabs = [Tab(page, dice, meant) for page in (first, first.context.new_page())]
    for tab in tabs:
        tab.page.goto(mara.url)

    moves = (
        [Tab.check] * 5 + [Tab.switch, Tab.spend, Tab.count] * 2 + [Tab.send_again, Tab.leave_it]
    )
    for _ in range(STEPS):
        move, tab = dice.choice(moves), dice.choice(tabs)
        tab.page.bring_to_front()
        move(tab)
    for tab in tabs:
        tab.send_again()

    gm.goto(mara.url + "log/?show=all")
    found = Counter(
        (subject[0], "secret" in entry.locator(".badge").all_inner_texts())
        for entry in gm.locator(".entry").all()
        if (subject := re.match(r"\w+( \(hard\))?", entry.locator(".summary").inner_text()))
        and subject[0] not in ("Rolled", "Gained", "Was")
    )
    assert found == +meant
    assert len(found) >= 4
