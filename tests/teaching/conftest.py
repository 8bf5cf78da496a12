import pytest

from shopcrawl import Page
from shopcrawl.extraction.sites.steps import read_values
from shopcrawl.teaching.course import Course
from shopcrawl.teaching.lesson import Lesson
from shopcrawl.teaching.pointing import clicked_value
from shopcrawl.workspace import Workspace

CATALOG = """
parameters:
  weight: {name: Hmotnost, type: number, unit: g}
  width: {name: Šířka, type: number, unit: mm}
  magnesium: {name: Hořčík, type: number, unit: mg}
  dose: {name: Účinná látka, type: number, unit: mg}
  dose_text: {name: Dávka}
  sealing: {name: Stupeň ochrany}
  colour: {name: Barva}
  energy: {name: Energetická třída}
  wifi: {name: Wi-Fi, type: boolean}
"""


class School:
    """A workspace with one site, whose pages are made from their bodies."""

    def __init__(self, root):
        for folder in ("rules", "data"):
            (root / folder).mkdir()
        (root / "scrapy.cfg").write_text("[settings]\ndefault = shopcrawl.settings\n")
        (root / "data/catalog.yaml").write_text(CATALOG, encoding="utf-8")
        self.root, self.file, self._numbers = root, root / "rules/shop.example.yaml", {}
        self.file.write_text("start_urls: https://shop.example/\nproducts: /p/\n")
        self.reopen()

    def reopen(self):
        self.workspace = Workspace(self.root)
        self.course = Course(self.workspace, self.workspace.site("shop.example"))

    def page(self, body):
        url = f"https://shop.example/p/{self._numbers.setdefault(body, len(self._numbers))}"
        return Page(f'<html lang="cs"><title>Vír</title><h1>Vír</h1><div class="story">{body}</div>', url)

    def type(self, body, key, value):
        return self.course.teach(Lesson(self.page(body), key, value), lambda places: None).finding

    def click(self, body, key, under):
        page = self.page(body)
        offset = page.visible.text.index(under)
        parameter = self.course.site.catalog.parameters(None)[key]
        span = clicked_value(page, page.visible.holder(offset, offset + 1), offset, key, parameter)
        lesson = Lesson(page, key, page.visible.between(*span), span=span)
        return self.course.teach(lesson, lambda places: None).finding

    def deny(self, body, key):
        return self.course.deny(key, self.page(body), lambda reading: reading)

    def gives(self, body, key):
        """The text and status of the answer; None where there is at most a suggestion."""
        best = next(iter(read_values(self.course.site, self.page(body)).values.get(key, ())), None)
        return (best.text, best.status.value) if best and best.status != "suggested" else None


@pytest.fixture
def school(tmp_path):
    return School(tmp_path)
