"""Collecting the static files into the data folder, only when they have changed."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command

from charforge.core.locks import file_lock

# The bundle's parts, and what libraries ship beside the files that we use: it is slow to compress.
_NEVER_SERVED = [
    "redoc",
    "scripts",
    "rest_framework",
    "*.js.map",
    "*.LICENSE.txt",
    ".*",
    "*~",
]


def collect_static_files() -> None:
    # Several servers may start on one data folder at once.
    with file_lock(settings.DATA_DIR / "static.lock"):
        _collect_if_changed()


def _collect_if_changed() -> None:
    stamp, fingerprint = Path(settings.STATIC_ROOT) / "fingerprint", _fingerprint()
    if stamp.exists() and stamp.read_text() == fingerprint:
        return
    call_command(
        "collectstatic", interactive=False, clear=True, verbosity=0, ignore_patterns=_NEVER_SERVED
    )
    stamp.write_text(fingerprint)


def _fingerprint() -> str:
    """Of the contents, since an installer may give a changed file any date."""
    sources = sorted(
        (name, storage.path(name))
        for finder in get_finders()
        for name, storage in finder.list(_NEVER_SERVED)
    )
    digest = hashlib.sha256()
    for name, path in sources:
        digest.update(name.encode() + hashlib.sha256(Path(path).read_bytes()).digest())
    return digest.hexdigest()
