"""Campaigns and characters as JSON, and the roster and the log as CSV."""
