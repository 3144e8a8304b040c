"""Writes to characters and the log. Pages and the API call the same functions."""
