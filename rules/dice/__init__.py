"""Dice notation, and the sources that faces come from."""

from rules.dice.notation import LIMITS, DiceError, Formula, Limits, Term, parse
from rules.dice.rolling import Die, Result, roll
from rules.dice.sources import Scripted, Seeded, Source, SystemDice

__all__ = [
    "LIMITS",
    "DiceError",
    "Die",
    "Formula",
    "Limits",
    "Result",
    "Scripted",
    "Seeded",
    "Source",
    "SystemDice",
    "Term",
    "parse",
    "roll",
]
