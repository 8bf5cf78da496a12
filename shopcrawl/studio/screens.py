"""The screens that the studio is made of."""

from pathlib import Path

FOLDER = Path(__file__).parent
_MENU = ("teach", "review", "products", "events", "sites", "catalog", "users")
SCREENS = tuple(name for name in ("account", "api", *_MENU) if (FOLDER / name / "__init__.py").exists())


def menu(is_manager: bool) -> list[str]:
    return [name for name in _MENU if name in SCREENS and (is_manager or name != "users")]
