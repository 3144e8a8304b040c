"""A campaign's rules: to read, to edit, and as a file."""
