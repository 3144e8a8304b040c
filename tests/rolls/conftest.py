import pytest

from rolls.presets import preset


@pytest.fixture
def rules():
    return preset("all-the-way")


@pytest.fixture
def pool_six():
    return preset("pool-six")
