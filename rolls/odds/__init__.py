"""Exact odds of a dice expression."""

from rolls.odds.cost import TooCostly
from rolls.odds.distributions import Distribution
from rolls.odds.lookup import distribution

__all__ = ["Distribution", "TooCostly", "distribution"]
