"""The odds of a roll that a character has yet to make."""

from typing_extensions import TypedDict

from charforge.campaigns.queries.rules import rules_of
from charforge.characters.models import Character
from charforge.characters.queries.numbers import load_sheet
from rolls.errors import BadInput
from rolls.i18n import _
from rolls.mechanics import opposed
from rolls.mechanics.attempts import Attempt, judging_of, prospect_of, roll_kind
from rolls.mechanics.chances import band_chances
from rolls.mechanics.checks import require_able


class BandChance(TypedDict):
    key: str
    name: str
    success: bool
    chance: float


class RollChances(TypedDict):
    """`chance` is of any success, or of beating a foe. Only a plain roll has `bands`, if any."""

    chance: float
    against: int
    bands: list[BandChance]


def roll_chances(character: Character, attempt: Attempt, foe_score: int | None) -> RollChances:
    rules, sheet = rules_of(character.campaign), load_sheet(character)
    require_able(rules, sheet, attempt)
    if foe_score is not None:
        sides = opposed.Side("", sheet, attempt), opposed.scored(attempt.target, foe_score)
        return RollChances(chance=opposed.chance_to_win(rules, *sides), against=foe_score, bands=[])
    meets_armor = roll_kind(rules, attempt.target) == "attack"
    if meets_armor and attempt.armor_class is None:
        raise BadInput(_("Give the armour class that the attack must reach."), "armor_class")
    if not meets_armor and attempt.armor_class is not None:
        raise BadInput(_("That roll meets no armour class."), "armor_class")
    prospect, bands = prospect_of(rules, sheet, attempt), judging_of(rules, attempt.target).bands
    return RollChances(
        chance=prospect.chance,
        against=prospect.needed,
        bands=[
            BandChance(key=band.key, name=band.name, success=band.success, chance=float(chance))
            for band, chance in zip(bands, band_chances(prospect), strict=bool(bands))
        ],
    )
