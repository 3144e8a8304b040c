"""The chance of each result of a roll: by difficulty, by advantage and by score."""

from functools import lru_cache
from math import floor
from typing import Any, Literal

from pydantic import ValidationError
from typing_extensions import TypedDict

from rolls.errors import BadInput
from rolls.fields import SCORE_RANGE, Range, Sheet
from rolls.i18n import _
from rolls.lab.bins import round_step
from rolls.lab.questions import expression_in, odds_of
from rolls.mechanics.attempts import prospect_for, roll_kind, values_for
from rolls.mechanics.chances import Prospect, band_chances
from rolls.messages import complaint_about
from rolls.notation import parse
from rolls.odds import distribution
from rolls.ruleset import NORMAL, Checks, Judging, Pool, Ruleset, Ties

MOST_SCORES = 20
# A clause is tried on every total, for each row of the answer.
MOST_TOTALS_WITH_BANDS = 100

Direction = Literal["low", "high"]
AdvantageBy = Literal["rolls", "tens"]


class BandName(TypedDict):
    key: str
    name: str
    success: bool


class BandChances(TypedDict):
    """`dice` and `add` are put against `needed`. `bands` runs in step with the roll's bands."""

    difficulty: str
    score: int
    advantage: int
    dice: str
    add: int
    needed: int
    success: float
    bands: list[float]


class RollOdds(TypedDict):
    """One kind of roll. For an attack, the score is the armour class and the modifier its bonus.

    `asked` is at the normal difficulty, with as much of the advantage as the rules allow. Each
    list varies one thing about it.
    """

    name: str
    is_attack: bool
    roll: Direction
    ties: Ties
    advantage_by: AdvantageBy | None
    bands: list[BandName]
    asked: BandChances
    by_difficulty: list[BandChances]
    by_advantage: list[BandChances]
    by_score: list[BandChances]


def odds_by_band(
    rules: Ruleset, score: int | None, modifier: int, advantage: int
) -> list[RollOdds]:
    """For each kind of roll that the rules make, by an average character of the first level."""
    kinds: list[tuple[str, Judging]] = [(_("Checks"), rules.checks)]
    kinds += [(each.name, each) for each in rules.other_checks]
    if any(roll_kind(rules, key) == "attack" for key in rules.targets):
        kinds.append((_("Attacks"), rules.attacks))
    return [_roll_odds(rules, *kind, score, modifier, advantage) for kind in kinds]


def _roll_odds(
    rules: Ruleset, name: str, judging: Judging, score: int | None, modifier: int, advantage: int
) -> RollOdds:
    checks = judging if isinstance(judging, Checks) else None
    odds = distribution(parse(checks.normal.dice if checks else rules.attacks.dice))
    most = judging.advantage.most if judging.advantage else 0
    usual = SCORE_RANGE.clamp(floor(odds.mean)) if score is None else score
    allowed = Range(-most, most).clamp(advantage)
    average = _average_abilities(rules)

    def row(difficulty: str = NORMAL, at: int = usual, steps: int = allowed) -> BandChances:
        if checks:
            own = values_for(rules, at, 0, at)
            made = prospect_for(rules, average, checks, difficulty, own, modifier, steps)
        else:
            made = Prospect(judging.judge, rules.attacks.dice, at, 0, modifier, steps)
        success, bands = _chances(made)
        return BandChances(
            difficulty=checks.by_key[difficulty].title if checks else "",
            score=at,
            advantage=steps,
            dice=made.dice,
            add=made.add,
            needed=made.needed,
            success=success,
            bands=list(bands),
        )

    return RollOdds(
        name=name,
        is_attack=not checks,
        roll="high" if judging.is_high else "low",
        ties=judging.ties,
        advantage_by=judging.advantage.method if judging.advantage else None,
        bands=_names(judging),
        asked=row(),
        by_difficulty=[row(key) for key in checks.by_key] if checks else [],
        by_advantage=[row(steps=each) for each in range(-most, most + 1)] if most else [],
        by_score=[row(at=each) for each in _scores(odds.lowest, odds.highest)],
    )


def _average_abilities(rules: Ruleset) -> Sheet:
    """For a check that adds something of the sheet's, such as another ability's modifier."""
    method = rules.generation.abilities
    if not isinstance(method, Pool):
        dice = rules.ability_dice
        return Sheet({key: floor(distribution(parse(dice[key])).mean) for key in dice})
    shares = (method.count * len(faces) // method.sides for faces in method.faces)
    return Sheet({x.key: method.base + n for x, n in zip(rules.abilities, shares, strict=True)})


@lru_cache(maxsize=512)
def _chances(prospect: Prospect) -> tuple[float, tuple[float, ...]]:
    exact = band_chances(prospect)
    return float(sum(exact[: prospect.plain_success + 1])), tuple(map(float, exact))


def _names(judging: Judging) -> list[BandName]:
    return [BandName(key=x.key, name=x.name, success=x.success) for x in judging.bands] or [
        BandName(key="success", name=_("Success"), success=True),
        BandName(key="failure", name=_("Failure"), success=False),
    ]


def _scores(lowest: int, highest: int) -> range:
    low, high = SCORE_RANGE.clamp(lowest), SCORE_RANGE.clamp(highest)
    step = round_step(high - low, MOST_SCORES)
    return range(low + -low % step, high + 1, step)


def typed_rules(
    dice: str, roll: Direction, ties: Ties, by: AdvantageBy, most: int, critical: str, fumble: str
) -> Ruleset:
    """The least ruleset with such a check, so that what a ruleset cannot say is refused here."""
    expression = expression_in(dice, "dice")
    totals = odds_of(dice=[expression])[expression].totals
    if (critical or fumble) and len(totals) > MOST_TOTALS_WITH_BANDS:
        reason = _(
            "Criticals and fumbles need dice with at most {most} totals.",
            most=MOST_TOTALS_WITH_BANDS,
        )
        raise BadInput(reason, "dice")
    bands: list[dict[str, Any]] = [
        {"key": "critical", "name": _("Critical"), "success": True, "when": critical},
        {"key": "success", "name": _("Success"), "success": True},
        {"key": "failure", "name": _("Failure"), "success": False},
        {"key": "fumble", "name": _("Fumble"), "success": False, "when": fumble},
    ]
    bands = [each for each in bands if each.get("when") != ""] if critical or fumble else []
    checks = {
        "roll": roll,
        "ties": ties,
        "difficulties": [{"key": NORMAL, "dice": expression.text}],
        "advantage": {"method": by, "most": most},
        "bands": bands,
    }
    try:
        return Ruleset.model_validate(_BARE | {"checks": checks})
    except ValidationError as invalid:
        error = invalid.errors()[0]
        path = ".".join(map(str, error["loc"])) or error["ctx"]["error"].path
        places = {f"checks.bands.{index}": each["key"] for index, each in enumerate(bands)}
        places["checks.advantage"] = "advantage_by"
        param = next((name for place, name in places.items() if path.startswith(place)), "dice")
        cause = error.get("ctx", {}).get("error")
        raise BadInput(str(cause or complaint_about(_("This"), error)), param) from None


_BARE = {
    "format": 2,
    "name": "-",
    "abilities": [{"key": key, "name": key} for key in ("one", "two")],
    "generation": {"abilities": {"method": "in-order", "dice": "3d6"}},
    "experience": {"enabled": False},
    "training": {"enabled": False},
}
