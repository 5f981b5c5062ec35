from django.urls import path

from campaigns.group import views

urlpatterns = [path("c/<slug:campaign>/", views.campaign, name="campaign")]
