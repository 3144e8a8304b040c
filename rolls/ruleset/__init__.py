"""The ruleset schema. Every number, die, name and tie rule of a game is data of this shape."""

from rolls.ruleset.check_parts import NORMAL, Band, Checks, Difficulty, Judging
from rolls.ruleset.lookups import Rollable
from rolls.ruleset.parts import (
    SWITCHES,
    Ability,
    Arranged,
    Improvement,
    InOrder,
    Name,
    Part,
    Pool,
    ScoreValue,
    Skill,
    SkillKind,
    Target,
    Ties,
    Track,
    Way,
    kind_of,
)
from rolls.ruleset.play_parts import Article, Condition, Level, Power, Prompt, Row, Table
from rolls.ruleset.validation import Ruleset

__all__ = [
    "NORMAL",
    "SWITCHES",
    "Ability",
    "Arranged",
    "Article",
    "Band",
    "Checks",
    "Condition",
    "Difficulty",
    "Improvement",
    "InOrder",
    "Judging",
    "Level",
    "Name",
    "Part",
    "Pool",
    "Power",
    "Prompt",
    "Rollable",
    "Row",
    "Ruleset",
    "ScoreValue",
    "Skill",
    "SkillKind",
    "Table",
    "Target",
    "Ties",
    "Track",
    "Way",
    "kind_of",
]
