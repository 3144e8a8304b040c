"""The people and events of the demo campaign. How it all turns out is up to the dice."""

from typing import NamedTuple


class Hero(NamedTuple):
    player: str
    name: str
    description: str
    weapon: str
    damage: str
    attack: str
    kit: dict[str, int]
    talents: tuple[str, ...]
    armour: int
    magic: str = ""
    spells: tuple[str, ...] = ()


class Tale(NamedTuple):
    title: str
    trials: tuple[str, ...]
    peril: str
    foe_armor_class: int
    wound: str
    expense: str
    loot: str
    xp: int = 0
    gold: int = 0
    weeks: int = 0


CAMPAIGN = "The Salt Marches"
GM = "Odile"
DISCARDED = "Pell the Unready"
NPC = "The Tide Warden"
NPC_NOTES = "Has been paying the wreckers all along. Keeps the drowned bell's clapper."

HEROES = (
    Hero(
        player="Mara",
        name="Ilse Varn",
        description=(
            "A lock-keeper's daughter who found that most locks are simpler than a canal's."
        ),
        weapon="Short sword",
        damage="d6",
        attack="melee-attacks",
        kit={"Lockpicks": 1, "Silk rope": 1, "Chalk": 3},
        talents=("open-locks", "move-silently", "find-and-remove-traps", "climbing"),
        armour=2,
    ),
    Hero(
        player="Tomek",
        name="Brother Aldous",
        description="The last monk of a flooded abbey. He still rings the hours, on a saucepan.",
        weapon="Iron mace",
        damage="d6+1",
        attack="melee-attacks",
        kit={"Holy symbol": 1, "Candles": 6, "Saucepan": 1},
        talents=("legend-lore", "solve-riddle", "reaction-checks", "hear-noises"),
        armour=4,
        magic="cast-cleric-spells",
        spells=("Cure light wounds", "Bless"),
    ),
    Hero(
        player="Priya",
        name="Wren Ashgrove",
        description=(
            "Poacher, eel-catcher and guide. "
            "Knows every path in the marsh, and trusts none of them."
        ),
        weapon="Longbow",
        damage="d8",
        attack="ranged-attacks",
        kit={"Arrows": 20, "Snare wire": 2, "Oilskin cloak": 1},
        talents=("tracking", "wilderness-survival", "hide-in-shadows", "swimming"),
        armour=2,
    ),
    Hero(
        player="Jonas",
        name="Hild Ironwake",
        description=(
            "Twelve years an oar on a salt barge. Opens doors whether or not they have handles."
        ),
        weapon="Boarding axe",
        damage="d10",
        attack="melee-attacks",
        kit={"Crowbar": 1, "Torches": 5, "Salt pork": 4},
        talents=("breaking-down-doors", "bending-bars", "jumping", "swimming"),
        armour=5,
    ),
    Hero(
        player="Yuki",
        name="Corvin Quill",
        description="Sent down from the college for reading ahead. Owes money in three languages.",
        weapon="Quarterstaff",
        damage="d4",
        attack="melee-attacks",
        kit={"Spellbook": 1, "Bottles of ink": 2, "Brass lantern": 1},
        talents=("decipher-codes", "appraise-value", "gather-rumors", "haggle-over-prices"),
        armour=1,
        magic="cast-magic-user-spells",
        spells=("Sleep", "Magic missile"),
    ),
)

FINISHED = (
    Tale(
        title="The Drowned Bell",
        trials=("swimming", "hear-noises"),
        peril="fortitude-saving-throws",
        foe_armor_class=11,
        wound="Bitten by a giant eel",
        expense="The ferryman's fee",
        loot="Silver bell-rope",
        xp=600,
        gold=450,
        weeks=1,
    ),
    Tale(
        title="Wreckers' Light",
        trials=("climbing", "move-silently"),
        peril="reflex-saving-throws",
        foe_armor_class=12,
        wound="A wrecker's boathook",
        expense="A round at the Heron",
        loot="Shuttered lamp",
        xp=750,
        gold=900,
        weeks=2,
    ),
    Tale(
        title="The Barrow at Low Tide",
        trials=("legend-lore", "avoid-surprise"),
        peril="will-saving-throws",
        foe_armor_class=14,
        wound="The barrow-wight's touch",
        expense="Salt for the wards",
        loot="Bronze torc",
        xp=900,
        gold=1400,
        weeks=2,
    ),
    Tale(
        title="A Wedding in Eelmarket",
        trials=("gather-rumors", "fascinate-crowd"),
        peril="fortitude-saving-throws",
        foe_armor_class=12,
        wound="Caught in the brawl",
        expense="A wedding present",
        loot="The bride's map",
        xp=850,
        gold=1100,
        weeks=2,
    ),
)

IN_PLAY = Tale(
    title="",
    trials=("tracking", "jumping"),
    peril="reflex-saving-throws",
    foe_armor_class=13,
    wound="The sluice gate fell",
    expense="A bribe for the gatekeeper",
    loot="Warden's key",
)
