ILSE = """Ilse of the Marsh

Strength 9 (+0)
  Melee attacks 13 (+1), breaking down doors 8, bending bars 7, jumping 12, swimming 15, climbing 10

Dexterity 17 (+2)
  Ranged attacks 16 (+2), reflex saving throws 14, acrobatics 11, pick pockets 18, open locks 13, \
hide in shadows 12, move silently 15, riding, move without leaving tracks 9

Constitution 11 (+0)
  Fortitude saving throws 10

Intelligence 8 (-1)
  Legend lore 9, decipher codes 6, find and remove traps 12, appraise value 10, invoke 5

Wisdom 13 (+1)
  Hear noises 14, will saving throws 9, tracking 16, avoid surprise 11, wilderness survival 13, \
pray 8, solve riddle 10

Charisma 5 (-2)
  Gather rumors 7, fascinate crowd 4, reaction checks 9, haggle over prices 11

Hit Points 10
"""
ROLLED = [
    "No number was given, so the server rolls: Riding, Gold.",
]
ABILITIES = {"str": 9, "dex": 17, "con": 11, "int": 8, "wis": 13, "cha": 5}
