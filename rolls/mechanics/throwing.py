"""Throwing a check's dice, with advantage, and putting the result into words."""

from typing import NamedTuple

from rolls.dice import Dice
from rolls.i18n import _
from rolls.mechanics.chances import Prospect, is_double, with_tens
from rolls.outcome import Roll, throw
from rolls.phrases import LogMessage, Phrase
from rolls.ruleset import Checks, Judging
from rolls.ruleset.check_parts import Judge
from rolls.ruleset.formulas import with_bonus

# By whether the roll is high, and what a tie does.
_NEEDS = {
    (False, "fail"): Phrase("needs.under", "under {against}"),
    (False, "succeed"): Phrase("needs.at_most", "{against} or less"),
    (True, "fail"): Phrase("needs.over", "over {against}"),
    (True, "succeed"): Phrase("needs.at_least", "{against} or more"),
}
_VERDICTS = {
    True: Phrase("check.succeeded", "{name} succeeded: rolled {total:d}, needing {needs}"),
    False: Phrase("check.failed", "{name} failed: rolled {total:d}, needing {needs}"),
}
_BANDED = Phrase("check.banded", "{name}: {band}. Rolled {total:d}, needing {needs}")
_MARGIN = Phrase("check.margin", "{result}, by {margin:d}")


class Result(NamedTuple):
    """`band` is a position among the judge's bands."""

    roll: Roll
    band: int


def needs(against: int | str, judge: Judge) -> LogMessage:
    return _NEEDS[judge.is_high, judge.ties](against=against)


def make(
    prospect: Prospect, judging: Judging, dice: Dice, name: str, key: str, shows_bonus: bool = False
) -> Result:
    """Real dice come in order: each whole roll, or the d100 and then each extra tens die."""
    formula = with_bonus(prospect.dice) if prospect.add or shows_bonus else prospect.dice
    first = throw(formula, dice, name, key, {"bonus": prospect.add})
    if prospect.judge.by_tens and prospect.advantage:
        made = _with_extra_tens(prospect, first, dice)
    else:
        more = range(abs(prospect.advantage))
        others = [throw(formula, dice, name, key, {"bonus": prospect.add}) for _extra in more]
        made = _best_of(prospect, [first, *others])
    band = band_of(prospect, made)
    made["against"], made["chance"] = prospect.needed, prospect.chance
    made["success"] = prospect.judge.bands[band][0]
    if judging.bands:
        made["band"] = judging.bands[band].key
    return Result(made, band)


def band_of(prospect: Prospect, made: Roll) -> int:
    roll = made["total"] - prospect.add
    kept = [face for place, face in enumerate(made["dice"]) if place not in made["dropped"]]
    return prospect.band(roll, is_double(prospect.dice, roll, kept))


def _best_of(prospect: Prospect, rolls: list[Roll]) -> Roll:
    """Or the worst. It holds the others' dice too, as dropped."""
    pick = min if prospect.advantage > 0 else max
    chosen = pick(rolls, key=lambda x: (band_of(prospect, x), -prospect.margin(x["total"])))
    made = chosen.copy()
    made["dice"], made["sides"], made["dropped"] = [], [], []
    for each in rolls:
        dropped = each["dropped"] if each is chosen else range(len(each["dice"]))
        made["dropped"] += [len(made["dice"]) + place for place in dropped]
        made["dice"] += each["dice"]
        made["sides"] += each["sides"]
    return made


def _with_extra_tens(prospect: Prospect, made: Roll, dice: Dice) -> Roll:
    name = _("{name}, extra tens die", name=made["name"])
    tens = [throw("d10", dice, name)["total"] for _extra in range(abs(prospect.advantage))]
    rolls = [made["dice"][0], *(with_tens(made["dice"][0], each) for each in tens)]
    roll = (min if (prospect.advantage > 0) != prospect.judge.is_high else max)(rolls)
    made["dropped"] = [place for place in range(1, len(rolls)) if place != rolls.index(roll)]
    made["dice"] += tens
    made["sides"] += [10] * len(tens)
    made["total"] = roll + prospect.add
    return made


def verdict(name: str, checks: Checks, prospect: Prospect, result: Result) -> LogMessage:
    total, needed = result.roll["total"], needs(prospect.needed, prospect.judge)
    if checks.bands:
        said = _BANDED(name=name, band=checks.bands[result.band].name, total=total, needs=needed)
    else:
        said = _VERDICTS[result.band == 0](name=name, total=total, needs=needed)
    if checks.shows_margin and result.roll["success"] == (prospect.shortfall(total) <= 0):
        return _MARGIN(result=said, margin=abs(prospect.margin(total)))
    return said
