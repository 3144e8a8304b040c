"""What `serve` does besides serving."""

import logging
import os
import threading

import ifaddr
import pytest
from django.db import OperationalError

from charforge.core.redaction import RedactingFormatter
from charforge.core.tokens import new_secret
from charforge.server import housekeeping
from charforge.server.assets import collect_static_files
from charforge.server.lan import lan_addresses


@pytest.mark.parametrize(
    ("adapters", "best_first"),
    [
        (
            {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tun0": "10.8.0.2", "wlan0": "172.20.1.4"},
            ["172.20.1.4", "10.8.0.2", "172.17.0.1"],
        ),
        (
            {"en5": "169.254.3.3", "VirtualBox Host-Only": "192.168.56.1", "Wi-Fi": "10.0.0.7"},
            ["10.0.0.7", "192.168.56.1", "169.254.3.3"],
        ),
        ({"eth0": "203.0.113.9", "eth1": "192.168.1.23"}, ["192.168.1.23", "203.0.113.9"]),
        ({"lo": "127.0.0.1", "eth0": ("fe80::1", 0, 2)}, []),
    ],
)
def test_a_real_private_network_comes_first(monkeypatch, adapters, best_first):
    fakes = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: fakes)
    assert lan_addresses() == best_first


def test_static_files_are_collected_again_only_when_they_change(settings, tmp_path):
    source, collected = tmp_path / "site.css", tmp_path.with_suffix(".out") / "site.css"
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [source.parent], collected.parent
    source.write_text("old")
    collect_static_files()
    collected.write_text("left alone")
    collect_static_files()
    assert collected.read_text() == "left alone"

    source.write_text("new")
    os.utime(source, (0, 0))
    collect_static_files()
    assert collected.read_text() == "new"


def test_housekeeping_comes_round_again_even_after_a_failure(monkeypatch):
    failures, swept = [OperationalError("database is locked")] * 2, threading.Semaphore(0)

    def purge():
        if failures:
            raise failures.pop()
        swept.release()

    monkeypatch.setattr(housekeeping, "INTERVAL_SECONDS", 0.05)
    monkeypatch.setattr(housekeeping, "keep_daily_backups", lambda: None)
    monkeypatch.setattr(housekeeping.lifecycle, "purge_deleted", purge)
    monkeypatch.setattr(housekeeping.idempotency, "delete_old_records", lambda: None)
    monkeypatch.setattr(housekeeping, "delete_old_counters", lambda: None)
    with housekeeping.housekeeping():
        assert swept.acquire(timeout=10)


def test_the_log_hides_a_whole_secret_anywhere_and_part_of_one_in_a_link():
    record = logging.makeLogRecord({"msg": f"Bearer {new_secret()} at /join/{new_secret()[:-1]}/"})
    assert RedactingFormatter().format(record) == "Bearer [hidden] at /join/[hidden]/"
