"""The GM's hand on the story clock. Whatever writes runs inside the campaign's write."""

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.locking import Declined
from campaigns.models import Campaign
from characters import recovery, sheets
from characters.models import Sheet

FASTEST = 86_400


def set_pace(campaign: Campaign, *, running: bool, speed: int) -> None:
    """Start or stop the clock, at `speed` story seconds to a real one."""
    if not 1 <= speed <= FASTEST:
        raise Declined("clock_speed", _("The clock's speed is from 1 to %(most)s."), most=FASTEST)
    _set(campaign, 0, running, speed)


def jump(campaign: Campaign, seconds: int) -> None:
    check_jump(seconds)
    _set(campaign, seconds, campaign.clock_running, campaign.clock_speed)


def check_jump(seconds: int) -> None:
    most = settings.LIMITS["jump_days"]
    if seconds <= 0:
        raise Declined("jump_backward", _("The clock only jumps forward."))
    if seconds > most * 86_400:
        raise Declined("jump_too_long", _("One jump can be at most %(days)s days."), days=most)


def affected_by(campaign: Campaign, seconds: int) -> list[Sheet]:
    """Those to whom something would happen in a jump. Nothing is rolled to find out."""
    return list(sheets.sheets_of(campaign).filter(due__lte=campaign.story_time() + seconds))


def _set(campaign: Campaign, ahead: int, running: bool, speed: int) -> None:
    now = timezone.now()
    campaign.clock_seconds = campaign.story_time(now) + ahead
    campaign.clock_since, campaign.clock_running, campaign.clock_speed = now, running, speed
    campaign.save(update_fields=["clock_seconds", "clock_since", "clock_running", "clock_speed"])
    recovery.catch_up(campaign)
    recovery.reschedule(campaign)
