from django.db import models
from django.utils import timezone

from charforge.campaigns.models import Campaign


class Webhook(models.Model):
    """A campaign's Discord channel. A newly pasted address is a new row."""

    class State(models.TextChoices):
        CONNECTED = "connected"
        FAILING = "failing"
        REFUSED = "refused"
        STOPPED = "stopped"
        DELETED = "deleted"

    class Obstacle(models.TextChoices):
        """Why it is stopped. No message would get past one."""

        TOKEN = "token"
        ACCESS = "access"
        CHANNEL = "channel"
        FORUM = "forum"

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    discord_id = models.CharField(max_length=20)
    # Cannot be hashed, since it has to be sent. Only the client reads it.
    token = models.CharField(max_length=200)
    thread_id = models.CharField(max_length=20, blank=True)
    connected_at = models.DateTimeField(default=timezone.now)

    characters = models.BooleanField(default=True)
    advancement = models.BooleanField(default=True)
    recaps = models.BooleanField(default=True)
    rolls = models.BooleanField(default=False)

    # The row number of the last log entry that was put in the outbox or passed over.
    position = models.BigIntegerField()
    # Until then, the webhook is one sender's alone.
    leased_until = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=10, choices=State, default=State.CONNECTED)
    obstacle = models.CharField(max_length=10, choices=Obstacle, blank=True, default="")
    failures = models.PositiveIntegerField(default=0)
    dropped = models.PositiveIntegerField(default=0)
    posted_at = models.DateTimeField(null=True)


class Message(models.Model):
    """A post in a webhook's outbox. It is deleted once Discord has it."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="outbox")
    content = models.TextField()
