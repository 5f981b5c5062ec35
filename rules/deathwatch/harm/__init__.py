"""Damage: where it lands, the wounds and critical effects it causes, and conditions."""
