"""Healing, medicine and Fate, and what story time does to a sheet."""
