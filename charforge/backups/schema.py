"""Which release a database is from, as its migrations tell."""

from django.core.management import CommandError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

NEWER_DATABASE = (
    "The database is from a newer release of charforge. Install that release, "
    "or restore a backup from before the upgrade."
)


class MigrationState:
    """As it stood when this was made."""

    def __init__(self, database: BaseDatabaseWrapper) -> None:
        self._executor = MigrationExecutor(database)
        self._loader = self._executor.loader
        self.applied = sorted(self._loader.applied_migrations)

    def is_behind(self) -> bool:
        return bool(self._executor.migration_plan(self._loader.graph.leaf_nodes()))

    def refuse_if_newer(self, refusal: str = NEWER_DATABASE) -> None:
        replaced = {old for new in self._loader.replacements.values() for old in new.replaces}
        if set(self.applied) - set(self._loader.disk_migrations) - replaced:
            raise CommandError(refusal)

    def migrate(self, *, to_match: "MigrationState | None" = None) -> None:
        """This may be a backup file, so a data migration must use its schema editor's alias."""
        self._executor.migrate(to_match._nodes() if to_match else self._loader.graph.leaf_nodes())

    def models(self) -> list[type[Model]]:
        """One for each table, as the migrations applied so far describe it."""
        state = self._loader.graph.make_state(self._nodes())
        return list(state.apps.get_models(include_auto_created=True))

    def _nodes(self) -> list[tuple[str, str]]:
        graph = self._loader.graph
        known = {key for key in self.applied if key in graph.nodes}
        # The last of each app alone: as a target, an earlier one would mean going back to it.
        return sorted(
            key
            for key in known
            if not any(
                child.key in known and child[0] == key[0] for child in graph.node_map[key].children
            )
        )
