from django.urls import path

from combat import acting

urlpatterns = [path("s/<slug:scene>/post/", acting.post, name="compose")]
