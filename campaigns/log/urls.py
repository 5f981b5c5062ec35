from django.urls import path

from campaigns.log import views

urlpatterns = [
    path("c/<slug:campaign>/rolls/", views.log, name="rolls"),
    path("c/<slug:campaign>/rolls.csv", views.export, {"kind": "csv"}, name="rolls_csv"),
    path("c/<slug:campaign>/rolls.jsonl", views.export, {"kind": "jsonl"}, name="rolls_jsonl"),
    path("c/<slug:campaign>/luck/", views.luck_page, name="luck"),
    path("r/<slug:roll>/", views.permalink, name="roll"),
]
