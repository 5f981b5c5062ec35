from django.dispatch import Signal

post_published = Signal()
"""`post`, and `mentioned`: the users it names with an @ who may read it. Sent inside the write."""

persona_renamed = Signal()
"""`persona`, for whoever keeps a copy of its name. Sent inside the write."""
