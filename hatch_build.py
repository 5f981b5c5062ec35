"""Puts templates, static files and compiled translations inside the wheel's `tirada` package."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Assets(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        runpy.run_path(str(root / "tirada" / "translations.py"))["compile_catalogues"](
            root / "locale"
        )
        if version != "editable":
            for folder in ("templates", "static", "locale"):
                build_data["force_include"][folder] = f"tirada/{folder}"
