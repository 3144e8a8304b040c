"""What a new campaign chooses from: kinds of game, and dice to swap into a preset."""

from typing import Any, NamedTuple

from rolls.i18n import _, gettext_noop


class Variation(NamedTuple):
    message: str
    rule: dict[str, Any]

    @property
    def label(self) -> str:
        return _(self.message)


class Group(NamedTuple):
    message: str
    slugs: list[str]

    @property
    def label(self) -> str:
        return _(self.message)


GROUP_LABELS = {
    "fantasy": gettext_noop("Fantasy, with no classes"),
    "future": gettext_noop("Starships and ruins"),
    "mystery": gettext_noop("Mystery and horror"),
    "dungeons": gettext_noop("Dungeons and treasure"),
    "rogues": gettext_noop("Thieves and pirates"),
}
GENERATIONS = {
    "3d6": Variation(gettext_noop("3d6 in order"), {"method": "in-order", "dice": "3d6"}),
    "4d6dl1": Variation(
        gettext_noop("4d6, drop the lowest"), {"method": "in-order", "dice": "4d6dl1"}
    ),
    "pool": Variation(
        gettext_noop("One 12d6 pool"), {"method": "pool", "count": 12, "sides": 6, "average": 10}
    ),
}
CHECKS = {
    "d20": Variation(
        gettext_noop("d20; hard is −4, extreme −8"),
        {
            "ties": "fail",
            "normal": {"dice": "d20"},
            "hard": {"dice": "d20", "against": "@score - 4"},
            "extreme": {"dice": "d20", "against": "@score - 8"},
        },
    ),
    "3d6": Variation(
        gettext_noop("3d6; hard is 4d6, extreme 5d6"),
        {
            "ties": "succeed",
            "normal": {"dice": "3d6"},
            "hard": {"dice": "4d6"},
            "extreme": {"dice": "5d6"},
        },
    ),
}
