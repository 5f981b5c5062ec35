"""Finds the templates that each game keeps in its own package."""

from pathlib import Path

from django.template.loaders import filesystem

from campaigns.words import game_folders


class GameLoader(filesystem.Loader):
    def get_dirs(self) -> list[str | Path]:
        return [folder / "templates" for folder in game_folders().values()]
