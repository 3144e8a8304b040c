import io

import pytest
from django.core.management import call_command


@pytest.fixture
def command(db):
    """Run a command in this process, and return what it printed."""

    def run(*args):
        printed = io.StringIO()
        call_command(*args, stdout=printed)
        return printed.getvalue()

    return run
