from accounts.models import User
from campaigns.group.founding import found
from campaigns.locking import writing
from campaigns.models import Member, Persona, Scene
from campaigns.story.posting import Draft, post_draft
from campaigns.visibility import Viewer

PASSWORD = "a long and dull password"


def person(username):
    existing = User.objects.filter(username=username).first()
    return existing or User.objects.create_user(username, f"{username}@example.test", PASSWORD)


class Table:
    """A campaign (clock stopped, one scene), its GM, two players, a spectator, and an outsider."""

    def __init__(self, system, **details):
        self.gm, self.ana, self.bea = person("gm"), person("ana"), person("bea")
        self.spectator, self.outsider = person("spectator"), person("outsider")
        self.campaign = found(self.gm, "Ash Harbour", system, **{"clock_running": False, **details})
        for user, role in (self.ana, "player"), (self.bea, "player"), (self.spectator, "spectator"):
            Member.objects.create(campaign=self.campaign, user=user, role=role)
        self.scene = Scene.objects.create(campaign=self.campaign, title="The docks")

    def viewer(self, user):
        return Viewer.of(self.campaign, user)

    def persona(self, name, player=None, **details):
        """A persona with no sheet."""
        return Persona.objects.create(
            campaign=self.campaign, name=name, player=player, npc=player is None, **details
        )

    def post(self, user, body="<p>Hello.</p>", scene=None, **draft):
        with writing(self.campaign):
            return post_draft(self.viewer(user), scene or self.scene, Draft(body=body, **draft))
