"""Two tabs, double taps, Back and lost signal, in a real browser."""

from tests.browser.conftest import phone, seated

__all__ = ["phone", "seated"]
