"""Campaigns, seats, credentials and invites, and who may do what."""
