"""What the API answers with: plain dicts, whose types are also its schema."""
