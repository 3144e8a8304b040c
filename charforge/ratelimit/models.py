from django.db import models


class RateCounter(models.Model):
    """How much of one limit one seat or address has used, in a window that its first use opened."""

    key = models.CharField(max_length=64, primary_key=True)
    used = models.IntegerField()
    # In Unix seconds, which both databases compare alike in plain SQL.
    ends = models.BigIntegerField()
