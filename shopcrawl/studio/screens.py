"""The screens that the studio is made of, and its menu."""

from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent


class Link(NamedTuple):
    path: str
    label: str
    """The key of its words."""
    is_for_managers: bool = False


class Section(NamedTuple):
    """An entry of the bar at the top. The whole menu lists its links under it."""

    name: str
    links: tuple[Link, ...] = ()

    @property
    def path(self) -> str:
        return "/" if self.name == "home" else f"/{self.name}"


# In the order of the work, from the shop's products to its feed.
_MENU = (
    Section("home", (Link("/changes", "home.changes"), Link("/start", "start.title", True))),
    Section(
        "products",
        (
            Link("/products/files", "products.files"),
            Link("/products/unmatched", "menu.unmatched"),
            Link("/products?of=pages", "menu.pages"),
            Link("/products/prices", "menu.prices"),
            Link("/products/columns", "products.columns.title"),
        ),
    ),
    Section(
        "sites",
        (
            Link("/sites#new", "menu.add_source", True),
            Link("/feeds", "menu.add_feed", True),
            Link("/products/learned", "learned.title"),
            Link("/products/trust", "trust.title"),
        ),
    ),
    Section(
        "catalog",
        (
            Link("/catalog/suggestions", "menu.suggestions"),
            Link("/catalog/parameter", "menu.filter", True),
            Link("/catalog/pages", "placing.title", True),
        ),
    ),
    Section("review", (Link("/review?kind=match", "menu.matches"), Link("/decisions", "menu.decisions"))),
    Section(
        "deliveries",
        (
            Link("/start/feed", "menu.platform", True),
            Link("/deliveries/edit?format=push", "deliveries.kinds.push", True),
            Link("/deliveries/settings", "menu.nightly", True),
        ),
    ),
    Section("teach"),
    Section("events", (Link("/events/review?status=review", "menu.events"),)),
    Section(
        "users",
        (
            Link("/account", "menu.account"),
            Link("/api/docs", "menu.api"),
            Link("/storage", "sites.storage.title", True),
        ),
    ),
)
SCREENS = ("account", "api", "decisions", "feeds", "start", *(each.name for each in _MENU))
_ELSEWHERE = {
    "": "home",
    "changes": "home",
    "start": "home",
    "decisions": "review",
    "feeds": "sites",
    "storage": "sites",
}
_STEPS = {
    "/products/files": "products",
    "/products/import": "products",
    "/sites": "sources",
    "/feeds": "sources",
    "/catalog": "catalog",
    "/review": "questions",
    "/deliveries": "feed",
}


def menu(is_manager: bool) -> list[Section]:
    return [
        each._replace(links=tuple(link for link in each.links if is_manager or not link.is_for_managers))
        for each in _MENU
    ]


def section_of(path: str) -> str:
    first = path.split("/")[1]
    return _ELSEWHERE.get(first, first)


def step_of(path: str) -> str | None:
    """The step of the guide that a screen belongs to."""
    return next((step for start, step in _STEPS.items() if path.startswith(start)), None)
