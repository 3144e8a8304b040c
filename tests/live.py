"""Fixtures that run the real server and a real browser."""

import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest
from django.db import connections
from playwright.sync_api import sync_playwright

from tests import postgres
from tests.postgres import free_port

MANAGE = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]
PATIENCE_SECONDS = 60
CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
NO_CHROMIUM = "Chromium is not on PATH. Install it to run the browser tests."


def needs(present, reason):
    """Skips the test for want of a program, except in CI, where nothing may go untested."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def children_of(pid):
    """On Linux."""
    threads = Path(f"/proc/{pid}/task").iterdir()
    return [int(each) for thread in threads for each in (thread / "children").read_text().split()]


class Site:
    """A data folder, and the environment in which commands run on it.

    When the suite runs on PostgreSQL, the folder has a database of its own there.
    `DATABASE_URL=""` asks for SQLite regardless.
    """

    def __init__(self, data_dir, **env):
        self.data_dir = data_dir
        self.env = {**os.environ, "CHARFORGE_DATA_DIR": str(data_dir), **env}
        if "DATABASE_URL" not in env and (cluster := os.environ.get(postgres.VARIABLE)):
            self.env["DATABASE_URL"] = postgres.database_for(cluster, data_dir)
        # Every start would otherwise compile the whole project again, in each process.
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)
        # The browser fixture sets it for this process alone.
        self.env.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)

    def run(self, *args, **env):
        """Run a command to its end. The result has `returncode`, `stdout` and `stderr`."""
        return subprocess.run(
            [*MANAGE, *args],
            env={**self.env, **env},
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )

    def succeed(self, *args):
        """Run a command that must work, and return what it printed."""
        result = self.run(*map(str, args))
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def refusal(self, *args, **env):
        """Run a command that must fail in one line, and return that line."""
        result = self.run(*map(str, args), **env)
        assert result.returncode == 1, result.stdout
        [line] = result.stderr.splitlines()
        return line

    def sql(self, statement):
        """Run one statement on its database, and return any rows."""
        if url := self.env.get("DATABASE_URL"):
            return postgres.sql(url, statement)
        with closing(sqlite3.connect(self.data_dir / "charforge.sqlite3")) as database, database:
            return database.execute(statement).fetchall()


class Server(Site):
    """`manage.py serve` on a free port, for the length of a `with` block."""

    ready = "is running at"

    def __init__(self, data_dir, *options, port=None, **env):
        super().__init__(data_dir, **env)
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [*MANAGE, "serve", "--port", str(self.port), *options]

    def run(self, *args, **env):
        """Links that the command prints lead to this server."""
        return super().run(
            *args, **{"CHARFORGE_URL": self.env.get("CHARFORGE_URL", self.url), **env}
        )

    @property
    def log(self):
        """All that it has printed."""
        return self._log_file.read_text()

    def launch(self):
        """Start it, without waiting for it."""
        descriptor, name = tempfile.mkstemp(suffix=".log", dir=Path(self.data_dir).parent)
        self._log_file = Path(name)
        with os.fdopen(descriptor, "w") as log:
            self.process = subprocess.Popen(
                self._command, env=self.env, stdout=log, stderr=log, start_new_session=True
            )

    def __enter__(self):
        self.launch()
        try:
            self.wait_until_ready()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(PATIENCE_SECONDS)

    def is_listening(self):
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", self.port)) == 0

    def wait_until_ready(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (self.ready in self.log and self.is_listening()):
            if self.process.poll() is not None or time.monotonic() > deadline:
                pytest.fail(f"The server did not start:\n{self.log}", pytrace=False)
            time.sleep(0.05)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "data", "--workers", "2") as running:
        yield running


@pytest.fixture
def start_server(tmp_path):
    """`start_server("--lan", CHARFORGE_URL=...)`: one more server, until the test ends."""
    with ExitStack() as servers:

        def start(*options, data_dir=tmp_path / "data", **env):
            return servers.enter_context(Server(data_dir, "--workers", "1", *options, **env))

        yield start


@pytest.fixture(scope="session")
def browser():
    needs(CHROMIUM, NO_CHROMIUM)
    with _orm_beside_an_event_loop(), sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_FLAGS)
        yield launched
        launched.close()
        # Django keeps other connections while the loop runs, and loses sight of them once it ends.
        connections.close_all()


@contextmanager
def _orm_beside_an_event_loop():
    """Playwright leaves its loop marked as running, which makes Django refuse all queries."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if count := sum(NO_CHROMIUM in str(report.longrepr) for report in skipped):
        terminalreporter.section(f"{count} BROWSER TESTS DID NOT RUN", "!", red=True, bold=True)
        terminalreporter.line(NO_CHROMIUM, red=True, bold=True)
