from django.urls import URLPattern, URLResolver, include, path, re_path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularAPIView

from tirada.api import campaigns, rolls
from tirada.api.endpoint import Nowhere

campaign = [
    path("", campaigns.OneCampaign.as_view()),
    path("clock/", campaigns.StoryClock.as_view()),
    path("rolls/", rolls.RollList.as_view()),
    path("rolls.csv", rolls.RollsCsv.as_view()),
    path("rolls.jsonl", rolls.RollsJsonLines.as_view()),
]
v1: list[URLPattern | URLResolver] = [
    path("campaigns/", campaigns.CampaignList.as_view()),
    path("campaigns/<slug:campaign>/", include(campaign)),
    path("rolls/<slug:roll>/", rolls.OneRoll.as_view()),
    re_path(r"^(?:[\s\S]*/)?$", Nowhere.as_view()),
]
urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="api_schema"),
    path("docs/", TemplateView.as_view(template_name="api/docs.html"), name="api_docs"),
    path("v1/", include(v1)),
]
