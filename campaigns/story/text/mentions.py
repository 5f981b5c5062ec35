"""`@username` and `@Name of a persona` in a post."""

import re
from collections.abc import Iterable
from html import escape

from accounts.models import User
from campaigns.models import Persona, Post
from campaigns.story.text.plaintext import plain
from campaigns.visibility import readers
from rules.text import fold


def _pattern(names: Iterable[str], *otherwise: str) -> str:
    longest_first = map(re.escape, sorted(filter(None, names), key=len, reverse=True))
    return rf"(?<![\w/])@({'|'.join([*longest_first, *otherwise])})(?!\w)"


def mentioned(post: Post) -> list[User]:
    """The members whom a post names and who may read it, its author aside."""
    if "@" not in post.body and "@" not in post.notes:
        return []
    campaign = post.scene.campaign
    members = list(campaign.members.select_related("user").order_by("pk"))
    names = [(fold(member.user.username), member.user.pk) for member in members]
    played = campaign.personas.filter(hidden=False, player__isnull=False)
    names += [(fold(name), player) for name, player in played.values_list("name", "player")]
    text = fold(f"{plain(post.body)} {post.notes}")
    found = set(re.findall(_pattern(name for name, _ in names), text))
    wanted = {user for name, user in names if name in found} - {post.author_id}
    return readers(post, [member for member in members if member.user_id in wanted])


def highlighted(html: str, personas: Iterable[Persona]) -> str:
    if "@" not in html:
        return html
    names = (escape(persona.name, quote=False) for persona in personas if persona.player_id)
    tag = r"""<(?:[^>"]|"[^"]*")*>"""
    return re.sub(
        tag + "|" + _pattern(names, r"\w+"),
        lambda found: f'<span class="mention">{found[0]}</span>' if found[1] else found[0],
        html,
        flags=re.IGNORECASE,
    )
