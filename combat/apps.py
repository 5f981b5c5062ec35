from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from campaigns import signals
        from combat import following

        signals.players_changed.connect(following.readdress)
        signals.scene_closed.connect(following.clear_scene)
