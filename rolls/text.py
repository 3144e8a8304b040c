"""Tidying what people type, so that it can be stored and shown anywhere."""

import re
import unicodedata

# Control characters, lone surrogates, and the marks that reverse the text around them.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e]")
# One kind of mark throughout, so that 1,000.000 is no million.
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}([,.'’_\s])[0-9]{3}(?:\1[0-9]{3})*")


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


def plain_number(typed: str) -> str:
    """Without a typographic minus, or the marks that any country puts between thousands."""
    text = typed.strip().replace("−", "-")
    grouped = _THOUSANDS.fullmatch(text)
    return text.replace(grouped[1], "") if grouped else text
