"""An order's own life: kept, returned, or done with. All of it runs inside the campaign's write."""

import msgspec
from django.urls import reverse

from campaigns.models import Awaited, Card, Post, Wait
from campaigns.news.waits import set_waits
from campaigns.story.writing.posting import Draft, publish
from combat.models import Order, Status, Why
from rules.commands import Act
from rules.storage import dump
from rules.values import Text


def draft_of(order: Order) -> Draft:
    return msgspec.convert(order.draft, Draft)


def acts_of(order: Order) -> list[Act]:
    return msgspec.convert(order.acts, list[Act])


def reason_of(order: Order) -> Text:
    reason: Text = msgspec.convert(order.reason or "", Text)
    return reason


def without_prose(draft: Draft) -> Draft:
    """The draft with nothing that it says: only who it is by, and who may see it."""
    return Draft(
        persona=draft.persona,
        private=draft.private,
        recipients=draft.recipients,
        audience=draft.audience,
    )


def has_prose(order: Order) -> bool:
    draft = draft_of(order)
    return order.post_id is None and draft != without_prose(draft)


def open_post(order: Order, draft: Draft) -> Post:
    order.post = publish(order.scene, order.author, order.persona, draft)
    return order.post


def card_for(order: Order) -> Card:
    return Card(
        campaign=order.campaign,
        post=order.post,
        audience=draft_of(order).audience,
        user=order.author,
        roller=order.persona,
        automatic=order.author is None,
    )


def keep(order: Order) -> None:
    """Save it, and say who it now waits for."""
    order.save()
    waits = []
    if order.status == Status.UNAPPROVED:
        url = reverse("dashboard", args=[order.campaign.uid])
        waits.append(Wait(key="approval", kind=Awaited.APPROVAL, url=url))
    elif order.status == Status.RETURNED:
        url = f"{order.scene.get_absolute_url()}#fight"
        waits.append(Wait(key="returned", kind=Awaited.RETURNED, user=order.author, url=url))
    for wait in waits:
        wait.persona, wait.scene = order.persona, order.scene
    set_waits(order.campaign, f"order:{order.uid}", waits)


def drop(order: Order) -> None:
    if order.pk is not None:
        if order.status in (Status.UNAPPROVED, Status.RETURNED):
            set_waits(order.campaign, f"order:{order.uid}", [])
        order.delete()


def send_back(order: Order, why: Why, reason: Text = "") -> None:
    """Return an order to its owner, with its prose if that is not in the thread yet."""
    if order.post_id is not None:
        order.draft, order.post = dump(without_prose(draft_of(order))), None
    order.status, order.why, order.reason = Status.RETURNED, why, dump(reason)
    order.improvised = None
    keep(order)


def let_go(order: Order, why: Why) -> None:
    """Drop an order whose turn will never come, or return it if it has prose to lose."""
    if has_prose(order):
        order.acts = []
        send_back(order, why)
    else:
        drop(order)
