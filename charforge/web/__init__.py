"""Server-rendered pages and their forms."""
