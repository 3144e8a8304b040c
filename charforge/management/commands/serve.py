from argparse import ArgumentTypeError
from contextlib import ExitStack
from functools import partial
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from charforge.backups.upgrades import migrate
from charforge.core.links import DEFAULT_PORT, is_local_only, url_on
from charforge.core.locks import serving
from charforge.discord.sender import sending
from charforge.management.base import CharforgeCommand
from charforge.server.assets import collect_static_files
from charforge.server.housekeeping import back_up_first, housekeeping
from charforge.server.lan import lan_addresses
from charforge.server.ports import ip_of, listen
from charforge.server.supervisor import run_workers

_LOOPBACK = "127.0.0.1"
_EVERYWHERE = "0.0.0.0"


class Command(CharforgeCommand):
    help = "Brings the database up to date and runs the server."

    def add_arguments(self, parser: CommandParser) -> None:
        port, workers = partial(_one_to, 65535), partial(_one_to, 64)
        parser.add_argument("--port", type=port, default=DEFAULT_PORT, help="default: %(default)s")
        parser.add_argument("--workers", type=workers, default=2, help="default: %(default)s")
        parser.add_argument("--lan", action="store_true", help="let in this network's devices")
        parser.add_argument("--host", help="listen on this one address")

    def handle(self, *, port: int, workers: int, lan: bool, host: str | None, **_: Any) -> None:
        if settings.DEBUG:
            raise CommandError("These settings turn DEBUG on, and `serve` never runs with it.")
        host = host or (_EVERYWHERE if lan else _LOOPBACK)
        ip = ip_of(host)
        urls = [url_on(each, port) for each in _reachable_as(host, ip)]
        lan_url = "" if urls[0] == url_on("localhost", port) else urls[0]
        with listen(ip, port) as listener, serving(), ExitStack() as chores:
            migrate()
            collect_static_files()
            back_up_first()

            def when_ready() -> None:
                chores.enter_context(housekeeping())
                chores.enter_context(sending())
                self._announce(ip, urls)

            run_workers(listener, workers, lan_url, when_ready)

    def _announce(self, ip: str, urls: list[str]) -> None:
        first, *others = urls
        lines = [f"charforge is running at {first}"]
        if settings.PUBLIC_URL:
            lines.append(f"Links use {settings.PUBLIC_URL}")
        elif ip_address(ip).is_loopback:
            lines.append("Only this machine can open it. For players on your network, add --lan.")
        elif is_local_only(first):
            lines.append("This machine is on no network. Join one, then start charforge again.")
        elif others:
            lines.append(f"If players cannot reach that, open one of these: {', '.join(others)}")
        lines.append(f"Its data is in {settings.DATA_DIR}. Ctrl-C stops it.")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _reachable_as(host: str, ip: str) -> list[str]:
    if ip_address(ip).is_unspecified:
        return lan_addresses() or ["localhost"]
    return ["localhost" if ip == _LOOPBACK else host]


def _one_to(most: int, text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= most):
        raise ArgumentTypeError(f"must be a whole number from 1 to {most}")
    return int(text)
