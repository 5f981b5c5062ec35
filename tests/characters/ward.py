"""Patients whose healing the rulebook spells out."""

from campaigns.locking import writing
from characters import clock

HOUR = 3600
DAY = 24 * HOUR
WEEK = 7 * DAY


def marine(table, name, player, lost, *, resting=False, **values):
    """20 wounds and a Toughness Bonus of 4: up to 8 lost is light (H1)."""
    uid = table.sheet(name, player, toughness=40, max_wounds=20, wounds=20 - lost, **values)
    if resting:
        table.act(player or table.gm, uid, "rest")
    return uid


def spacer(table, name, player, rest):
    """Down to 1 of 12 PG, with CON 13: a coffee break gives 6 (X13)."""
    uid = table.sheet(name, player, constitution=13, max_hp=12, hp=1)
    table.act(player, uid, rest)
    return uid


def health(table, uid):
    return table.campaign.game.health(table.mechanics(uid))[0]


def jump(table, seconds):
    with writing(table.campaign):
        clock.jump(table.campaign, seconds)


def set_pace(table, speed=1, running=True):
    with writing(table.campaign):
        clock.set_pace(table.campaign, running=running, speed=speed)
