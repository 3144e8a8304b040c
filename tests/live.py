"""Fixtures that run the real server."""
