from django.urls import path

from characters import reference

urlpatterns = [path("c/<slug:campaign>/rules/", reference.reference, name="rules")]
