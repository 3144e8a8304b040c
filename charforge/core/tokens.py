"""Random identifiers and secrets."""

import base64
import hashlib
import hmac
import secrets

# What `new_secret` and `derived_secret` give.
SECRET_PATTERN = "[a-z2-7]{32}"


def _spelled(random_bytes: bytes) -> str:
    # Letters and digits alone: chat apps read `_` as markup and drop a trailing `-`.
    return base64.b32encode(random_bytes).decode().lower()


def new_id() -> str:
    return _spelled(secrets.token_bytes(10))


def new_secret() -> str:
    return _spelled(secrets.token_bytes(20))


def derived_secret(secret: str, salt: str) -> str:
    return _spelled(hmac.digest(secret.encode(), salt.encode(), "sha256")[:20])


def derived_id(secret: str, *names: str) -> str:
    return derived_secret(secret, " ".join(names))[:16]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
