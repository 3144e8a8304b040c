"""Writes to campaigns and seats. Pages and the API call the same functions."""
