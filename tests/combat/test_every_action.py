"""Each action of each game, posted through the real forms."""

import pytest

import rules
from campaigns import rolls
from campaigns.locking import writing
from campaigns.models import Card
from combat.fights import lifecycle
from rules.commands import Edit
from tests.cast import Group
from tests.combat.conftest import RIFLE, SOLDIER
from tests.pages import visit
from tests.third_game import registered  # noqa: F401

PISTOL = RIFLE | {"name": "Pistol", "pistol": True, "hands": 1}
SWORD = {"name": "Sword", "damage": "1d10", "hands": 1}
HERO = SOLDIER | {
    "max_fate": 3,
    "weapons": [PISTOL, SWORD, SWORD | {"name": "Spare"}],
    "talents": ["Swift Attack"],
    "skills": ["medicae"],
    "psy_rating": 2,
    "powers": [{"name": "Bolt", "range": 50, "damage": "1d10"}],
    "mount_agility": 50,
}
IN_MELEE = {
    *("guarded_attack", "all_out_attack", "multiple_attacks", "stun", "knock_down", "feint"),
    *("grapple", "disengage", "manoeuvre", "parry"),
}
# With every attack die at 5, every dodge at 99 and every contest won: what each action tells.
TOLD = {
    "standard_attack": "wounded",
    "guarded_attack": "wounded",
    "all_out_attack": "wounded",
    "multiple_attacks": "wounded",
    "stun": "stun_rolled",
    "charge": "charged",
    "knock_down": "prone",
    "feint": "feinted",
    "suppressing_fire": "suppressed",
    "overwatch": "watching",
    "defensive_stance": "on_guard",
    "grapple": "grappled",
    "full_auto_burst": "wounded",
    "semi_auto_burst": "wounded",
    "disengage": "disengaged",
    "run": "ran",
    "manoeuvre": "driven",
    "stand_or_mount": "mounted",
    "move": "moved",
    "tactical_advance": "advanced",
    "jump": "jumped_across",
    "aim": "aimed",
    "called_shot": "called",
    "focus_power": "focused",
    "ready": "readied",
    "dodge": "dodge_failed",
    "parry": "parried",
    "reload": "reloaded",
    "delay": "delayed",
    "use_skill": "passed",
}


def told():
    return [event.kind for card in Card.objects.all() for event in rolls.events_of(card)]


def thread(group, user, query=""):
    return visit(user, group.scene.get_absolute_url(), query=query)


def post(page, action, /, **arguments):
    done = page.choose(action, **arguments).press("Post", {"body": f"About {action}."})
    assert done.errors == []
    assert f"About {action}." in done.soup.select_one("#thread").text


def answer(group, user, choice):
    page = thread(group, user)
    page.press(page.soup.select_one(f"[name=choice][value={choice}]").text)


def direct(group, command):
    with writing(group.campaign):
        lifecycle.direct(group.viewer(group.gm), group.live, command)


def test_these_are_the_thirty():
    assert sorted(TOLD) == sorted(rules.deathwatch.ACTIONS)
    assert len(TOLD) == 30


@pytest.mark.parametrize("action", TOLD)
def test_deathwatch(group, dice, action):
    hero = group.sheet("Hero", group.ana, **HERO)
    foe = group.sheet("Foe", **SOLDIER | {"weapons": [PISTOL, SWORD], "max_wounds": 99})
    good = {purpose: [5] * 3 for purpose in ("attack", "test", "focus", "parry", "damage")}
    dice(initiative=[9, 1], dodge=[99], resist=[99], **good)
    group.campaign.sheets.filter(persona__uid=foe).update(standing={"defence": "dodge"})
    group.campaign.sheets.filter(persona__uid=hero).update(standing={"defence": "ask"})
    group.fight(hero, foe, distance=1 if action in IN_MELEE else 10)
    if action in ("dodge", "parry"):
        post(thread(group, group.ana), "end_turn")
        weapon = "sword" if action == "parry" else "pistol"
        post(thread(group, group.gm, f"?persona={foe}"), "standard_attack", weapon=weapon)
        answer(group, group.ana, action)
    else:
        if action == "reload":
            direct(group, Edit(hero, {"weapons": [PISTOL | {"ammo": 0, "ready": True}]}))
        post(thread(group, group.ana), action)
    assert TOLD[action] in told()


