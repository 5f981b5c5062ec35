from allauth.account import views as allauth
from django.contrib.auth.decorators import login_required
from django.urls import include, path, re_path

from accounts import auth_forms, views

# These come before allauth's own routes, which keep the names.
reworded = [
    path("login/", allauth.LoginView.as_view(form_class=auth_forms.LoginForm)),
    path("signup/", allauth.SignupView.as_view(form_class=auth_forms.SignupForm)),
    path("password/reset/", allauth.PasswordResetView.as_view(form_class=auth_forms.ResetForm)),
    path(
        "password/change/",
        login_required(
            allauth.PasswordChangeView.as_view(form_class=auth_forms.ChangePasswordForm)
        ),
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        allauth.PasswordResetFromKeyView.as_view(form_class=auth_forms.NewPasswordForm),
    ),
]

urlpatterns = [
    path("accounts/", include(reworded)),
    path("accounts/", include("allauth.urls")),
    path("profile/", views.profile, name="profile"),
    path("profile/away/", views.days_away, name="days_away"),
    path("profile/tokens/", views.new_token, name="new_token"),
    path("profile/tokens/revoke/", views.revoke_token, name="revoke_token"),
    path("language/", views.set_language, name="set_language"),
    path("unsubscribe/<str:key>/", views.unsubscribe, name="unsubscribe"),
]
