"""Turning a file's bytes into text."""

from rolls.errors import BadInput
from rolls.i18n import _

# What editors and spreadsheets save, the surest first. A short file is too little to guess by.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# A few names with accents and curly quotes look like noise, and are still good text.
_ANY_MESS = 100.0


def decode(data: bytes) -> str:
    # Only now, since most workers never see a file of text.
    from charset_normalizer import from_bytes

    matches = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=_ANY_MESS, preemptive_behaviour=False
    )
    match = min(matches, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if match is None or "\0" in str(match):
        raise BadInput(_("The file is not text that can be read. Save it as UTF-8 text."), "file")
    return str(match)
