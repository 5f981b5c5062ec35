from django.urls import include, path

from campaigns.group import running, views

in_campaign = [
    path("", views.campaign, name="campaign"),
    path("first-steps/hide/", running.hide_first_steps, name="hide_first_steps"),
    path("group/", running.group, name="group"),
    path("group/invite/", running.invite, name="invite"),
    path("group/revoke/<slug:secret>/", running.revoke, name="revoke_invitation"),
    path("group/role/", running.change_role, name="change_role"),
    path("group/remove/", running.remove_member, name="remove_member"),
    path("group/pass/", running.pass_campaign, name="pass_campaign"),
    path("group/leave/", running.leave, name="leave"),
    path("group/hand-over/<slug:persona>/", running.hand_over, name="hand_over"),
    path("group/settings/", running.campaign_settings, name="campaign_settings"),
    path("group/webhook/", running.webhook, name="webhook"),
    path("group/archive/", running.archive, name="archive"),
    path("group/delete/", running.delete_campaign, name="delete_campaign"),
]

urlpatterns = [
    path("campaigns/", views.public_campaigns, name="public_campaigns"),
    path("campaigns/new/", views.new_campaign, name="new_campaign"),
    path("join/<slug:secret>/", views.invitation, name="invitation"),
    path("profile/delete/", views.delete_account, name="delete_account"),
    path("c/<slug:campaign>/", include(in_campaign)),
]
