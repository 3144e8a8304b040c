"""Discord's text: keeping what people typed inert, and messages within the limit."""

import re
from collections.abc import Iterable

MOST_IN_A_MESSAGE = 2000

_MARKUP = re.compile(r"[\\*_~`|\[\]<>#]")
# Mentions, emoji codes, links and invites are not Markdown, so a backslash may not stop them.
_JOINTS = re.compile(r"[@:.](?=\S)")
_ZERO_WIDTH_SPACE = "\u200b"


def plain(text: str) -> str:
    """At most twice as long. It must not start a line, where `-` or `1.` would make a list."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _JOINTS.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", escaped)


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def batched(lines: Iterable[str]) -> list[str]:
    """As few messages as keep each line whole."""
    messages: list[str] = []
    for line in lines:
        if messages and _length(longer := f"{messages[-1]}\n{line}") <= MOST_IN_A_MESSAGE:
            messages[-1] = longer
        else:
            messages.append(line)
    return messages


def halves(message: str) -> list[str]:
    """With each line whole. A single line has none."""
    lines = message.split("\n")
    middle = len(lines) // 2
    return ["\n".join(lines[:middle]), "\n".join(lines[middle:])] if middle else []


def _length(text: str) -> int:
    # Discord does not say what it counts as a character, and this is the larger count.
    return len(text.encode("utf-16-le")) // 2
