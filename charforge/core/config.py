"""Checking what the host has configured. A mistake ends the start with one line."""

import re
import secrets
import tempfile
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any

import environ

# Twice the size at which SQLite starts the file over, so that ordinary play never resizes it.
MOST_WAL_BYTES = 8 << 20

_LOCK_WAIT_SECONDS = 5
_ADDRESS = re.compile(r"(?P<scheme>https?)://(?P<host>[a-z0-9.-]+|\[[0-9a-f:]+\])(:(?P<port>\d+))?")
_USUAL_PORTS = {"http": 80, "https": 443}
_SQLITE_OPTIONS = {
    # Taking the write lock at BEGIN makes writers queue, where a later upgrade would fail.
    "transaction_mode": "IMMEDIATE",
    "timeout": _LOCK_WAIT_SECONDS,
    "init_command": (
        f"PRAGMA journal_mode=WAL; PRAGMA journal_size_limit={MOST_WAL_BYTES};"
        # Without the last, each write would make a temporary file for its savepoint.
        "PRAGMA synchronous=FULL; PRAGMA temp_store=MEMORY"
    ),
}
_POSTGRESQL_OPTIONS = {
    "application_name": "charforge",
    "connect_timeout": 5,
    # The listener only waits, so it would take hours to find that a router or failover had cut it.
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "keepalives_count": 3,
}
# A machine that vanishes in mid-write must not keep its campaign locked for hours.
_POSTGRESQL_TIMEOUTS = (
    f"-c lock_timeout={_LOCK_WAIT_SECONDS}s -c idle_in_transaction_session_timeout=60s"
)


def open_data_folder(folder: Path) -> str:
    """Make the folder and its secret key if they are new, and return that key."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        return _secret_key(folder / "secret-key")
    except OSError as error:
        raise SystemExit(
            f"The data folder {folder} cannot be used: {error.strerror}. "
            "Set CHARFORGE_DATA_DIR to a folder that you can write to."
        ) from None


def _secret_key(file: Path) -> str:
    # A start that was cut short can leave it empty.
    if not file.exists() or not file.stat().st_size:
        file.touch(mode=0o600)
        file.write_text(key := secrets.token_urlsafe(50))
        return key
    return file.read_text()


def public_address(text: str) -> tuple[str, str]:
    """The URL, spelt as browsers spell it in an Origin header, and its host. Empty if unset."""
    if not text.strip():
        return "", ""
    found = _ADDRESS.fullmatch(text.strip().rstrip("/").lower())
    port = int(found["port"] or _USUAL_PORTS[found["scheme"]]) if found else 0
    if not found or not 1 <= port <= 65535:
        raise SystemExit(
            f"CHARFORGE_URL is “{text}”. It must be an address with no path, "
            "such as https://dice.example.org."
        )
    scheme, host = found["scheme"], found["host"]
    return f"{scheme}://{host}" + ("" if port == _USUAL_PORTS[scheme] else f":{port}"), host


def trusted_proxies(text: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each, strict=False) for each in text.replace(",", " ").split()]
    except ValueError:
        raise SystemExit(
            f"CHARFORGE_PROXIES is “{text}”. It must list IP addresses or networks, "
            "such as 127.0.0.1,10.0.0.0/8."
        ) from None


def database(url: str, data_dir: Path) -> dict[str, Any]:
    """Django's settings for DATABASE_URL, or for SQLite in the data folder if that is empty."""
    in_data_folder: dict[str, Any] = {"NAME": data_dir / "charforge.sqlite3"}
    config = _read_database_url(url) if url else in_data_folder
    if not url or url.startswith("sqlite:"):
        config |= {"ENGINE": "charforge.core.db.sqlite", "OPTIONS": dict(_SQLITE_OPTIONS)}
    else:
        given = config.get("OPTIONS", {})
        # Of two values for one setting, the later holds.
        switches = f"{_POSTGRESQL_TIMEOUTS} {given.get('options', '')}".strip()
        config["OPTIONS"] = _POSTGRESQL_OPTIONS | given | {"options": switches}
        # So that the first request after a restart of PostgreSQL connects afresh, and works.
        config["CONN_HEALTH_CHECKS"] = True
    return {"CONN_MAX_AGE": None, **config}


def _read_database_url(url: str) -> dict[str, Any]:
    known = url.startswith(("postgres://", "postgresql://", "sqlite://"))
    try:
        config: dict[str, Any] = environ.Env.db_url_config(url) if known else {}
    except ValueError:
        config = {}
    if config.get("NAME", "") in ("", ":memory:"):
        # Not quoted, since it may hold a password.
        raise SystemExit(
            "DATABASE_URL cannot be read. It must look like postgres://USER:PASSWORD@HOST/NAME "
            "or sqlite:////path/to/file, with any signs in the password percent-encoded."
        )
    return config
