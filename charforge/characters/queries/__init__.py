"""Reads of characters and the log."""
