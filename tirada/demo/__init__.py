"""The demo: two campaigns, made by really playing them."""

import json
from collections import Counter

from django.conf import settings
from django.db import transaction
from django.utils import translation

from accounts.models import User
from campaigns.group.founding import found
from campaigns.ids import new_uid
from campaigns.locking import writing
from campaigns.models import Campaign, Member, Post, Role, Scene
from campaigns.story.text import prose
from campaigns.story.writing.posting import Draft, post_draft
from campaigns.visibility import Viewer
from characters import clock, creation
from characters.armoury import foes_of
from characters.models import Sheet
from combat.actions import submission
from combat.fights import lifecycle
from combat.fights.live import LiveFight
from rules import autopilot
from rules.commands import Act, Start
from tirada.cli import CommandError
from tirada.demo.stories import STORIES, Story

PLAYERS = ("player1", "player2", "player3", "player4")
ACCOUNTS = ("gm", *PLAYERS, "reader", "outsider")
FIRST_HEAL_SECONDS = 120


def ensure(posts: int = 0) -> dict[str, str]:
    """Make the demo, once. Returns its passwords, which are kept in the data folder."""
    record = settings.DATA_DIR / "demo-logins.json"
    taken = User.objects.filter(username__in=ACCOUNTS).first()
    if taken and not record.exists():
        raise CommandError(
            f"This site already has a user called {taken.username!r}, and no demo. "
            "Set TIRADA_DATA_DIR to an empty folder to try the demo."
        )
    if taken:
        for story in STORIES:
            for campaign in Campaign.objects.filter(name=story.name, members__user__username="gm"):
                if scene := campaign.scenes.order_by("pk").first():
                    _pad(story, scene, posts)
        return dict(json.loads(record.read_text()))
    passwords = {username: new_uid() for username in ACCOUNTS}
    with transaction.atomic():
        users = {name: User.objects.create_user(name, "", passwords[name]) for name in ACCOUNTS}
        resting = []
        for story in STORIES:
            with translation.override(story.language):
                resting.append(_Demo(story, users).play(posts))
        for sheet in resting:
            with writing(sheet.campaign):
                sheet.refresh_from_db(fields=["due"])
                ahead = (sheet.due or 0) - sheet.campaign.story_time() - FIRST_HEAL_SECONDS
                clock.jump(sheet.campaign, ahead)
        record.touch(mode=0o600)
        record.write_text(json.dumps(passwords))
    return passwords


class _Demo:
    def __init__(self, story: Story, users: dict[str, User]) -> None:
        self.story = story
        self.campaign = campaign = found(
            users["gm"],
            story.name,
            story.system,
            description=story.description,
            language=story.language,
        )
        for name, role in (*((name, Role.PLAYER) for name in PLAYERS), ("reader", Role.SPECTATOR)):
            Member.objects.create(campaign=campaign, user=users[name], role=role)
        self.gm = Viewer(campaign, users["gm"], Role.GM)
        self.players = [Viewer(campaign, users[name], Role.PLAYER) for name in PLAYERS]
        self.scene = Scene.objects.create(campaign=campaign, title=story.scene)
        self.party: list[Sheet] = []

    def play(self, posts: int) -> Sheet:
        """Play the story. Returns the sheet of the one who is left resting."""
        story = self.story
        with writing(self.campaign):
            recruits = self.campaign.game.recruits
            for viewer, name, values in zip(self.players, story.party, recruits, strict=False):
                self.party.append(creation.create(viewer, name, values))
                creation.approve(self.party[-1])
        for who, text in story.opening:
            self._say(who, text)
        _pad(story, self.scene, posts)
        wounded = self.party[-1].persona.uid
        self._act(None, wounded, [Act(wounded, story.wound, {"amount": 6, "ignore_armour": True})])
        self._act(3, wounded, [Act(wounded, story.rest, dict(story.rest_args))], story.resting)
        self._say(None, story.whisper, private=True, recipients=(self.party[0].persona.uid,))
        self._say(None, "", formula=story.hidden_roll[0], label=story.hidden_roll[1], audience="gm")
        self._say(None, story.alarm)
        self._fight()
        return self.party[-1]

    def _voice(self, who: int | None) -> tuple[Viewer, str]:
        return (self.gm, "") if who is None else (self.players[who], self.party[who].persona.uid)

    def _say(self, who: int | None, text: str, **details: object) -> None:
        viewer, persona = self._voice(who)
        with writing(self.campaign):
            draft = Draft(body=prose.from_text(text), persona=persona, **details)  # type: ignore[arg-type]
            post_draft(viewer, self.scene, draft)

    def _act(self, who: int | None, actor: str, acts: list[Act], text: str = "") -> None:
        viewer, persona = self._voice(who)
        by_hand = acts and self.campaign.game.actions[acts[0].action].when == "gm"
        draft = Draft(body=prose.from_text(text), persona=persona if by_hand else actor)
        with writing(self.campaign):
            submission.submit(viewer, self.scene, draft, submission.Intent(actor, acts))

    def _fight(self) -> None:
        """Fight one round, or less if a side is close to losing: it has to be left open."""
        fighters = [sheet.persona.uid for sheet in self.party[:-1]]
        with writing(self.campaign):
            foes = {foe.name: foe for foe in foes_of(self.campaign)}
            made = [
                s for name, n in self.story.foes for s in creation.spawn(self.gm, foes[name], n)
            ]
            everyone = [*fighters, *(sheet.persona.uid for sheet in made)]
            entrants = [lifecycle.Entrant(uid) for uid in everyone]
            fight = lifecycle.start(self.gm, self.scene, entrants, Start(self.story.distance))
        for _ in range(len(everyone) * 2):
            live = LiveFight.of(fight)
            state = live.state
            sides = Counter(a.side for a in state.order if not live.game.is_down(a.sheet))
            actor = state.acting[0]
            if state.pending or min(sides.values()) < 3 or (live.fight.round > 1 and actor.player):
                return
            who = fighters.index(actor.id) if actor.id in fighters else None
            text = "" if who is None else self.story.blows[who]
            self._act(who, actor.id, autopilot.plan(state, actor.id)[: submission.MOST_ACTS], text)


def _pad(story: Story, scene: Scene, total: int) -> None:
    """Fill a scene with copies of really posted lines, in bulk: there may be 200,000."""
    missing = total - scene.posts.count()
    if missing <= 0:
        return
    campaign = scene.campaign
    gm = Viewer(campaign, User.objects.get(username="gm"), Role.GM)
    with writing(campaign):
        lines = story.filler[:missing]
        models = [post_draft(gm, scene, Draft(body=prose.from_text(line))) for line in lines]
        columns = [f.attname for f in Post._meta.concrete_fields if f.name not in ("id", "uid")]
        patterns = [{column: getattr(post, column) for column in columns} for post in models]
        for start in range(len(lines), missing, 5000):
            batch = range(start, min(missing, start + 5000))
            Post.objects.bulk_create(Post(**patterns[n % len(patterns)]) for n in batch)
