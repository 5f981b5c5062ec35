"""Test data. Each factory makes whatever its row needs and is not given."""

import factory
from allauth.account.models import EmailAddress
from factory.django import DjangoModelFactory, Password

from accounts.models import User
from campaigns.locking import writing
from campaigns.models import Campaign, Member, Persona, Post, Role, Scene
from campaigns.visibility import Viewer
from characters import creation
from characters.models import Sheet

PASSWORD = "a long and dull password"


class UserFactory(DjangoModelFactory):
    """A username that is taken gives its user. `confirmed=False` leaves the address unconfirmed."""

    class Meta:
        model = User

    username = factory.Sequence(lambda n: f"user{n}")
    email = factory.LazyAttribute(lambda user: f"{user.username}@example.test")
    password = Password(PASSWORD)

    @classmethod
    def _create(cls, model_class, confirmed=True, **fields):
        if (user := User.objects.filter(username=fields["username"]).first()) is None:
            user = User.objects.create(**fields)
            if confirmed:
                EmailAddress.objects.create(
                    user=user, email=user.email, primary=True, verified=True
                )
        return user


class MemberFactory(DjangoModelFactory):
    class Meta:
        model = Member

    campaign = factory.SubFactory("tests.factories.CampaignFactory")
    user = factory.SubFactory(UserFactory)
    role = Role.PLAYER


class CampaignFactory(DjangoModelFactory):
    """A private campaign with its clock stopped. `gm__user` says who its GM is."""

    class Meta:
        model = Campaign
        skip_postgeneration_save = True

    name = "Ash Harbour"
    system = "deathwatch"
    clock_running = False
    gm = factory.RelatedFactory(MemberFactory, "campaign", role=Role.GM)


class SceneFactory(DjangoModelFactory):
    class Meta:
        model = Scene

    campaign = factory.SubFactory(CampaignFactory)
    title = "The docks"


class PersonaFactory(DjangoModelFactory):
    """A persona with no sheet. With no player, it is an NPC."""

    class Meta:
        model = Persona

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence(lambda n: f"Persona {n}")
    player = None
    npc = factory.LazyAttribute(lambda persona: persona.player is None)


class PostFactory(DjangoModelFactory):
    """Only the row. `Group.post` goes through the service, which also rolls and notifies."""

    class Meta:
        model = Post

    scene = factory.SubFactory(SceneFactory)
    body = "<p>Hello.</p>"


class CharacterFactory(DjangoModelFactory):
    """An approved sheet and its persona, as the game makes them. With no player, an NPC."""

    class Meta:
        model = Sheet

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence(lambda n: f"Character {n}")
    player = None
    hidden = False
    values = factory.Dict({})

    @classmethod
    def _create(cls, model_class, campaign, name, player, hidden, values):
        maker = player or campaign.members.filter(role=Role.GM).earliest("pk").user
        with writing(campaign):
            viewer = Viewer.of(campaign, maker)
            sheet = creation.create(viewer, name, values, npc=player is None, hidden=hidden)
            creation.approve(sheet)
        return sheet
