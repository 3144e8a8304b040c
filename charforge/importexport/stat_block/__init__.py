"""A character as text: writing a stat block or Markdown, and reading a stat block."""
