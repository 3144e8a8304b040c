"""Checking what the host has configured. A mistake ends the start with one line."""

import re
import secrets
import tempfile
from pathlib import Path

_ADDRESS = re.compile(r"(?P<scheme>https?)://(?P<host>[a-z0-9.-]+|\[[0-9a-f:]+\])(:(?P<port>\d+))?")
_USUAL_PORTS = {"http": 80, "https": 443}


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
        file.write_text(secrets.token_urlsafe(50))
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
