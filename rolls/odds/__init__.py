"""Exact odds of a dice expression."""

from rolls.odds.cost import TooCostly
from rolls.odds.distributions import Distribution, Point
from rolls.odds.lookup import distribution

__all__ = ["Distribution", "Point", "TooCostly", "distribution"]
