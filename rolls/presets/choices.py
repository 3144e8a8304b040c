"""The ways to roll abilities and make checks that a new campaign can swap into a preset."""

from typing import Any, NamedTuple

from rolls.i18n import _, gettext_noop


class Variation(NamedTuple):
    message: str
    rule: dict[str, Any]

    @property
    def label(self) -> str:
        return _(self.message)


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
