"""Two steps of an upgrade, each run as a process of its own on the data folder's database."""

import os
import signal
import sys
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "charforge.settings"
django.setup()

from charforge.backups import files, upgrades  # noqa: E402
from charforge.backups.creation import live_database  # noqa: E402
from charforge.backups.schema import MigrationState  # noqa: E402
from charforge.backups.tables import copy_tables  # noqa: E402


def install(file):
    """Makes the database what that SQLite file is, old schema and all."""
    with files.opened(Path(file)) as old:
        schema = MigrationState(old)
        MigrationState(live_database()).migrate(to_match=schema)
        copy_tables(schema.models(), old, live_database())


def die_before_recording(migration):
    """The worst moment: all of its work is done, and nothing says so yet."""

    def watch(execute, sql, params, many, context):
        if sql.startswith('INSERT INTO "django_migrations"') and migration in params:
            os.kill(os.getpid(), signal.SIGKILL)
        return execute(sql, params, many, context)

    with live_database().execute_wrapper(watch):
        upgrades.migrate()


if __name__ == "__main__":
    {"install": install, "die": die_before_recording}[sys.argv[1]](sys.argv[2])
