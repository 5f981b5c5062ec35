from django.apps import apps
from django.contrib import admin

from campaigns.admin import ReadOnly

admin.site.register(apps.get_app_config("characters").get_models(), ReadOnly)
