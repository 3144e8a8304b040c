"""Keeps the credentials that ride in links out of the server's log."""

import logging
import re

_CREDENTIAL_IN_PATH = re.compile(r"(/(?:join|invites|key|shared)/)[\w-]+")


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _CREDENTIAL_IN_PATH.sub(r"\1[hidden]", super().format(record))