def test_deathwatch_first_aid_and_a_delayed_shot(group, dice):
    hero = group.sheet("Hero", group.ana, **HERO)
    hurt = group.sheet("Hurt", group.bea, **SOLDIER, wounds=6)
    foe = group.sheet("Foe", **SOLDIER)
    dice(medicae=[5], initiative=[9, 1], attack=[5], dodge=[99], damage=[6])
    post(thread(group, group.ana), "first_aid", patient=hurt)
    assert group.mechanics(hurt).wounds == 10
    group.fight(hero, foe)
    post(thread(group, group.ana), "delay")
    assert group.acting == [foe]
    post(thread(group, group.ana), "delayed_action", action="standard_attack", target=foe)
    assert (group.mechanics(foe).wounds, group.acting) == (7, [foe])


SURVIVOR = dict.fromkeys(("strength", "dexterity", "constitution", "nerves", "charisma"), 12) | {
    "intelligence": 12,
    "max_hp": 10,
    "equipment": [
        {"name": "Wrench", "kind": "melee", "held": True},
        {"name": "Flares", "usage": 6},
    ],
}


@pytest.fixture
def ship(db, dice):
    group = Group("extincion")
    group.lu = group.sheet("Lu", group.ana, **SURVIVOR, hp=2)
    group.gael = group.sheet("Gael", group.bea, **SURVIVOR)
    group.thing = group.sheet("Thing", level=1, max_hp=30)
    return group


@pytest.mark.parametrize("action", rules.extincion.ACTIONS)
def test_extincion(ship, dice, action):
    dice(
        initiative=[1, 1], attack=[1], damage=[4], dodge=[1], parry=[1], usage=[1], consequence=[1]
    )
    if action in ("coffee_break", "hit_the_bunk"):
        post(thread(ship, ship.ana), action)
        assert ship.mechanics(ship.lu).rest.kind == action
        return
    ship.campaign.sheets.filter(persona__uid=ship.lu).update(standing={"defence": "ask"})
    ship.fight(ship.lu, ship.gael, ship.thing, distance=12 if action == "move" else 1)
    if action in ("dodge", "parry"):
        ship.act(ship.ana, ship.lu)
        ship.act(ship.bea, ship.gael)
        post(thread(ship, ship.gm, f"?persona={ship.thing}"), "attack", target=ship.lu)
        answer(ship, ship.ana, action)
    elif action == "carry_to_safety":
        direct(ship, Edit(ship.gael, {"hp": 0}))
        post(thread(ship, ship.ana), action)
    else:
        post(thread(ship, ship.ana), action, **({"item": "flares"} if action == "use_item" else {}))
    purposes = [roll.purpose for roll in ship.campaign.rolls.exclude(purpose="initiative")]
    match action:
        case "attack":
            assert ship.mechanics(ship.thing).hp == 26
        case "move":
            assert ship.live.state.actor(ship.lu).at == (11, 0)
        case "use_item":
            assert ship.mechanics(ship.lu).equipment[1].usage == 4
        case "carry_to_safety":
            assert (ship.row(ship.gael).fight, ship.mechanics(ship.gael).hp > 0) == ("", True)
        case _:
            assert purposes == [action]


def test_a_third_game_plays_through_the_same_pages(db, dice, registered):  # noqa: F811
    group = Group("duel")
    uid = group.campaign.uid
    dice(speed=[6, 1], attack=[1, 1, 1], damage=[3, 2, 3])
    sheet = visit(group.ana, "new_character", uid).press("Save", {"f-title": "Inés"})
    assert "Inés" in sheet.text
    start = visit(group.gm, "new_fight", uid)
    bravo = start.soup.select_one("[name^=n-]")["name"]
    start.press("Roll initiative", {bravo: 1})
    post(thread(group, group.ana), "attack")
    visit(group.gm, "dashboard", uid).follow("NPCs' turns (1)").press("Send the orders")
    post(thread(group, group.ana), "attack")
    dashboard = visit(group.gm, "dashboard", uid)
    assert "Only one side is left standing." in dashboard.text
    dashboard.follow("End the fight").press("End the fight")
    assert "4/6" in visit(group.ana, "characters", uid).text
    for route in ("rules", "armoury", "house_rules", "infirmary", "award", "foes", "whole_party"):
        assert visit(group.gm, route, uid).errors == []
