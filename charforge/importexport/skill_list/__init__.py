"""Replacing a campaign's skills with a list that was pasted or uploaded."""
