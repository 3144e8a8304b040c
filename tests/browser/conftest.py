import pytest

from tests.browser.steps import EVERY_CLICK_IS_MEANT, join_and_play, start_campaign
from tests.live import CHROMIUM, CHROMIUM_FLAGS

PHONE = {"width": 360, "height": 740}


@pytest.fixture
def phone(browser, server):
    """Opens a separate browser at phone size. A script error or a foreign request fails it."""
    contexts, faults = [], []

    def note_if_foreign(request):
        if not request.url.startswith(server.url):
            faults.append(f"loaded {request.url}")

    def note_if_blocked(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_one(**options):
        defaults = {"viewport": PHONE, "base_url": server.url, "reduced_motion": "reduce"}
        contexts.append(browser.new_context(**defaults | options))
        contexts[-1].add_init_script(EVERY_CLICK_IS_MEANT)
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", faults.append)
        page.on("request", note_if_foreign)
        page.on("console", note_if_blocked)
        return page

    yield open_one
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def profile(browser, tmp_path):
    """A browser that can install the app. A private window, which other tests get, never can."""
    with browser.browser_type.launch_persistent_context(
        tmp_path, executable_path=CHROMIUM, args=CHROMIUM_FLAGS
    ) as context:
        yield context


@pytest.fixture
def seated(phone):
    gm, mara = phone(), phone()
    join_and_play(mara, start_campaign(gm, real_dice=True), "Mara", "Ilse")
    return gm, mara
