"""Bringing the database up to this release."""

import logging

from django.utils import timezone

from charforge.backups.creation import back_up, in_backups_folder, live_database
from charforge.backups.schema import MigrationState
from charforge.core.locks import is_sqlite, upgrading

logger = logging.getLogger(__name__)


def migrate() -> None:
    """Of several servers that start at once, one migrates and the others find it done."""
    with upgrading():
        schema = MigrationState(live_database())
        schema.refuse_if_newer()
        if not schema.is_behind():
            return
        if schema.applied and is_sqlite():
            # Named for its schema, so that an upgrade that fails half-way and is tried again
            # neither replaces the first backup nor fills the disk with more.
            name = f"before-upgrade-{timezone.now():%Y-%m-%d}-schema-{len(schema.applied)}"
            back_up(file := in_backups_folder(name))
            logger.info("Upgrading the database. A backup of it as it was is in %s", file)
        schema.migrate()
