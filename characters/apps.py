from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from campaigns import signals
        from characters import following

        signals.players_changed.connect(following.readdress_waits)
        signals.scene_closed.connect(following.end_scene)
