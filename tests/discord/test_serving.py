"""The sender's threads, with turns that stand in for the outbox's."""

import threading
from contextlib import nullcontext
from queue import Queue

from django.core.management import call_command

from charforge.discord import sender
from charforge.management.commands import serve
from tests.live import PATIENCE_SECONDS, free_port

STALLED, FAULTY, HEALTHY = 1, 2, 3


def test_serve_sends_and_a_stalled_or_faulty_webhook_holds_up_no_other(monkeypatch, caplog):
    started, served, released = [], Queue(), threading.Event()

    def take_turn(webhook):
        started.append(webhook)
        if webhook == STALLED:
            released.wait()
        if webhook == FAULTY:
            raise ZeroDivisionError
        served.put(webhook)

    def run_workers(listener, count, lan_url, when_ready):
        when_ready()
        try:
            assert [served.get(timeout=PATIENCE_SECONDS) for _ in range(3)] == [HEALTHY] * 3
            assert started.count(STALLED) == 1
        finally:
            released.set()

    for chore in ("serving", "migrate", "collect_static_files", "back_up_first", "housekeeping"):
        monkeypatch.setattr(serve, chore, nullcontext)
    monkeypatch.setattr(serve, "run_workers", run_workers)
    monkeypatch.setattr(sender, "INTERVAL_SECONDS", 0.005)
    monkeypatch.setattr(sender, "due_webhooks", lambda: [STALLED, FAULTY, HEALTHY])
    monkeypatch.setattr(sender, "take_turn", take_turn)

    call_command("serve", port=free_port())

    assert STALLED in served.queue
    assert "ZeroDivisionError" in caplog.text
