from django import template

from campaigns.story.reading import unread
from campaigns.visibility import Viewer

register = template.Library()


@register.simple_tag
def scenes_of(viewer: Viewer) -> list[unread.SceneEntry]:
    return unread.scene_list(viewer)
