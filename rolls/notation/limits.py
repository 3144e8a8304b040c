"""How large an expression may be."""

MAX_CHARACTERS = 200
MAX_NAME_CHARACTERS = 90
MAX_DICE = 200
MAX_SIDES = 1_000
MAX_EXPLOSIONS = 5
# Fits a 32-bit database column.
MAX_MAGNITUDE = 1_000_000_000
