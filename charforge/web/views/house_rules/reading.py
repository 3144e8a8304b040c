"""The rules page, which players read. All of it is written from the ruleset."""

import re
from functools import partial
from itertools import zip_longest
from typing import Any

from charforge.campaigns.queries.rules import rules_of
from charforge.web.jinja import number
from charforge.web.views.seated import CampaignPage
from rolls.fields import SCORE_RANGE
from rolls.i18n import _, gettext_noop
from rolls.ruleset import Ruleset
from rolls.ruleset.preview import odds_by_score, ways_on

_TERMS = {
    "@score": gettext_noop("the score"),
    "@ability": gettext_noop("its ability"),
    "@ability.mod": gettext_noop("its ability’s modifier"),
    "@base": gettext_noop("its base"),
}


def in_words(rules: Ruleset, formula: str, of_abilities: bool = False) -> str:
    """`3d6 + @con.mod` reads as `3d6 + Constitution's modifier`."""

    def spelt_out(found: re.Match[str]) -> str:
        if not of_abilities:
            return _(_TERMS[found[0]])
        name = rules.field_name(found[1])
        return _("{name}’s modifier", name=name) if found[2] else name

    # A line must not break just before a number, as in “the score − 4”.
    unbroken = re.sub(r" (\S) (?=\d)", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", formula)
    words = re.sub(r"@(\w+)(\.mod)?", spelt_out, unbroken)
    return _("{formula} (rounded down)", formula=words) if "/" in formula else words


def modifier_bands(rules: Ruleset) -> list[tuple[str, int]]:
    starts = [step.from_score for step in rules.modifiers]
    lows, highs = [None, *starts[1:]], [start - 1 for start in starts[1:]]
    return [
        (_band(low, high), step.modifier)
        for (low, high), step in zip(zip_longest(lows, highs), rules.modifiers, strict=False)
    ]


def _band(low: int | None, high: int | None) -> str:
    if low is None:
        return _("Any") if high is None else f"≤ {number(high)}"
    if high is None:
        return f"≥ {number(low)}"
    return number(low) if low == high else f"{number(low)}–{number(high)}"


class RulesPage(CampaignPage):
    template = "rules/read.html"

    def context(self) -> dict[str, Any]:
        rules = rules_of(self.campaign)
        return super().context() | {
            "in_words": partial(in_words, rules),
            "bands": modifier_bands(rules),
            "odds": odds_by_score(rules),
            "has_shared_roll": any(not getattr(rules, way).improvement for way in ways_on(rules)),
            "highest_score": SCORE_RANGE.highest,
            "saved_draft": self.request.GET.get("saved"),
        }
