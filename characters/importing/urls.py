from django.urls import path

from characters.importing import views

urlpatterns = [
    path("c/<slug:campaign>/roster/", views.import_roster, name="import_roster"),
    path("c/<slug:campaign>/characters/paste/", views.paste_sheet, name="paste_sheet"),
]
