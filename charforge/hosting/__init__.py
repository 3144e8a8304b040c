"""Keeping the database safe: upgrades, backups, and what to say when it is away."""
