"""How long four rounds take when everyone looks in once a day, and sometimes forgets.

Five players and a GM fight six foes through the real services, on a fake clock. Each has an hour
of their own and misses 15% of days. On a visit a player posts one order, and the GM approves what
is waiting and sends the NPCs' suggested orders once. Nobody can fall, so no fight ends early.
"""

import random
import statistics
import sys
from datetime import UTC, datetime, timedelta
from typing import Any

from benchmarks.scratch import start_django

ROUNDS, PLAYERS, FOES, MISSED = 4, 5, 6, 0.15
MOST_DAYS = 60
SETTINGS: dict[str, dict[str, Any]] = {
    "default (48 h)": {},
    "24 h deadlines": {"round_hours": 24},
    "moderated": {"moderated": True},
    "one player never comes back": {},
}


def play(system: str, seed: int, pace: dict[str, Any], *, deserter: bool) -> tuple[float, int]:
    """Days until four rounds are over, and how many players' turns were played for them."""
    import time_machine

    from benchmarks.group import Group
    from combat.models import Pace
    from combat.tasks import sweep_deadlines

    chance = random.Random(seed)
    start = datetime(2030, 1, 7, tzinfo=UTC) + timedelta(hours=chance.uniform(0, 24))
    with time_machine.travel(start, tick=False) as clock:
        group = Group(system, seed, PLAYERS, FOES)
        Pace.objects.create(campaign=group.campaign, **pace)
        fight = group.fight()
        hours = {viewer.user: chance.uniform(0, 24) for viewer in group.players}
        hours[group.gm.user] = 24  # The GM started the fight at their own hour.
        viewers = [*group.players[deserter:], group.gm]
        visits = sorted(
            (start + timedelta(days=day, hours=hours[viewer.user]), index)
            for day in range(MOST_DAYS)
            for index, viewer in enumerate(viewers)
            if chance.random() >= MISSED
        )
        group.visit(group.gm)
        for at, index in visits:
            fight.refresh_from_db()
            while fight.round <= ROUNDS and fight.due_at and fight.due_at <= at:
                clock.move_to(fight.due_at)
                sweep_deadlines()
                fight.refresh_from_db()
            if fight.round > ROUNDS:
                break
            clock.move_to(at)
            group.visit(viewers[index])
            fight.refresh_from_db()
            if fight.round > ROUNDS:
                break
        days = (datetime.now(UTC) - start) / timedelta(days=1)
    automatic = fight.scene.posts.filter(
        persona__npc=False, cards__automatic=True, cards__deed__round__lte=ROUNDS
    )
    return days, automatic.distinct().count()


def main(fights: int = 60) -> None:
    start_django()
    print(f"Four rounds, {PLAYERS} players against {FOES} foes, {fights} fights a row")
    print("| Game | Settings | Median days | 90th percentile | Turns played automatically |")
    print("|---|---|---|---|---|")
    for system in ("deathwatch", "extincion"):
        for name, pace in SETTINGS.items():
            played = [play(system, n, pace, deserter="never" in name) for n in range(fights)]
            days = [each for each, _ in played]
            share = sum(count for _, count in played) / (fights * ROUNDS * PLAYERS)
            high = statistics.quantiles(days, n=10)[-1]
            print(
                f"| {system} | {name} | {statistics.median(days):.1f} | {high:.1f} | {share:.1%} |"
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
