"""A real nginx on loopback, with the configuration that docs/hosting.md gives."""

import json
import re
import shutil
import subprocess
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.browser import steps
from tests.faults.remote import send
from tests.live import PATIENCE_SECONDS, free_port, needs

pytestmark = pytest.mark.xdist_group("sqlite")

DOCS = Path(__file__).parents[2] / "docs" / "hosting.md"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
# Browsers and curl take any name under .localhost for loopback, without a look-up.
HOST = "dice.localhost"
AROUND = """
daemon off; master_process off; pid nginx.pid; error_log error.log; events {}
http {
    access_log access.log;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
    scgi_temp_path .;
    include site.conf;
}
"""


def configure(folder, server, plain_port, tls_port):
    """Only the name, the ports and the place of the certificate differ from the docs."""
    config = re.search(r"```nginx\n(.*?)```", DOCS.read_text(), re.DOTALL)[1]
    for documented, here in {
        "/etc/letsencrypt/live/dice.example.org": folder,
        "https://dice.example.org": f"https://{HOST}:{tls_port}",
        "dice.example.org": HOST,
        "listen 80": f"listen 127.0.0.1:{plain_port}",
        "listen 443": f"listen 127.0.0.1:{tls_port}",
        "127.0.0.1:8000": f"127.0.0.1:{server.port}",
        "/var/log/nginx": folder,
    }.items():
        assert documented in config
        config = config.replace(documented, str(here))
    (folder / "site.conf").write_text(config)
    (folder / "nginx.conf").write_text(AROUND)
    certify = f"openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN={HOST}"
    files = "-keyout privkey.pem -out fullchain.pem"
    subprocess.run(f"{certify} {files}".split(), cwd=folder, check=True, capture_output=True)


@pytest.fixture(scope="module")
def proxy(server_on, tmp_path_factory):
    needs(NGINX, "nginx is not installed.")
    folder, plain_port, tls_port = tmp_path_factory.mktemp("proxy"), free_port(), free_port()
    url = f"https://{HOST}:{tls_port}"
    trusting = {"CHARFORGE_URL": url, "CHARFORGE_PROXIES": "127.0.0.1"}
    with server_on("sqlite", folder / "data", options=("--workers", "2"), **trusting) as server:
        configure(folder, server, plain_port, tls_port)
        with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
            try:
                deadline = time.monotonic() + PATIENCE_SECONDS
                while not (folder / "nginx.pid").exists():
                    assert nginx.poll() is None
                    assert time.monotonic() < deadline
                    time.sleep(0.05)
                yield SimpleNamespace(url=url, port=plain_port, folder=folder, server=server)
            finally:
                nginx.terminate()


def curl(proxy, path, *options):
    command = ["curl", "--silent", "--noproxy", "*", "--cacert", proxy.folder / "fullchain.pem"]
    finished = subprocess.run(
        [*command, *options, proxy.url + path], capture_output=True, text=True, check=True
    )
    return finished.stdout


def test_a_table_plays_through_it_on_right_links_and_secure_cookies(proxy, browser):
    with (
        browser.new_context(base_url=proxy.url, ignore_https_errors=True) as gm,
        browser.new_context(ignore_https_errors=True) as player,
    ):
        invite = steps.start_campaign(gm.new_page())
        assert invite.startswith(f"{proxy.url}/join/")
        steps.join_and_play(page := player.new_page(), invite, "Mara", "Ilse")
        steps.until_following(gm.pages[0])
        steps.tap(page, "climbing")
        steps.expect(gm.pages[0].locator("#feed")).to_contain_text("Climbing")
        steps.expect(steps.tray(page)).to_contain_text("Climbing")
        cookies = {each["name"]: each["secure"] for each in player.cookies()}
    assert cookies == {"charforge": True, "charforge_csrf": True}
    logs = "".join(file.read_text() for file in proxy.folder.glob("*.log"))
    assert invite.split("/")[-2] not in logs


def test_it_does_what_the_two_silenced_checks_ask_for(proxy):
    redirect = send(proxy, "GET", "/odds/")
    assert (redirect.status, redirect.headers["Location"]) == (301, f"{proxy.url}/odds/")
    assert "strict-transport-security: max-age=" in curl(proxy, "/", "--head").lower()


def test_visitors_are_told_apart_by_their_own_address_and_cannot_claim_another(proxy):
    def create(source, *options):
        once = ("--header", "Idempotency-Key: a", "--json", '{"name": "Salt"}')
        answer = curl(proxy, "/api/v1/campaigns/", "--ipv4", "--interface", source, *once, *options)
        return json.loads(answer)["id"]

    first = create("127.0.0.2")
    assert create("127.0.0.2") == first
    assert create("127.0.0.3", "--header", "X-Forwarded-For: 127.0.0.2") != first


def test_the_refusal_of_an_oversized_body_comes_through_it(proxy):
    file = proxy.folder / "large.json"
    file.write_bytes(b" " * 20_000_000)
    assert "The body is too large" in curl(proxy, "/api/v1/campaigns/", "--json", f"@{file}")
