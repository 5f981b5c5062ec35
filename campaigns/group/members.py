"""Who is in a campaign, and who plays whom. Everything here runs inside the campaign's write."""

from django.utils.translation import gettext as _

from accounts.models import User, save_fields
from campaigns.locking import Declined
from campaigns.models import Campaign, Invitation, Loan, Member, Persona, Role, Wait
from campaigns.news import comings, waits
from campaigns.signals import players_changed
from campaigns.visibility import Viewer
from rules.text import fold

_RANKS = [Role.SPECTATOR, Role.PLAYER, Role.GM]


def named(campaign: Campaign, username: str) -> Member:
    for member in campaign.members.select_related("user"):
        if member.user.username == username:
            return member
    raise Declined("not_a_member", _("That person is not in this campaign."))


def username_meant(campaign: Campaign, typed: str) -> str:
    """The member's name that is typed, give or take case and accents. Blank if there is none."""
    usernames = campaign.members.values_list("user__username", flat=True)
    alike = [each for each in usernames if fold(each) == fold(typed)]
    closest = [each for each in alike if each.lower() == typed.lower()] or alike
    if typed in closest:
        return typed
    if len(closest) > 1:
        cause = _("More than one member could be “%(name)s”. Type the username exactly.")
        raise Declined("ambiguous_name", cause, name=typed)
    return closest[0] if closest else ""


def would_change(invitation: Invitation, member: Member | None) -> bool:
    """Whether accepting would give anything: it never lowers a role, nor gives a GM a character."""
    if member is None:
        return True
    if invitation.persona_id:
        return member.role != Role.GM
    return _RANKS.index(Role(invitation.role)) > _RANKS.index(Role(member.role))


def accept(campaign: Campaign, secret: str, user: User) -> None:
    invitation = campaign.invitations.filter(secret=secret).first()
    member = campaign.members.filter(user=user).first()
    if invitation is None:
        raise Declined("invitation_gone", _("This invitation no longer works."))
    if campaign.archived:
        raise Declined("archived", _("This campaign is archived."))
    if not would_change(invitation, member):
        return
    if invitation.persona and invitation.persona.player_id not in (None, user.pk):
        raise Declined("character_taken", _("Somebody already plays that character."))
    if member is None:
        member = Member.objects.create(campaign=campaign, user=user, role=invitation.role)
        comings.tell(member, comings.JOINED)
    else:
        change_role(member, invitation.role)
    if invitation.works_once:
        invitation.delete()
    if invitation.persona:
        assign(invitation.persona, user)


def change_role(member: Member, role: str) -> None:
    if role not in Role.values:
        raise Declined("unknown_role", _("Choose one of the roles on the list."))
    if role == member.role:
        return
    _check_not_last_gm(member)
    save_fields(member, role=role)
    if role == Role.SPECTATOR:
        member.loans.all().delete()
        _unassign_all(member.campaign, member.user)
    else:
        _send_players_changed(member.campaign)


def remove(member: Member) -> None:
    """Remove a member. Their posts and rolls stay, and their characters pass to the GM."""
    _check_not_last_gm(member)
    member.delete()
    _unassign_all(member.campaign, member.user)
    member.campaign.notices.filter(user=member.user).delete()
    comings.tell(member, comings.LEFT)


def pass_campaign(gm: Member, heir: Member) -> None:
    if gm.pk == heir.pk:
        raise Declined("no_successor", _("Choose somebody else to take over."))
    change_role(heir, Role.GM)
    change_role(gm, Role.PLAYER)


def owner_of(persona: Persona) -> User | None:
    """Who has lent the character out."""
    loan = Loan.objects.filter(persona=persona).select_related("owner__user").first()
    return loan.owner.user if loan else None


def may_hand_over(viewer: Viewer, persona: Persona) -> bool:
    if persona.npc:
        return viewer.plays and viewer.is_gm
    return viewer.plays and (viewer.is_gm or viewer.user == (owner_of(persona) or persona.player))


def hand_over(viewer: Viewer, persona: Persona, to: Member | None) -> None:
    """Pass a character on. A player lends it, and may take it back; the GM gives it for good."""
    persona.refresh_from_db()
    if not may_hand_over(viewer, persona):
        raise Declined("not_your_character", _("That is not one of your characters."))
    if to and to.role == Role.SPECTATOR:
        raise Declined(
            "spectator", _("A spectator cannot play a character. Make them a player first.")
        )
    if to and persona.hidden and to.role != Role.GM:
        raise Declined(
            "character_hidden", _("Reveal this character before you give it to a player.")
        )
    player = to.user if to else None
    assign(persona, player)
    if not viewer.is_gm and player != viewer.user:
        Loan.objects.create(persona=persona, owner=named(viewer.campaign, str(viewer.user)))


def assign(persona: Persona, player: User | None) -> None:
    """Set a character's player, and pass its waits on. With none, it is the GM's to play."""
    Loan.objects.filter(persona=persona).delete()
    previous, persona.player = persona.player, player
    if previous == player:
        return
    persona.save(update_fields=["player"])
    if player:
        Invitation.objects.filter(persona=persona).delete()
    _send_players_changed(persona.campaign)
    if previous:
        left = Wait.objects.filter(persona=persona, user=previous)
        waits.pass_on(persona.campaign, left, player)


def _unassign_all(campaign: Campaign, user: User) -> None:
    campaign.personas.filter(player=user).update(player=None)
    _send_players_changed(campaign)
    waits.pass_on(campaign, campaign.waits.filter(user=user), None)


def _send_players_changed(campaign: Campaign) -> None:
    players_changed.send(Campaign, campaign=campaign)


def _check_not_last_gm(leaving: Member) -> None:
    others = leaving.campaign.members.filter(role=Role.GM).exclude(pk=leaving.pk)
    if leaving.role == Role.GM and not others.exists():
        raise Declined("only_gm", _("A campaign needs a GM. Make somebody else GM first."))
