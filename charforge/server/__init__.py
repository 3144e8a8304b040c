"""The web server, its front, and the chores that run beside it."""
