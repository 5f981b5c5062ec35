from tests.third_game import registered  # noqa: F401
