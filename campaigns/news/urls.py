from django.urls import path

from campaigns.news import views

urlpatterns = [
    path("guide/", views.guide, name="guide"),
    path("", views.home, name="home"),
    path("overview/", views.overview, name="overview"),
]
