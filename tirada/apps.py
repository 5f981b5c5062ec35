from django.apps import AppConfig


class TiradaConfig(AppConfig):
    name = "tirada"

    def ready(self) -> None:
        from campaigns import signals
        from tirada.backups import people

        signals.players_changed.connect(people.settle_claims)
