import shutil
import socket
from contextlib import ExitStack

import pytest

from tests.engines.browsers import HEIGHT, WIDTH, Firefox, WebKit
from tests.engines.phone import Phone
from tests.engines.relay import relay_to
from tests.live import needs


@pytest.fixture(params=[WebKit, Firefox])
def engine(request):
    engine = request.param
    needs(shutil.which(engine.program), f"{engine.program} is missing. Install {engine.package}.")
    return engine


@pytest.fixture
def dead_end():
    """A port that is ours, and refuses every connection."""
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        yield unanswered.getsockname()[1]


@pytest.fixture
def phone(engine, server, dead_end, tmp_path, monkeypatch):
    """`phone("mara")` opens the home page in a browser of her own. A script error fails it.

    Each one's log and last screen are left in the test's temporary folder.
    """
    # Whatever its profile, a browser makes folders in the home folder.
    monkeypatch.setenv("HOME", str(tmp_path))
    phones = {}
    with relay_to(server.port) as url, ExitStack() as browsers:

        def open_one(person):
            (tmp_path / person).mkdir()
            browser = engine(tmp_path / person, dead_end)
            browsers.callback(browser.close)
            browser.driver.set_window_rect(width=WIDTH, height=HEIGHT)
            opened = phones[person] = Phone(browser)
            opened.open(url)
            opened.wait_for(lambda: opened.run("return innerWidth"), WIDTH, lambda w: w == WIDTH)
            return opened

        yield open_one
        for person, each in phones.items():
            (tmp_path / f"{person}.png").write_bytes(each.browser.screenshot())
        faults = {person: each.faults() for person, each in phones.items()}
    assert faults == dict.fromkeys(phones, "")
