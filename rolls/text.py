"""Tidying what people type, so that it can be stored and shown anywhere."""

import re
import unicodedata

# Control characters, lone surrogates, and the marks that reverse the text around them.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e]")


def printable(text: str) -> str:
    if found := _UNPRINTABLE.search(text):
        raise ValueError(f"holds a character that cannot be shown (U+{ord(found[0]):04X})")
    return text


def one_line(value: object) -> object:
    if not isinstance(value, str):
        return value
    line = printable(unicodedata.normalize("NFC", " ".join(value.split())))
    is_invisible = all(unicodedata.category(each) in ("Cf", "Zs") for each in line)
    return "" if is_invisible else line
