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
        "Mara",
        "Ilse Varn",
        "A lock-keeper's daughter who found that most locks are simpler than a canal's.",
        "Short sword",
        "d6",
        "melee-attacks",
        {"Lockpicks": 1, "Silk rope": 1, "Chalk": 3},
        ("open-locks", "move-silently", "find-and-remove-traps", "climbing"),
        armour=2,
    ),
    Hero(
        "Tomek",
        "Brother Aldous",
        "The last monk of a flooded abbey. He still rings the hours, on a saucepan.",
        "Iron mace",
        "d6+1",
        "melee-attacks",
        {"Holy symbol": 1, "Candles": 6, "Saucepan": 1},
        ("legend-lore", "solve-riddle", "reaction-checks", "hear-noises"),
        armour=4,
        magic="cast-cleric-spells",
        spells=("Cure light wounds", "Bless"),
    ),
    Hero(
        "Priya",
        "Wren Ashgrove",
        "Poacher, eel-catcher and guide. Knows every path in the marsh, and trusts none of them.",
        "Longbow",
        "d8",
        "ranged-attacks",
        {"Arrows": 20, "Snare wire": 2, "Oilskin cloak": 1},
        ("tracking", "wilderness-survival", "hide-in-shadows", "swimming"),
        armour=2,
    ),
    Hero(
        "Jonas",
        "Hild Ironwake",
        "Twelve years an oar on a salt barge. Opens doors whether or not they have handles.",
        "Boarding axe",
        "d10",
        "melee-attacks",
        {"Crowbar": 1, "Torches": 5, "Salt pork": 4},
        ("breaking-down-doors", "bending-bars", "jumping", "swimming"),
        armour=5,
    ),
    Hero(
        "Yuki",
        "Corvin Quill",
        "Sent down from the college for reading ahead. Owes money in three languages.",
        "Quarterstaff",
        "d4",
        "melee-attacks",
        {"Spellbook": 1, "Bottles of ink": 2, "Brass lantern": 1},
        ("decipher-codes", "appraise-value", "gather-rumors", "haggle-over-prices"),
        armour=1,
        magic="cast-magic-user-spells",
        spells=("Sleep", "Magic missile"),
    ),
)

FINISHED = (
    Tale(
        "The Drowned Bell",
        ("swimming", "hear-noises"),
        "fortitude-saving-throws",
        11,
        "Bitten by a giant eel",
        "The ferryman's fee",
        "Silver bell-rope",
        xp=600,
        gold=450,
        weeks=1,
    ),
    Tale(
        "Wreckers' Light",
        ("climbing", "move-silently"),
        "reflex-saving-throws",
        12,
        "A wrecker's boathook",
        "A round at the Heron",
        "Shuttered lamp",
        xp=750,
        gold=900,
        weeks=2,
    ),
    Tale(
        "The Barrow at Low Tide",
        ("legend-lore", "avoid-surprise"),
        "will-saving-throws",
        14,
        "The barrow-wight's touch",
        "Salt for the wards",
        "Bronze torc",
        xp=900,
        gold=1400,
        weeks=2,
    ),
    Tale(
        "A Wedding in Eelmarket",
        ("gather-rumors", "fascinate-crowd"),
        "fortitude-saving-throws",
        12,
        "Caught in the brawl",
        "A wedding present",
        "The bride's map",
        xp=850,
        gold=1100,
        weeks=2,
    ),
)

IN_PLAY = Tale(
    "",
    ("tracking", "jumping"),
    "reflex-saving-throws",
    13,
    "The sluice gate fell",
    "A bribe for the gatekeeper",
    "Warden's key",
)
