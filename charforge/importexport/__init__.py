"""Getting characters, skill lists and campaigns in and out."""
