"""Delivering to one webhook: lease it, fill its outbox from the log, post the oldest message."""

import logging
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from charforge.campaigns.announcements import announce
from charforge.campaigns.models import Campaign
from charforge.characters.models import Entry
from charforge.discord import client
from charforge.discord.client import Reply, Verdict
from charforge.discord.markup import batched, halves
from charforge.discord.models import Message, Webhook
from charforge.discord.news import news_for

# Far longer than a request can take. Only a sender that died lets one run out.
LEASE = timedelta(minutes=2)
FAILURES_BEFORE_TELLING = 4
_FIRST_RETRY_SECONDS = 5
_LONGEST_RETRY_SECONDS = 15 * 60
_HALTED = Q(state__in=(Webhook.State.STOPPED, Webhook.State.DELETED))

logger = logging.getLogger(__name__)


def with_work() -> QuerySet[Webhook]:
    """Those with a message to post or entries to read."""
    unread = Entry.objects.filter(campaign=OuterRef("campaign"), pk__gt=OuterRef("position"))
    unsent = Message.objects.filter(webhook=OuterRef("pk"))
    return Webhook.objects.filter(Exists(unread) | Exists(unsent)).exclude(_HALTED)


def due_webhooks() -> list[int]:
    due = with_work().filter(_is_free(), campaign__deleted_at=None)
    return list(due.order_by("failures", "due_at").values_list("pk", flat=True))


def take_turn(webhook_id: int) -> None:
    until = timezone.now() + LEASE
    if not Webhook.objects.filter(_is_free(), pk=webhook_id).update(leased_until=until):
        return
    # Matches nothing once a GM disconnects, or another sender has taken over.
    leased = Webhook.objects.filter(pk=webhook_id, leased_until=until)
    webhook = leased.filter(campaign__deleted_at=None).exclude(_HALTED).first()
    if webhook and (message := _next_message(webhook, leased)):
        _settle(webhook, leased, message, client.post(webhook, message.content))
    # Not in a `finally`: after a fault, the lease is the pause before the next try.
    leased.update(leased_until=timezone.now())


def _is_free() -> Q:
    # The webhook's own columns alone. With a join, PostgreSQL would not test them again
    # after waiting for another sender's update.
    now = timezone.now()
    return Q(due_at__lte=now, leased_until__lte=now)


def _next_message(webhook: Webhook, leased: QuerySet[Webhook]) -> Message | None:
    # While Discord is away the backlog stays in the log, to go in full messages afterwards.
    if not webhook.outbox.exists():
        lines, position = news_for(webhook)
        with transaction.atomic():
            if not leased.update(position=position):
                return None
            _add(webhook, batched(lines))
    return webhook.outbox.order_by("pk").first()


def _add(webhook: Webhook, contents: list[str]) -> None:
    Message.objects.bulk_create(Message(webhook=webhook, content=each) for each in contents)


def _settle(webhook: Webhook, leased: QuerySet[Webhook], message: Message, answer: Reply) -> None:
    if answer.verdict not in (Verdict.POSTED, Verdict.LIMITED):
        logger.warning(
            "Discord did not take a post of campaign %s: %s",
            webhook.campaign.public_id,
            answer.cause,
        )
    # Discord does not say which line it refused, so halves are tried until that one is alone.
    parts = halves(message.content) if answer.verdict == Verdict.REFUSED else []
    changes = _changes(webhook, answer, is_split=bool(parts))
    with transaction.atomic():
        is_ours = leased.update(**changes)
        if answer.verdict == Verdict.DELETED:
            webhook.outbox.all().delete()
        elif parts and is_ours:
            later = webhook.outbox.exclude(pk=message.pk).order_by("pk")
            parts += later.values_list("content", flat=True)
            webhook.outbox.all().delete()
            _add(webhook, parts)
        elif answer.verdict in (Verdict.POSTED, Verdict.REFUSED) and not parts:
            message.delete()
    if answer.for_all:
        Webhook.objects.filter(due_at__lt=changes["due_at"]).update(due_at=changes["due_at"])
    if changes.get("state", webhook.state) != webhook.state:
        # So that a GM's open page gains or loses the notice.
        with transaction.atomic():
            Campaign.objects.filter(pk=webhook.campaign_id).update(gm_revision=F("gm_revision") + 1)
            announce(webhook.campaign_id)


def _changes(webhook: Webhook, answer: Reply, *, is_split: bool) -> dict[str, object]:
    now, wait = timezone.now(), answer.wait
    changes: dict[str, object] = {"failures": 0}
    match answer.verdict:
        case Verdict.POSTED:
            changes |= {"state": Webhook.State.CONNECTED, "posted_at": now}
        case Verdict.REFUSED if not is_split:
            changes |= {"state": Webhook.State.REFUSED, "dropped": webhook.dropped + 1}
        case Verdict.STOPPED:
            changes |= {"state": Webhook.State.STOPPED, "obstacle": answer.obstacle}
        case Verdict.DELETED:
            changes |= {"state": Webhook.State.DELETED, "token": ""}
        case Verdict.FAILED:
            pause = min(_FIRST_RETRY_SECONDS * 2**webhook.failures, _LONGEST_RETRY_SECONDS)
            wait = max(wait, pause)
            changes["failures"] = webhook.failures + 1
            if webhook.failures + 1 >= FAILURES_BEFORE_TELLING:
                changes["state"] = Webhook.State.FAILING
    return changes | {"due_at": now + timedelta(seconds=wait)}
