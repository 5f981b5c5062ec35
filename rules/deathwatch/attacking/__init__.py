"""Attacks of every kind, the defences against them, and their odds."""
