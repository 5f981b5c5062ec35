from django.dispatch import Signal

post_published = Signal()
"""`post`, and `mentioned`: the users it names with an @ who may read it. Sent inside the write."""
