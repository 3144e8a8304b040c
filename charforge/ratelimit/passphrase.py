"""The passphrase that a host may ask for before a campaign is made."""

import hashlib
import hmac
import unicodedata

from django.conf import settings


def is_set() -> bool:
    return bool(settings.PASSPHRASE)


def matches(offered: str) -> bool:
    """Compares digests, so that the time taken does not tell even the length."""
    return hmac.compare_digest(_digest(offered), _digest(settings.PASSPHRASE))


def _digest(text: str) -> bytes:
    # Phones add a space after a word, and keyboards differ in how they spell an accent.
    spelt = unicodedata.normalize("NFC", text.strip())
    return hashlib.sha256(spelt.encode(errors="surrogatepass")).digest()
