from django.db import migrations
from django.db.migrations.state import StateApps
from django.db.models import F, Q


def find_posts_by_players(apps: StateApps, _schema_editor: object) -> None:
    """Mark what a character's players wrote, and nothing that a GM wrote as it.

    Former roles are not on record. So a former player is someone who is not a GM now, and never
    did as GMs do: narrate in public, or speak as an NPC that is not theirs.
    """
    Campaign, Post = (apps.get_model("campaigns", name) for name in ("Campaign", "Post"))
    for campaign in Campaign.objects.only("pk"):
        posts = Post.objects.filter(scene__campaign=campaign, author__isnull=False)
        own = Q(persona__player=F("author"))
        narration = Q(persona=None, private=False) & ~Q(body="")
        like_a_gm = posts.filter(narration | Q(persona__npc=True) & ~own)
        gms = {
            *campaign.members.filter(role="gm").values_list("user", flat=True),
            *like_a_gm.order_by().values_list("author", flat=True).distinct(),
        }
        posts.filter(own | Q(persona__npc=False) & ~Q(author__in=gms)).update(by_player=True)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_unread_marks")]

    operations = [migrations.RunPython(find_posts_by_players, migrations.RunPython.noop)]
