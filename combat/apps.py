from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from campaigns import signals
        from combat import receivers

        signals.players_changed.connect(receivers.readdress)
        signals.scene_closed.connect(receivers.clear_scene)
