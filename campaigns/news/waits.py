"""What higher apps call to say who is awaited, and what there is to tell."""

from collections.abc import Iterable

from accounts.models import User
from campaigns.models import Campaign, Card, Member, Notice, Role, Wait


def set_waits(campaign: Campaign, source: str, wanted: Iterable[Wait]) -> None:
    """Make the waits of `source` these unsaved ones. One that goes on keeps its row."""
    rows = Wait.objects.filter(campaign=campaign, source=source)
    stale = {(wait.key, wait.user_id): wait for wait in rows}
    new = []
    for wait in wanted:
        wait.campaign, wait.source = campaign, source
        if (kept := stale.pop((wait.key, wait.user_id), None)) is None:
            new.append(wait)
        elif kept.until != wait.until:
            rows.filter(pk=kept.pk).update(until=wait.until)
    if stale:
        rows.filter(pk__in=[wait.pk for wait in stale.values()]).delete()
    Wait.objects.bulk_create(new)
    _notify(campaign, new, "awaited")


def remind(campaign: Campaign, waits: Iterable[Wait], *, nudge: bool = False) -> None:
    """Tell those awaited once more: their deadline is near, or the GM nudged them."""
    _notify(campaign, list(waits), "nudge" if nudge else "reminder")


def tell_recovery(campaign: Campaign, news: Iterable[tuple[User, Card, str]]) -> None:
    """What story time did to characters: (player, card, url), one for each player and jump."""
    Notice.objects.bulk_create(
        Notice(campaign=campaign, user=user, kind="recovery", card=card, url=url)
        for user, card, url in news
    )


def _notify(campaign: Campaign, waits: list[Wait], kind: str) -> None:
    gms = Member.objects.filter(campaign=campaign, role=Role.GM).values_list("user_id", flat=True)
    Notice.objects.bulk_create(
        Notice(campaign=campaign, user_id=user_id, kind=kind, url=wait.url)
        for wait in waits
        for user_id in ([wait.user_id] if wait.user_id else gms)
    )
