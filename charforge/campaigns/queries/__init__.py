"""Reads of campaigns, seats and rules."""
