"""A coat of arms for each character, the same every time for the same id."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256

from markupsafe import Markup

# Heraldry's own rule keeps them legible: a metal charge on a coloured field.
_COLOURS = ("#9c2b21", "#27497c", "#2f6143", "#5d3a72", "#2b2622", "#1f6670", "#96501a")
_METALS = ("#eec35c", "#f6efdf")
_DIVISIONS = (
    "M20 0h20v46H20z",
    "M0 22h40v24H0z",
    "M0 0l40 44V0z",
    "M20 0h20v21H0v25h20z",
    "M0 46V34l20-20 20 20v12z",
    "M0 0l40 42V0L0 42z",
    "M13 0h14v46H13z",
    "M0 0h40L20 46z",
)
_CHARGES = (
    "M20 9l3.2 8.2 8.8.5-6.8 5.6 2.2 8.5-7.4-4.8-7.4 4.8 2.2-8.5L8 17.7l8.8-.5z",
    "M23 10a11 11 0 1 0 8 15 8.5 8.5 0 0 1-8-15z",
    "M12 10h4v3h2v-3h4v3h2v-3h4v7l-2 2v13h-4v-5a2 2 0 0 0-4 0v5h-4V19l-2-2z",
    "M20 6l2.5 4v15H27v3h-5.5v5l1 3h-5l1-3v-5H13v-3h4.5V10z",
    "M20 8l7 9h-3l6 8h-8v8h-4v-8h-8l6-8h-3z",
    "M9 14l6 6 5-9 5 9 6-6-2 15H11z",
    "M20 8c1 7 8 9 8 17a8 8 0 0 1-16 0c0-3 1-5 3-7 0 2 1 3 2 4 0-5 0-9 3-14z",
    "M23 7L11 23h7l-2 12 13-17h-7z",
    "M20 8l10 13-10 13-10-13zm0 8l-4 5 4 5 4-5z",
    "M20 7a6 6 0 0 1 1.5 11.8V27H26v3h-4.5v1.5H25v3h-6.5V18.8A6 6 0 0 1 20 7z",
    "M12 10h16c0 7-2 11-6.5 12v7l4.5 3H14l4.5-3v-7C14 21 12 17 12 10z",
    "M8 21q12-15 24 0-12 15-24 0zm12-4a4 4 0 0 0 0 8 4 4 0 0 0 0-8z",
)


@lru_cache(maxsize=2048)
def emblem(character_id: str) -> Markup:
    picks = iter(sha256(character_id.encode()).digest())

    def pick(choices: Sequence[str]) -> str:
        return choices[next(picks) % len(choices)]

    field = pick(_COLOURS)
    other = pick([colour for colour in _COLOURS if colour != field])
    return Markup(
        '<svg class="emblem" viewBox="0 0 40 46" aria-hidden="true">'
        f'<g clip-path="url(#shield-clip)"><path fill="{field}" d="M0 0h40v46H0z"/>'
        f'<path fill="{other}" d="{pick(_DIVISIONS)}"/>'
        f'<path fill="{pick(_METALS)}" fill-rule="evenodd" d="{pick(_CHARGES)}"/>'
        '</g><use href="#shield"/></svg>'
    )
