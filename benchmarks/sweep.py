"""The recovery sweep costs what is due, not what exists.

python -m benchmarks.sweep
"""

import time

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from benchmarks import scratch

PARTY = 5
DAY = 86_400


def main() -> None:
    scratch.start_django()
    from characters.models import Sheet
    from characters.tasks import sweep_recovery

    def timed(campaigns: int, party: int, *, due: bool) -> tuple[float, int]:
        """Seconds and, with nothing due, queries. What it made is rolled back."""
        with transaction.atomic():
            _wound(campaigns, party, due=due)
            began, queries = time.perf_counter(), CaptureQueriesContext(connection)
            if due:
                sweep_recovery()
            else:
                with queries:
                    sweep_recovery()
            took = time.perf_counter() - began
            if Sheet.objects.filter(due_at__lte=timezone.now()).exists():
                raise RuntimeError("The sweep left someone unhealed")
            transaction.set_rollback(True)
        return took, 0 if due else len(queries)

    idle, queries = timed(10_000, 1, due=False)
    print(f"10,000 campaigns, nothing due: {queries} queries, {idle * 1000:.1f} ms")
    few, many = (timed(n // PARTY, PARTY, due=True)[0] for n in (1_000, 10_000))
    print(f"1,000 due characters, {PARTY} a campaign: {few:.2f} s")
    print(f"10,000 due characters: {many:.2f} s, {many / few:.1f} times as long (goal: 12 or less)")


def _wound(campaigns: int, party: int, *, due: bool) -> None:
    """Copies of one wounded character, whose day of healing has just ended or just begun."""
    from accounts.models import User
    from campaigns.group.founding import found
    from campaigns.locking import writing
    from campaigns.models import Campaign, Persona, Role
    from campaigns.visibility import Viewer
    from characters import creation
    from characters.models import Sheet

    player = User.objects.create_user("sweep-benchmark")
    first = found(player, "Pattern", "deathwatch", clock_running=False)
    with writing(first):
        values = {"toughness": 40, "max_wounds": 20, "wounds": 15}
        pattern = creation.create(Viewer(first, player, Role.PLAYER), "Patient", values)
    made = Campaign.objects.bulk_create(
        Campaign(name="Copy", system="deathwatch", clock_seconds=DAY * due)
        for _ in range(campaigns)
    )
    personas = Persona.objects.bulk_create(
        Persona(campaign=campaign, name="Patient", player=player)
        for campaign in made
        for _ in range(party)
    )
    Sheet.objects.bulk_create(
        Sheet(
            campaign=persona.campaign,
            persona=persona,
            actor=pattern.actor | {"id": persona.uid},
            approved=True,
            due=DAY,
            due_at=persona.campaign.real_time(DAY),
        )
        for persona in personas
    )


if __name__ == "__main__":
    main()
