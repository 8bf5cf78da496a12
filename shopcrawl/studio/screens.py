"""The screens that the studio is made of."""

from pathlib import Path

FOLDER = Path(__file__).parent
_MENU = ("teach", "review", "products", "deliveries", "events", "sites", "catalog", "users")
SCREENS = ("account", "api", "decisions", "feeds", *_MENU)


def menu(is_manager: bool) -> list[str]:
    return [name for name in _MENU if is_manager or name != "users"]
