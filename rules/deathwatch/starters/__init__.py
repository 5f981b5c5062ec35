"""The armoury, foes and ready-made characters that a campaign starts with."""
