"""No client can stop another table by stalling, or by sending too much."""

import json
import resource
import sys
import time
from contextlib import ExitStack, suppress
from http.client import IncompleteRead
from pathlib import Path

import pytest

from charforge.importexport.files.reading import MOST_BYTES
from charforge.server.connections import PATIENCE_SECONDS as DEADLINE_SECONDS
from tests.faults import stalling
from tests.faults.remote import Game, send
from tests.faults.stalling import IMPORT, LARGE_FILE, answer_on, connect, head, json_head
from tests.live import PATIENCE_SECONDS, children_of

pytestmark = pytest.mark.xdist_group("sqlite")

ONE_WORKER = ("--workers", "1")
CSRF_COOKIE = f"Cookie: charforge_csrf={'a' * 32}"
MULTIPART = "Content-Type: multipart/form-data; boundary=b"
FORM = "Content-Type: application/x-www-form-urlencoded"
FILE_PART = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'


@pytest.fixture(scope="module")
def game(server_on, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stalls") / "data"
    with server_on("sqlite", folder, options=ONE_WORKER) as server:
        yield Game(server)
    assert "Traceback" not in server.log


def tap(game):
    return game.player.ask("POST", game.character + "checks/", {"target": "climbing"}).status


def is_closed(client):
    """Reads whatever is left, without waiting for more."""
    client.setblocking(False)
    try:
        while client.recv(1 << 20):
            pass
    except BlockingIOError:
        return False
    except ConnectionError:
        pass
    return True


@pytest.mark.parametrize("stall", stalling.STALLS)
def test_a_tap_is_answered_while_200_clients_stall(game, stall):
    with stall(game.server) as clients:
        assert [tap(game) for _ in range(5)] == [201] * 5
        assert send(game.server, "GET", "/").status == 200
        # So it did not have to wait for their deadline.
        assert not is_closed(clients[0])


def export_in_pieces(game, count):
    """Each of 100 KB, made up with spaces after an entry: one long run of them is refused."""
    for _ in range(count):
        game.player.post(game.campaign + "rolls/", expression="d6")
    file = game.gm.get(game.campaign + "export/")
    before, after = json.dumps(file | {"entries": []}).split('"entries": []')
    entries = [json.dumps(each) for each in file["entries"]]
    first = ",".join(entries[: len(entries) - count + 1])
    pieces = [f'{before}"entries": [{first}', *(f",{each}" for each in entries[1 - count :])]
    return [each.ljust(100_000).encode() for each in pieces] + [f"]{after}".encode()]


def test_each_kind_of_stall_ends_but_a_slow_and_steady_upload_does_not(game):
    server, pieces = game.server, export_in_pieces(game, DEADLINE_SECONDS + 5)
    with (
        stalling.stalled_uploads(server, 3) as uploads,
        stalling.idle_connections(server, 3) as idle,
        stalling.slow_readers(server, 1) as [reader],
        connect(server, json_head(IMPORT, 1000)) as dripping_body,
        connect(server, b"GET / HTTP/1.1\r\nDrip: ") as dripping_header,
        connect(server, json_head(IMPORT, sum(map(len, pieces)))) as steady,
    ):
        for piece in pieces:
            steady.sendall(piece)
            for each in (dripping_body, dripping_header):
                with suppress(ConnectionError):
                    each.sendall(b" ")
            time.sleep(1)

        assert answer_on(steady).status == 201
        assert [answer_on(each).status for each in uploads] == [408] * 3
        assert all(map(is_closed, [*uploads, *idle, dripping_body, dripping_header]))
        with pytest.raises((IncompleteRead, ConnectionError)):
            answer_on(reader)


def test_a_reader_that_pauses_gets_the_whole_file(game):
    with stalling.slow_readers(game.server, 1) as [reader]:
        time.sleep(0.5)
        expected = game.server.data_dir / LARGE_FILE.removeprefix("/")
        assert answer_on(reader).text.encode() == expected.read_bytes()


@pytest.mark.parametrize(
    ("path", "kind", "length", "words"),
    [
        ("/import/", MULTIPART, 600_000_000, f"the most is {MOST_BYTES:,} bytes"),
        ("/", MULTIPART, 3_000_000, "The form was too large"),
        ("/", FORM, 3_000_000, "The form was too large"),
        (IMPORT, "Content-Type: application/json", 600_000_000, f"{MOST_BYTES:,} bytes"),
        ("/api/v1/campaigns/", "Content-Type: application/json", 3_000_000, "2,621,440 bytes"),
        ("/api/v1/rulesets/draft/sample/", MULTIPART, 3_000_000, "250,000 bytes"),
    ],
)
def test_an_oversized_body_is_refused_before_any_of_it_is_sent(game, path, kind, length, words):
    request = head("POST", path, kind, f"Content-Length: {length}", CSRF_COOKIE)
    with connect(game.server, request) as client:
        answer = answer_on(client)
    assert (answer.status, words in answer.text) == (413, True), answer.text
    assert ("json" if "/api/" in path else "html") in answer.headers["Content-Type"]


def test_a_client_that_sends_it_all_before_it_reads_still_gets_the_refusal(game):
    assert send(game.server, "POST", "/api/v1/campaigns/", b" " * 30_000_000).status == 413


def test_a_page_that_takes_a_large_file_is_given_all_of_it(game):
    token = f'--b\r\nContent-Disposition: form-data; name="csrfmiddlewaretoken"\r\n\r\n{"a" * 32}'
    body = FILE_PART + b" " * 4_000_000 + f"\r\n{token}\r\n--b--\r\n".encode()
    request = head("POST", "/import/", MULTIPART, f"Content-Length: {len(body)}", CSRF_COOKIE)
    with connect(game.server, request + body) as client:
        assert "That button does nothing" in answer_on(client).text


def test_a_body_in_chunks_is_cut_off_at_the_limit(game):
    chunk = b"f4240\r\n" + b" " * 1_000_000 + b"\r\n"
    with connect(game.server, json_head("/api/v1/campaigns/", None) + chunk * 3) as client:
        answer = answer_on(client)
    assert (answer.status, "2,621,440 bytes" in answer.text) == (413, True)


def test_a_request_that_offers_http_2_keeps_its_body(game):
    body, offer = b'{"name": "Salt"}', ("Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c")
    with connect(game.server, json_head("/api/v1/campaigns/", len(body), *offer) + body) as client:
        assert json.loads(answer_on(client).text)["name"] == "Salt"


def test_head_gives_the_length_and_leaves_the_connection_usable(game):
    last = head("GET", "/healthz", "Connection: close")
    with connect(game.server, head("HEAD", "/healthz") + last) as client, client.makefile() as file:
        text = file.read()
    assert (text.count("content-length: 3\n"), text.count("ok\n")) == (2, 1)


def test_headers_without_end_are_refused(game):
    with connect(game.server, b"GET / HTTP/1.1\r\nLong: " + b"a" * 65_536) as client:
        assert answer_on(client).status == 400


def test_a_flood_of_requests_ahead_of_their_answers_is_refused(game):
    with connect(game.server, head("GET", "/healthz") * 100) as client:
        assert answer_on(client).status == 400


def limited(server, option):
    """Starts it from a shell that has lowered the limit on open files."""
    server._command[:0] = ["sh", "-c", f'ulimit {option} 256 && exec "$@"', "sh"]
    return server


@pytest.mark.skipif(sys.platform != "linux", reason="It reads another process's limits.")
def test_a_low_limit_on_open_files_is_raised(server_on, tmp_path):
    with limited(server_on("sqlite", tmp_path / "data", options=ONE_WORKER), "-Sn") as server:
        game, [worker] = Game(server), children_of(server.process.pid)
        assert resource.prlimit(worker, resource.RLIMIT_NOFILE)[0] > 256
        with stalling.stalled_uploads(server, 400) as clients:
            assert tap(game) == 201
            assert not any(map(is_closed, clients))


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_at_a_limit_that_cannot_be_raised_the_idle_give_way_and_it_recovers(server_on, tmp_path):
    with limited(server_on("sqlite", tmp_path / "data", options=ONE_WORKER), "-n") as server:
        game, [worker] = Game(server), children_of(server.process.pid)
        with stalling.idle_connections(server, 400) as clients:
            wait_for_a_tap(game)
            assert is_closed(clients[0])
            assert not all(map(is_closed, clients))

        # Each takes a socket and a temporary file.
        with ExitStack() as uploads:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while len([*Path(f"/proc/{worker}/fd").iterdir()]) < 256:
                assert time.monotonic() < deadline
                with suppress(ConnectionError):
                    start = json_head(IMPORT, 10**8) + b" " * 50_000
                    uploads.enter_context(connect(server, start))
                time.sleep(0.005)
            with suppress(ConnectionError):
                tap(game)

        wait_for_a_tap(game)
        assert children_of(server.process.pid) == [worker]


def wait_for_a_tap(game):
    """Well before any deadline could have made room."""
    deadline = time.monotonic() + DEADLINE_SECONDS / 2
    while time.monotonic() < deadline:
        with suppress(ConnectionError):
            if tap(game) == 201:
                return
        time.sleep(0.1)
    pytest.fail(f"No tap was answered:\n{game.server.log}")
