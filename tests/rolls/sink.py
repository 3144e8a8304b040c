"""A small game that uses every mechanism at once."""

import tomllib

from rolls.fields import Sheet
from rolls.ruleset import Ruleset

DOCUMENT = tomllib.loads("""
format = 2
name = "Kitchen sink"
awards = ["xp", "luck"]
slots = "@str / 10"
abilities = [{ key = "str", name = "Strength", depletes = true }, { key = "wit", name = "Wit" }]
skills = [
    { key = "climb", name = "Climb", ability = "str", base = 40 },
    { key = "listen", name = "Listen", ability = "wit", base = 20 },
    { key = "lore", name = "Lore", ability = "wit", ticks = false, takes_points = false },
    { key = "dodge", name = "Dodge", ability = "str", start = "@ability / 2" },
    { key = "brawl", name = "Brawl", ability = "str", base = 25, kind = "attack" },
    { key = "latin", name = "Latin", ability = "wit", base = 1, personal = true },
]
derived = [{ key = "might", name = "Might", formula = "@str", steps = [
    { from_value = 0, value = -1 }, { from_value = 50, value = "d4" },
] }]
tracks = [
    { key = "hp", name = "hit points", start = "@str / 5", starts_full = true, overflow = "str" },
    { key = "nerve", name = "nerve", start = "@wit", maximum = "99 - @lore", rolled = true, takes_loss = true },
    { key = "luck", name = "luck", start = "50", most = 99, rolled = true, when_rolled = ["lower luck by 1"] },
    { key = "stress", name = "stress", start = "0", fills_slots = true },
    { key = "xp", name = "XP", start = "0", changed_by = "gm" },
]
conditions = [
    { key = "shaken", name = "shaken", applies_to = ["wit skills"], advantage = -1, ends = ["night", "day"] },
    { key = "wounded", name = "wounded", applies_to = ["climb"], modifier = -10, changed_by = "gm", ends = ["adventure"] },
    { key = "starved", name = "starved" },
    { key = "out", name = "out cold", stops_rolls = true, ends = ["night"] },
]
triggers = [
    { watches = "hp", when = "@lost * 2 >= @hp.max", effects = ["start wounded"] },
    { watches = "str", when = "@overflow", effects = ["ask hold-on"] },
    { watches = "nerve", when = "@lost >= 5", effects = ["ask keep-calm"] },
    { watches = "skills", when = "@before < 50 and @now >= 50", effects = ["raise nerve by 2"] },
]
prompts = [
    { key = "hold-on", name = "Hold on", target = "str", on_failure = ["start out"] },
    { key = "keep-calm", name = "Keep calm", target = "wit", on_failure = ["start shaken"] },
]
rests = [{ key = "night", name = "A night", when = "@starved = 0", effects = ["raise hp by d4", "set str to @str.max"] }]
levels = [
    { xp = 100, effects = ["raise max_hp by d6", "improve wit"] },
    { xp = 300, effects = ["raise max_hp by d6", "give ward"] },
]
items = [
    { key = "torch", name = "Torch", slots = 1, uses = 3 },
    { key = "coat", name = "Coat", slots = 1, armor = "d4" },
    { key = "club", name = "Club", slots = 1, damage = "d6 + @might" },
]
powers = [{ key = "ward", name = "Ward", paid_in = "nerve", cost = "d4", effects = ["end shaken"] }]
spends = [{ track = "luck", never = ["luck", "nerve"] }]
push = { never = ["attacks", "luck", "nerve"], effects = ["raise stress by 1"] }
opposed = { tie = "higher-score" }
attacks = { method = "check" }
damage = { armor = "min(@worn, 3)", dice = [{ key = "weak", name = "weak", dice = "d4" }] }
improvement = { dice = "d100", gain = "d10", bonus = "@wit / 10" }
experience = { enabled = false }
training = { enabled = false }

[generation]
abilities = { method = "in-order", dice = "3d6 * 5" }
skills = "@base"
skill_points = "@wit / 5"
row_points = "@wit"
skill_cap = 80

[checks]
ties = "succeed"
advantage = { method = "tens", most = 2, ticks = false }
difficulties = [
    { key = "easy", name = "Easy", dice = "d100", against = "@score * 2" },
    { key = "normal", dice = "d100" },
    { key = "hard", dice = "d100", against = "@score / 2" },
]
bands = [
    { key = "critical", name = "Critical", success = true, when = "@roll = 1" },
    { key = "fine", name = "Fine", success = true, when = "@passed and @roll <= @score / 5" },
    { key = "success", name = "Success", success = true },
    { key = "failure", name = "Failure", success = false },
    { key = "fumble", name = "Fumble", success = false, when = "@roll = 100 or @roll >= 96 and @needed < 50", effects = ["raise stress by 1"] },
]

[[tables]]
key = "trade"
name = "Trade"
at_creation = "choose"
rows = [
    { name = "Porter", skills = ["climb"], effects = ["give club", "raise max_hp by 2"] },
    { name = "Monk", skills = ["listen", "latin"], effects = ["raise latin by 30", "give ward", "give torch"] },
]

[[tables]]
key = "loot"
name = "Loot"
dice = "2d2"
rows = [{ name = "Light", effects = ["give torch x d4"] }, { name = "Cloth", faces = 2, effects = ["give coat"] }]
""")  # noqa: E501


def sink(**parts):
    return Ruleset.model_validate(DOCUMENT | parts)


def sink_sheet(marks=None, **values):
    """Both abilities are 50, and the rest is as a new character's."""
    scores = {"str": 50, "wit": 50, "climb": 40, "listen": 20, "lore": 0, "dodge": 25, "brawl": 25}
    tracks = {"hp": 10, "max_hp": 10, "track:nerve": 50, "max:nerve": 99, "track:luck": 50}
    return Sheet(scores | tracks | {"track:stress": 0, "xp": 0} | values | (marks or {}))
