"""Backing up, restoring and upgrading the database."""
