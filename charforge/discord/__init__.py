"""Posting a campaign's log to a Discord channel. docs/discord.md says how the parts fit."""
