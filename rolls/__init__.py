"""The game rules. Pure Python: nothing here touches Django or storage."""
