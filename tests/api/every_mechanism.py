"""House rules that keep all that `all-the-way` has, and add one of each other mechanism."""

from tests.rolls.sheets import amended


def with_every_mechanism(rules, called=str):
    """`called` spells each name and each text."""

    def named(key, **parts):
        return {"key": key, "name": called(key.capitalize()), **parts}

    data, text = rules.model_dump(), called("Lore")
    bands = [
        named("triumph", success=True, when="@roll = 1"),
        named("pass", success=True),
        named("miss", success=False),
        named("botch", success=False, when="@roll = 20"),
    ]
    tracks = [
        named("luck", start=30),
        named("nerve", start=12, starts_full=True, rolled=True, takes_loss=True),
    ]
    return amended(
        rules,
        abilities=[each | {"depletes": each["key"] == "con"} for each in data["abilities"]],
        tracks=[*data["tracks"], *tracks],
        checks=data["checks"] | {"bands": bands, "advantage": {"method": "rolls"}},
        derived=[named("heft", formula="@str + @con")],
        opposed={"tie": "higher-score"},
        push={"price": text, "effects": ["lower nerve by 1"]},
        spends=[{"track": "luck"}],
        damage={"armor": "@worn", "dice": [named("impaired", dice="d4")]},
        conditions=[
            named("shaken", text=text, modifier=-1, applies_to=["wis"], ends=["nap"]),
            named("cursed", changed_by="gm"),
        ],
        prompts=[named("steady", target="wis", on_failure=["start shaken"])],
        triggers=[{"watches": "hp", "when": "@lost >= 5", "effects": ["ask steady"]}],
        rests=[named("nap", effects=["raise hp by d6"])],
        tables=[named("loot", kept=True, rows=[named("hoard", text=text, effects=["give mail"])])],
        levels=[{"xp": xp, "effects": ["raise max_hp by d6"]} for xp in (100, 200)],
        items=[
            named("mail", armor="2", slots=2, price=5),
            named("lamp", text=text, uses=3, slots=1),
        ],
        powers=[named("spark", text=text, paid_in="luck", cost="2"), named("ward", level=1)],
        slots="@str + 10",
    )


def with_a_trade_to_choose(rules, called=str):
    """The parts to change. Five of a new character's ten points must go on its trade's skill."""
    row = {
        "key": "roofer",
        "name": called("Roofer"),
        "text": called("Lore"),
        "skills": ["climbing"],
    }
    trade = {"key": "trade", "name": called("Trade"), "at_creation": "choose", "rows": [row]}
    generation = rules.generation.model_dump() | {"skill_points": 5, "row_points": 5}
    return {"tables": [*rules.tables, trade], "generation": generation}
