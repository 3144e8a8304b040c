"""How log entries read in a channel."""

import textwrap
from collections.abc import Sequence

from charforge.characters.kinds import ATTEMPTS, IMPROVEMENTS, Kind
from charforge.characters.models import Entry
from charforge.discord.markup import bold, plain
from rolls.outcome import Roll

# Escaping can double it, and a name and the dice must still fit in the same message.
_MOST_IN_A_LINE = 750
_MOST_DICE_SHOWN = 12
_SIGNS = {True: "✅", False: "❌", None: "🎲"}


def entry_lines(entry: Entry) -> list[str]:
    """One line, unless the entry is very long."""
    first, *rest = textwrap.wrap(_story(entry), _MOST_IN_A_LINE)
    line = f"{bold(entry.character_name or entry.actor)} · {plain(first)}"
    if entry.kind in (*ATTEMPTS, Kind.ROLL):
        line = f"{_SIGNS[entry.rolls[0]['success']]} {line}{_faces(entry.rolls[0])}"
    elif entry.kind in IMPROVEMENTS and 0 < len(entry.rolls) <= _MOST_DICE_SHOWN:
        line += f" · rolled {', '.join(str(roll['total']) for roll in entry.rolls)}"
    if entry.source == "table":
        line += " · *real dice*"
    return [line, *(f"… {plain(more)}" for more in rest)]


def recap_lines(end: Entry, rewards: Sequence[Entry]) -> list[str]:
    earned = [f"> {line}" for reward in rewards for line in entry_lines(reward)]
    return [f"📜 {bold(end.summary)}", *(earned or ["> Nobody earned anything from this one."])]


def greeting(campaign_name: str) -> str:
    return f"🎲 {bold(campaign_name)} is connected to this channel. This is a test from charforge."


def _story(entry: Entry) -> str:
    opening = f"A new character from {entry.actor}. " if entry.kind == Kind.CREATION else ""
    reason = f" “{entry.reason}”" if entry.reason else ""
    return f"{opening}{entry.summary}.{reason} {entry.note}"


def _faces(roll: Roll) -> str:
    # The summary already gives a lone die.
    if not 1 < len(roll["dice"]) <= _MOST_DICE_SHOWN:
        return ""
    faces = [
        f"~~{face}~~" if position in roll["dropped"] else str(face)
        for position, face in enumerate(roll["dice"])
    ]
    return f" · dice {', '.join(faces)}"
