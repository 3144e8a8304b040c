import pytest

from tests.safety.asking import Asker
from tests.safety.world import a_world


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    """Built once for a file. Its tests are marked `django_db`, so each is rolled back."""
    with django_db_blocker.unblock(), a_world() as built:
        yield built


@pytest.fixture(scope="module")
def asker(world):
    return Asker(world)
