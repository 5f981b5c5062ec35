from typing import Any

import msgspec
from django.db import models


class EngineField(models.JSONField):
    """A value of the engine's, as JSON. Pages read dozens, and msgspec is the faster reader."""

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        try:
            return msgspec.json.decode(value)
        except (msgspec.DecodeError, TypeError):  # NULL, or one key's bare value.
            return super().from_db_value(value, expression, connection)

    def deconstruct(self) -> Any:
        """To a migration it is any JSON column."""
        name, _path, args, options = super().deconstruct()
        return name, "django.db.models.JSONField", args, options
