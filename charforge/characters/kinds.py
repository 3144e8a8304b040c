"""The kinds of log entry, and the topics that the log groups them under."""

from django.db import models


class Kind(models.TextChoices):
    CREATION = "creation"
    ARRANGEMENT = "arrangement", "Scores arranged"
    POINTS = "points", "Skill points"
    NEW_SKILL = "new-skill"
    IMPROVEMENT = "improvement"
    ADVANCE = "advance"
    TRAINING = "training"
    REWARD = "reward"
    CHECK = "check"
    ATTACK = "attack"
    CASTING = "casting", "Spell"
    FATE = "fate"
    HIT = "hit", "Marked hit"
    TICK = "tick"
    ROLL = "roll", "Free roll"
    ADJUSTMENT = "adjustment"
    GEAR = "gear"
    RENAME = "rename"
    STATUS = "status"
    MOVE = "move"
    UNDO = "undo"
    CALL = "call", "Party check"
    WITHDRAWAL = "withdrawal", "Party check withdrawn"
    NEW_DAY = "new-day"
    ADVENTURE_END = "adventure-end"
    SETTINGS = "settings"
    RULES = "rules", "Change of rules"


ATTEMPTS = (Kind.CHECK, Kind.ATTACK, Kind.CASTING, Kind.FATE)
IMPROVEMENTS = (Kind.IMPROVEMENT, Kind.ADVANCE, Kind.TRAINING)
FIRST_CHOICES = (Kind.ARRANGEMENT, Kind.POINTS)
ADVANCEMENT = (Kind.CREATION, *FIRST_CHOICES, Kind.NEW_SKILL, Kind.REWARD, *IMPROVEMENTS)
