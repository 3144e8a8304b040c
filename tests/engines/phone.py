"""What a person does and sees in either browser, in the words on the page."""

import time
from contextlib import contextmanager

import pytest

from tests.live import PATIENCE_SECONDS

# A page takes a quicker press for the second half of a double tap.
SECONDS_TO_AIM = 0.7
DOUBLE_TAP_MS = 400
CONTROLS = "button, a, summary, label"
FIELDS = "input, textarea"

SHOWN = """
const words = (text) => text.replace(/\\s+/g, " ").trim();
const shown = [...document.querySelectorAll(arguments[0])].filter((each) => each.checkVisibility());
"""
TEXTS = SHOWN + "return shown.map((each) => words(each.innerText));"
# By its whole name, or failing that by a part: a label may go on with a hint.
NAMED = f"""{SHOWN}
const nameOf = (each) => words(each.ariaLabel ?? (each.labels?.[0] ?? each).textContent);
if (document.readyState !== "complete") return null;
return shown.find((each) => nameOf(each) === arguments[1])
    ?? shown.find((each) => nameOf(each).includes(arguments[1])) ?? null;
"""
NOTE_PRESSES = """
window.presses = [];
window.onpointerup = (event) => { window.presses.push(event.timeStamp); };
"""


class Phone:
    def __init__(self, browser):
        self.browser = browser
        self.open = browser.open
        self.run = browser.run

    def wait_for(self, look, wanted, is_right=bool):
        """Returns what `look` saw, once it is right."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                if is_right(seen := look()):
                    return seen
            except self.browser.Error as error:  # One page is giving way to the next.
                seen = error
            if time.monotonic() > deadline:
                pytest.fail(f"Wanted {wanted}, and saw {seen!r} on:\n{self.texts('body')}")
            time.sleep(0.1)

    def texts(self, selector):
        return self.run(TEXTS, selector)

    def sees(self, text, within="body"):
        self.wait_for(
            lambda: " ".join(self.texts(within)), f"{text!r} in {within}", lambda seen: text in seen
        )

    def sees_no(self, selector):
        self.wait_for(lambda: self.texts(selector), f"no {selector}", lambda seen: not seen)

    def find(self, name, among=FIELDS):
        return self.wait_for(lambda: self.run(NAMED, among, name), f"{name!r} among {among}")

    def value_of(self, label):
        return self.find(label).get_property("value")

    def sees_in_field(self, text, label):
        self.wait_for(lambda: self.value_of(label), repr(text), lambda seen: seen == text)

    def aim_at(self, name, among):
        # In the middle, it is clear of the dock.
        scroll = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"
        self.run(scroll, self.find(name, among))
        time.sleep(SECONDS_TO_AIM)
        return self.find(name, among)

    def press(self, name, within="body", among=CONTROLS):
        self.aim_at(name, f"{within} :is({among})").click()

    def fill(self, label, text):
        field = self.aim_at(label, FIELDS)
        field.clear()
        field.send_keys(text)

    def keep_typing(self, text):
        """Into whatever has the focus."""
        self.run("return document.activeElement").send_keys(text)

    def tap(self, key):
        self.press("", f"#t-{key}", "button")

    def double_tap(self, key):
        """Returns whether it was one: on a busy machine, the driver's presses can drift apart."""
        button = self.aim_at("", f"#t-{key} button")
        self.run(NOTE_PRESSES)
        self.browser.double_tap(button)
        first, second = self.wait_for(
            lambda: self.run("return window.presses"), "two presses", lambda seen: len(seen) == 2
        )
        return second - first < DOUBLE_TAP_MS

    @contextmanager
    def on_one_page(self):
        """Fails if a page is loaded meanwhile, as it is when the script does not run."""
        self.run("window.isSamePage = true")
        yield
        assert self.run("return window.isSamePage"), "The page was loaded again."

    def go(self, name, within="body"):
        """Press something that leads to another address, and wait to be there."""
        start = self.address()
        self.press(name, within)
        self.wait_for(self.address, f"to leave {start}", lambda now: now not in (start, None))

    def address(self):
        return self.run("return document.readyState === 'complete' ? location.href : null")

    def faults(self):
        """Script errors and the like, one to a line. None if `note_faults.js` never ran."""
        return self.run("return sessionStorage.getItem('faults')")
