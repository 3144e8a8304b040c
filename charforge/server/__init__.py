"""Starting the web server, and the chores that run beside it."""
