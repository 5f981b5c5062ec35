from django.urls import path

from campaigns.book import views

urlpatterns = [path("c/<slug:campaign>/book/", views.book, name="book")]
