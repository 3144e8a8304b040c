"""The real settings, on a scratch data folder and with static files left uncollected."""

import atexit
import os
import shutil
import tempfile

os.environ["CHARFORGE_DATA_DIR"] = tempfile.mkdtemp(prefix="charforge-tests-")
atexit.register(shutil.rmtree, os.environ["CHARFORGE_DATA_DIR"], ignore_errors=True)
for name in ("CHARFORGE_URL", "CHARFORGE_PROXIES", "DATABASE_URL"):
    os.environ.pop(name, None)
os.environ.update(CHARFORGE_PASSPHRASE="", CHARFORGE_RATE_LIMITS="off")
# Set by `make test-postgres`. Never DATABASE_URL itself, which may name a real game's database.
if "CHARFORGE_TEST_POSTGRES" in os.environ:
    os.environ["DATABASE_URL"] = os.environ["CHARFORGE_TEST_POSTGRES"]

from charforge.settings import *  # noqa: E402, F403

STATIC_ROOT.mkdir()  # noqa: F405
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
if "CHARFORGE_TEST_POSTGRES" not in os.environ:
    # A file, as in use, since its locks and backups lie beside it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}  # noqa: F405
