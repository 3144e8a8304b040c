"""Playing over real HTTP. Every request goes to loopback."""

import json
import re
import threading
from collections import namedtuple
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

from charforge.core.tokens import new_id
from tests.live import PATIENCE_SECONDS

Answer = namedtuple("Answer", "status text headers")
TEN = [3, 3, 4]


def send(server, method, link, body=None, headers=None):
    path = urlsplit(link)._replace(scheme="", netloc="", fragment="").geturl()
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_SECONDS)) as connection:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        return Answer(response.status, response.read().decode(), response.headers)


class Caller:
    def __init__(self, server, key=None):
        self.server, self.key = server, key

    def ask(self, method, path, body=None, once=None):
        headers = {"Content-Type": "application/json"}
        headers |= {"Authorization": f"Bearer {self.key}"} if self.key else {}
        headers |= {"Idempotency-Key": once} if once else {}
        link = path if "://" in path else f"/api/v1/{path}"
        return send(self.server, method, link, None if body is None else json.dumps(body), headers)

    def get(self, path):
        return _accepted(self.ask("GET", path))

    def post(self, path, **body):
        return _accepted(self.ask("POST", path, body))

    def all_of(self, path):
        page = self.get(path)
        return page["results"] + (self.all_of(page["next"]) if page["next"] else [])


def _accepted(answer):
    assert answer.status in (200, 201), answer.text
    return json.loads(answer.text)


class Browser:
    """One without scripts."""

    def __init__(self, server):
        self.server, self.cookies = server, SimpleCookie()

    def open(self, link):
        return self._send("GET", link)

    def form(self, link, do, **fields):
        """Load a page, and return a function that sends one of its forms."""
        page = self.open(link).text
        for name in ("csrfmiddlewaretoken", "once"):
            fields[name] = re.search(rf'name="{name}" value="([^"]*)"', page)[1]
        return lambda: self._send("POST", link, urlencode({"do": do, "form": do, **fields}))

    def _send(self, method, link, body=None):
        cookies = "; ".join(f"{name}={each.value}" for name, each in self.cookies.items())
        headers = {"Cookie": cookies, "Content-Type": "application/x-www-form-urlencoded"}
        answer = send(self.server, method, link, body, headers)
        for cookie in answer.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return answer


class Game:
    """A campaign, and a player whose character has 10 in everything and 100 gold."""

    def __init__(self, server):
        self.server, self.stranger = server, Caller(server)
        self.made = self.stranger.post("campaigns/", name="Sól & Żelazo 🎲", table_dice=True)
        self.campaign, self.gm = f"campaigns/{self.made['id']}/", Caller(server, self.made["key"])
        skills = len(self.gm.all_of(self.campaign + "skills/"))
        self.player = self.join()
        sheet = self.player.post(self.campaign + "characters/", dice=TEN * (6 + skills + 2))
        self.character = f"characters/{sheet['id']}/"

    def join(self):
        seat = self.stranger.post(f"invites/{self.made['invite_code']}/", name="Mara")
        return Caller(self.server, seat["key"])

    def give(self, **amounts):
        for field, by in amounts.items():
            self.gm.post(self.character + "adjustments/", field=field, by=by)

    def sheet(self):
        return self.gm.get(self.character)

    def log(self, *kinds):
        return [each for each in self.gm.all_of(self.character + "log/") if each["kind"] in kinds]


class Load:
    """Writes to one sheet, and remembers each that the server acknowledged."""

    WRITERS = 6
    MOST_WRITES_EACH = 500
    WRITES = (
        ("checks/", {"target": "climbing"}),
        ("adjustments/", {"field": "gold", "by": 1}),
    )

    def __init__(self, game):
        self.game, self.acknowledged, self.in_doubt, self.refusals = game, {}, {}, []
        self._progress = threading.Semaphore(0)

    @contextmanager
    def running(self, *, after):
        """Yields once so many writes are in. Each writer goes on until one of its writes fails."""
        self._progress, done = threading.Semaphore(0), threading.Event()
        with ThreadPoolExecutor(self.WRITERS) as pool:
            writers = [pool.submit(self._write_until, done) for _ in range(self.WRITERS)]
            try:
                assert all(self._progress.acquire(timeout=PATIENCE_SECONDS) for _ in range(after))
                yield
            finally:
                done.set()
        for writer in writers:
            writer.result()

    def write(self, number=0, token=None):
        token = token or new_id()
        self.in_doubt[token] = number
        path, body = self.WRITES[number % len(self.WRITES)]
        answer = self.game.player.ask("POST", self.game.character + path, body, token)
        if answer.status != 201:
            self.refusals.append(answer)
            return False
        entry = json.loads(answer.text)
        self.acknowledged[entry["id"]] = entry["rolls"], entry["changes"]
        del self.in_doubt[token]
        self._progress.release()
        return True

    def stored(self):
        entries = self.game.log("check", "adjustment")
        return {each["id"]: (each["rolls"], each["changes"]) for each in entries}

    def assert_nothing_lost_or_doubled(self):
        """Sending again what got no answer must leave exactly the acknowledged writes."""
        for token, number in list(self.in_doubt.items()):
            assert self.write(number, token), self.refusals[-1].text
        assert self.stored() == self.acknowledged
        assert self.game.sheet()["gold"] == 100 + len(self.game.log("adjustment"))
        self.game.server.succeed("verify")

    def _write_until(self, done):
        with suppress(OSError, HTTPException):
            for number in range(self.MOST_WRITES_EACH):
                if done.is_set() or not self.write(number):
                    return
