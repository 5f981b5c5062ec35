from django.urls import path

from campaigns.story import views

urlpatterns = [
    path("s/<slug:scene>/", views.scene, name="scene"),
    path("s/<slug:scene>/poll/", views.poll, name="poll"),
    path("p/<slug:post>/", views.permalink, name="post"),
]
