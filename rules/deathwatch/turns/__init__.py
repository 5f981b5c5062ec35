"""Turns: their order, what actions cost, moving, and handling equipment."""
