"""Keeps the players' list of characters in step with whom a fight has shown them."""

from accounts.models import save_fields
from characters.models import Sheet


def unmask(sheet: Sheet) -> None:
    """List a hidden persona that the fight has just revealed."""
    save_fields(sheet.persona, hidden=False)
    save_fields(sheet, unmasked=True)


def mask_again(sheet: Sheet) -> None:
    """Unlist a persona whose reveal was undone. One that the players knew before stays."""
    if sheet.unmasked:
        save_fields(sheet.persona, hidden=True)
        save_fields(sheet, unmasked=False)
