from django.contrib import admin

from characters.models import Armoury, Award, Deed, Foe, Honour, Sheet


class Browsable(admin.ModelAdmin):  # type: ignore[type-arg]
    """Relations are shown by id: a list of every row would not fit on a page."""

    @property
    def raw_id_fields(self) -> list[str]:  # type: ignore[override]
        return [field.name for field in self.opts.fields if field.is_relation]


_BY_NAME = {"list_display": ["name", "campaign"], "search_fields": ["name", "campaign__name"]}

admin.site.register(Foe, Browsable, **_BY_NAME)
admin.site.register(Honour, Browsable, **_BY_NAME)
admin.site.register(Armoury, Browsable, search_fields=["campaign__name"])
admin.site.register(Award, Browsable, search_fields=["sheet__persona__name", "note"])
admin.site.register(
    Sheet,
    Browsable,
    list_display=["persona", "campaign", "approved", "fight", "due_at"],
    search_fields=["persona__name", "campaign__name"],
    readonly_fields=["actor", "fight", "synced", "due", "due_at", "tied"],
)
admin.site.register(
    Deed,
    Browsable,
    list_display=["__str__", "fight", "round"],
    search_fields=["fight", "card__campaign__name"],
    readonly_fields=["command", "faces", "before", "after"],
)
