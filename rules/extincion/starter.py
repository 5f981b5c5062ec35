"""Gear, antagonists and a crew to start a campaign with."""

from typing import Any

from rules.extincion.sheet import ATTRIBUTES
from rules.game import Foe

_EQUIPMENT: dict[str, dict[str, Any]] = {
    "pipe_wrench": {"kind": "melee", "held": True},
    "fire_axe": {"kind": "melee", "held": True},
    "shock_baton": {"kind": "melee", "held": True},
    "cutting_torch": {"kind": "melee", "held": True, "ongoing": True},
    "service_pistol": {"kind": "ranged", "held": True, "usage": 8},
    "rivet_gun": {"kind": "ranged", "held": True, "usage": 10, "reach": "near"},
    "survey_rifle": {"kind": "ranged", "held": True, "usage": 6, "reach": "distant"},
    "incinerator": {"kind": "ranged", "held": True, "usage": 4, "reach": "near", "ongoing": True},
    "first_aid_kit": {"usage": 6},
    "flashlight": {"usage": 10},
    "flares": {"usage": 6},
    "oxygen_bottle": {"usage": 8},
    "sealant_foam": {"usage": 6},
    "motion_sensor": {},
    "tool_roll": {},
}
_ARMOUR = {"hard_hat": 1, "work_overalls": 2, "security_vest": 4, "vacuum_suit": 5, "loader_rig": 8}


def _item(key: str) -> dict[str, Any]:
    return {"name": f"@item.{key}", **_EQUIPMENT[key]}


def _armour(key: str) -> dict[str, Any]:
    return {"name": f"@item.{key}", "max_points": _ARMOUR[key]}


ARMOURY = {
    "equipment": tuple(map(_item, _EQUIPMENT)),
    "armour": tuple(map(_armour, _ARMOUR)),
}

FOES = (
    Foe("@foe.duct_louse", {"level": 1, "max_hp": 2, "damage": "1"}),
    Foe("@foe.wreck_picker", {"level": 1}),
    Foe("@foe.thawed_sleeper", {"level": 1, "damage": "1d4"}),
    Foe("@foe.sentry_lamp", {"level": 1, "ranged": True, "reach": "near"}),
    Foe("@foe.debt_collector", {"level": 2, "ranged": True, "armour": [_armour("work_overalls")]}),
    Foe("@foe.bilge_weeper", {"level": 2, "damage": "1", "ongoing": True}),
    Foe("@foe.cable_nest", {"level": 3, "damage": "1d3", "attacks": 2}),
    Foe("@foe.runaway_loader", {"level": 3, "damage": "1d6", "armour": [_armour("loader_rig")]}),
    Foe("@foe.borrowed_voice", {"level": 4}),
    Foe("@foe.hull_mother", {"level": 6, "max_hp": 32, "damage": "2d6"}),
)


def _recruit(role: str, scores: tuple[int, ...], hp: int, armour: str, *kit: str) -> dict[str, Any]:
    return {
        "character_class": f"@class.{role}",
        "level": 2,
        **dict(zip(ATTRIBUTES, scores, strict=True)),
        "max_hp": hp,
        "armour": [_armour(armour)],
        "equipment": [_item(key) for key in kit],
    }


RECRUITS = (
    _recruit("guard", (13, 14, 12, 13, 9, 10), 15, "security_vest", "service_pistol", "flares"),
    _recruit("mechanic", (15, 11, 14, 10, 12, 8), 16, "vacuum_suit", "pipe_wrench", "tool_roll"),
    _recruit("medic", (9, 13, 11, 14, 15, 12), 12, "work_overalls", "rivet_gun", "first_aid_kit"),
    _recruit("pilot", (10, 15, 10, 12, 11, 14), 13, "hard_hat", "survey_rifle", "flashlight"),
)
