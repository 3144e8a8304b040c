import pytest

from tests.accessibility.walking import set_the_scene
from tests.browser.conftest import PHONE
from tests.browser.steps import EVERY_CLICK_IS_MEANT


@pytest.fixture(scope="session")
def scene(server):
    return set_the_scene(server)


@pytest.fixture(scope="session")
def page(browser):
    context = browser.new_context(viewport=PHONE, reduced_motion="reduce")
    context.add_init_script(EVERY_CLICK_IS_MEANT)
    yield context.new_page()
    context.close()
