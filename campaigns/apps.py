from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from accounts.signals import days_away_changed
        from campaigns.group.absence import announce_days_away

        days_away_changed.connect(announce_days_away)
