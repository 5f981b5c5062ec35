from django.contrib import admin

from campaigns.admin import ReadOnly
from tirada.models import Claim, Job

admin.site.register([Claim, Job], ReadOnly)
