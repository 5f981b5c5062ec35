from campaigns import rolls
from campaigns.locking import writing
from campaigns.models import Card
from campaigns.story.writing.posting import Draft, publish
from rules.dice import Die
from rules.events import Event, Roll, Who


def thrown(*faces, sides=100, key="test:0", purpose="test", **details):
    dice = tuple(Die(sides, face) for face in faces)
    details.setdefault("total", sum(faces))
    return Roll(key, purpose, f"{len(faces)}d{sides}", dice, **details)


def log(group, *made, by=None, audience="open", scene=None, card=None, **where):
    """Puts rolls (or events) on a card under a new post or, replaying it, on an old card."""
    who = Who(by.uid, by.name) if by else Who("", "gm")
    events = [e if isinstance(e, Event) else Event("free_roll", who, roll=e) for e in made]
    user = (by and by.player) or group.gm
    with writing(group.campaign):
        if card is None:
            post = publish(scene or group.scene, user, by, Draft(body="<p>Dice.</p>"))
            card = Card(campaign=group.campaign, post=post, audience=audience, user=user, roller=by)
        rolls.record(card, events, **where)
    return card


def undo(group, card, reason="Wrong target"):
    with writing(group.campaign):
        rolls.undo(card, group.gm, reason)


def reveal(group, card):
    with writing(group.campaign):
        rolls.reveal(card)
