from campaigns.locking import writing
from campaigns.story.writing.posting import Draft, post_draft
from campaigns.visibility import Viewer
from characters import sheets
from combat.actions import submission
from combat.fights import lifecycle
from combat.fights.live import LiveFight
from rules.commands import Act, Start
from tests.factories import (
    PASSWORD,
    CampaignFactory,
    CharacterFactory,
    MemberFactory,
    PersonaFactory,
    SceneFactory,
    UserFactory,
)

__all__ = ["PASSWORD", "Group", "person"]


def person(username):
    return UserFactory(username=username)


class Group:
    """A campaign (clock stopped, one scene), its GM, two players, a spectator, and an outsider."""

    def __init__(self, system, **details):
        self.gm, self.ana, self.bea = person("gm"), person("ana"), person("bea")
        self.spectator, self.outsider = person("spectator"), person("outsider")
        self.campaign = CampaignFactory(system=system, gm__user=self.gm, **details)
        for user, role in (self.ana, "player"), (self.bea, "player"), (self.spectator, "spectator"):
            MemberFactory(campaign=self.campaign, user=user, role=role)
        self.scene = SceneFactory(campaign=self.campaign)

    def viewer(self, user):
        return Viewer.of(self.campaign, user)

    def persona(self, name, player=None, **details):
        """A persona with no sheet."""
        return PersonaFactory(campaign=self.campaign, name=name, player=player, **details)

    def post(self, user, body="<p>Hello.</p>", scene=None, **draft):
        with writing(self.campaign):
            return post_draft(self.viewer(user), scene or self.scene, Draft(body=body, **draft))

    def sheet(self, name, player=None, hidden=False, **values):
        """An approved player character or, with no player, an NPC. Returns its id."""
        sheet = CharacterFactory(
            campaign=self.campaign, name=name, player=player, hidden=hidden, values=values
        )
        return sheet.persona.uid

    def row(self, uid):
        return sheets.sheets_of(self.campaign).get(persona__uid=uid)

    def mechanics(self, uid):
        return self.row(uid).load().sheet

    def fight(self, *uids, hidden=(), **setup):
        entrants = [lifecycle.Entrant(uid, hidden=uid in hidden) for uid in uids]
        with writing(self.campaign):
            return lifecycle.start(self.viewer(self.gm), self.scene, entrants, Start(**setup))

    @property
    def live(self):
        return LiveFight(self.campaign.fights.get(scene=self.scene, ended=None))

    @property
    def acting(self):
        return [actor.id for actor in self.live.state.acting]

    def act(self, user, uid, *acts, body="", audience="open", **intent):
        """Each act is an action's key, or `(key, arguments)`. With none, the turn is passed."""
        acts = [Act(uid, each) if isinstance(each, str) else Act(uid, *each) for each in acts]
        draft = Draft(body=body, persona=uid, audience=audience)
        with writing(self.campaign):
            wish = submission.Intent(uid, acts, **intent)
            return submission.submit(self.viewer(user), self.scene, draft, wish)
