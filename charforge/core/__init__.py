"""Plumbing that every other package may use. It knows nothing of campaigns or characters."""
