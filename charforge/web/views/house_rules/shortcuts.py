"""The fields of the editor's first sections that stand for a place in the outline."""

from charforge.web.views.house_rules.outline import Node
from rolls.i18n import gettext_noop
from rolls.ruleset import SWITCHES

_BY_PATH = (
    "name", "summary", "generation.skills", "generation.skill_points", "generation.skill_cap",
    "checks.ties", "attacks.dice", "attacks.ties", "spells.failures_per_day",
    "experience.xp_per_advance", "training.price", "training.least_price",
    *(f"{switch}.enabled" for switch in SWITCHES),
)  # fmt: skip
# The track, the field of it, and the label.
OF_TRACKS = {
    "currency": ("gold", "name", gettext_noop("Currency")),
    "generation.hit_points": ("hp", "start", gettext_noop("Hit points")),
    "generation.least_hit_points": ("hp", "least_start", gettext_noop("At least")),
    "generation.gold": ("gold", "start", gettext_noop("Starting money")),
    "attacks.starting_armor_class": ("armor_class", "start", gettext_noop("Starting armour")),
}


def shortcuts(outline: Node) -> dict[str, str]:
    """The path that each field stands for, by the field's name."""
    difficulties = [
        f"checks.difficulties.{n}.{field}"
        for n in range(len(outline["checks"]["difficulties"]))
        for field in ("dice", "against")
    ]
    positions = {track.get("key"): n for n, track in enumerate(outline["tracks"])}
    return {path: path for path in (*_BY_PATH, *difficulties)} | {
        name: f"tracks.{positions[key]}.{field}"
        for name, (key, field, _label) in OF_TRACKS.items()
        if key in positions
    }
