"""What a player typed, as clean HTML."""

from django.utils.html import linebreaks


def from_text(text: str) -> str:
    return linebreaks(text.strip(), autoescape=True) if text.strip() else ""
