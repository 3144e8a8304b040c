"""Names for characters whose players have not chosen one."""

import random

from rolls.ruleset import Ruleset

_STARTS = (
    "Al Ber Bran Cor Dag Ed El Fen Gar Hal Id Jor Kes Lor Mab Ned Od Per Ros Sel Tam Ul Ves Wil Ys"
)
_ENDS = "a an da dric en ia in ith la mund na o ra ric sa ven win wyn"
_FAMILY_STARTS = (
    "Ash Black Briar Cold Crow Elder Fern Flint Gorse Hart Iron Marsh Moss Oak Rook Salt Thorn"
)
_FAMILY_ENDS = "barrow brook by combe croft fell ford gate hollow mere moor shaw well wick wood"


def random_name(rules: Ruleset, generator: random.Random | None = None) -> str:
    choose = (generator or random).choice
    if tables := [rules.tables_by_key[key] for key in rules.generation.names]:
        return " ".join(choose(table.rows).name for table in tables)[:80].strip()
    parts = (_STARTS, _ENDS, _FAMILY_STARTS, _FAMILY_ENDS)
    return "{}{} {}{}".format(*(choose(part.split()) for part in parts))
