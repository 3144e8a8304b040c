from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

import pytest

from charforge.server import throttle
from tests.live import PATIENCE_SECONDS


@pytest.mark.parametrize(("quick_seconds", "passes"), [(0.01, True), (PATIENCE_SECONDS, False)])
def test_a_request_passes_another_only_once_that_one_is_slow(monkeypatch, quick_seconds, passes):
    monkeypatch.setattr(throttle, "QUICK_SECONDS", quick_seconds)
    began, released = Event(), Event()

    def application(environ, start_response):
        if environ["held"]:
            began.set()
            released.wait()
        return [b"done"]

    worker = throttle.OneAtATime(application)
    with ThreadPoolExecutor(2) as threads:
        held = threads.submit(worker, {"held": True}, None)
        began.wait()
        poll = threads.submit(worker, {"held": False}, None)
        passed = bool(wait([poll], PATIENCE_SECONDS if passes else 0.1).done)
        released.set()

    assert passed == passes
    assert held.result() == poll.result() == [b"done"]
