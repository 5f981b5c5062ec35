"""Tests: their targets, their dice, and the Fate spent on them."""
