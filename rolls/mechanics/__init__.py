"""The rules of play. Each takes a ruleset, a sheet and dice, and returns an `Outcome`."""
