"""How `campaigns` lets higher apps follow what it does without calling upward.

All are sent inside the campaign's write. A receiver may raise `Declined` to stop it.
"""

from django.dispatch import Signal

scene_closed = Signal()
"""`scene`, `user`."""

players_changed = Signal()
"""`campaign`: a persona changed hands, or a member left or changed role."""
