from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from campaigns import signals
        from characters import receivers

        signals.players_changed.connect(receivers.readdress_waits)
        signals.choosing_voice.connect(receivers.dead_among)
        signals.scene_closed.connect(receivers.end_scene)
