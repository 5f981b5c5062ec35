"""Patients whose healing the rulebook spells out."""

from campaigns.locking import writing
from characters import clock

HOUR = 3600
DAY = 24 * HOUR
WEEK = 7 * DAY


def marine(group, name, player, lost, *, resting=False, **values):
    """20 wounds and a Toughness Bonus of 4: up to 8 lost is light (H1)."""
    uid = group.sheet(name, player, toughness=40, max_wounds=20, wounds=20 - lost, **values)
    if resting:
        group.act(player or group.gm, uid, "rest")
    return uid


def spacer(group, name, player, rest):
    """Down to 1 of 12 PG, with CON 13: a coffee break gives 6 (X13)."""
    uid = group.sheet(name, player, constitution=13, max_hp=12, hp=1)
    group.act(player, uid, rest)
    return uid


def health(group, uid):
    return group.campaign.game.health(group.mechanics(uid))[0]


def jump(group, seconds):
    with writing(group.campaign):
        clock.jump(group.campaign, seconds)


def set_pace(group, speed=1, running=True):
    with writing(group.campaign):
        clock.set_pace(group.campaign, running=running, speed=speed)
