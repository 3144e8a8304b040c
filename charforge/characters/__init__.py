"""Characters, their scores and ticks, and the log that accounts for them."""
