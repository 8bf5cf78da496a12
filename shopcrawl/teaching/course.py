"""Several lessons for one site, written together."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.findings import ANSWERED, Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.reading import Reading
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.steps import read_values
from shopcrawl.extraction.sites.values import rule_findings
from shopcrawl.teaching.denial import Absences, absences_of, yielding_to
from shopcrawl.teaching.lesson import Lesson
from shopcrawl.teaching.refine import Chooser, best_finding, definition, refine
from shopcrawl.teaching.writing import write_rules
from shopcrawl.workspace import Workspace

Loader = Callable[[Site, Iterable[str]], Iterable[tuple[str, Page | InputError]]]
"""Gives a site's pages by address, or why one cannot be had."""


@dataclass(frozen=True)
class Outcome:
    lesson: Lesson
    finding: Finding
    change: str
    """What became of the rule: `new`, `refined` or `known`."""


@dataclass(frozen=True)
class Denial:
    """The outcome of "this page has no such value"."""

    url: str
    parameter: str
    refused: list[Finding]
    """What the page gave until then."""
    absences: Absences


class Course:
    """Collects changes to a site's rules in `site`, until `save` writes them."""

    def __init__(self, workspace: Workspace, site: Site) -> None:
        self._workspace, self._saved = workspace, site
        self.site = site
        self._taught: dict[str, dict[str, Page]] = {}

    def forget(self, keys: Iterable[str], category: str | None) -> None:
        """Drops the rules that a category has for these parameters."""
        rules = self.site.file.rules
        kept = {key: tuple(spec for spec in rules[key] if spec.category != category) for key in keys if key in rules}
        self.site = self.site.with_rules(kept)

    def forget_used(self, key: str, page: Page) -> str | None:
        """Drops the rules that a page uses for a parameter, and returns their category."""
        used = self.site.rules_for(self.site.category_of(page)).get(key)
        category = used[0][0].category if used else None
        self.forget([key], category)
        self._taught[key] = {url: each for url, each in self._taught.get(key, {}).items() if url in self._urls(key)}
        return category

    def narrow_used(self, key: str, page: Page, category: str | None) -> None:
        """Moves the rules that a page uses for a parameter to a category."""
        used = [spec for spec, _ in self.site.rules_for(self.site.category_of(page)).get(key, ())]
        specs = self.site.file.rules.get(key, ())
        moved = tuple(spec.model_copy(update={"category": category}) if spec in used else spec for spec in specs)
        self.site = self.site.with_rules({key: moved})

    def _urls(self, key: str) -> list[str]:
        """The pages that a parameter was taught on. They get downloaded, so other sites' addresses are left out."""
        return [url for spec in self.site.file.rules.get(key, ()) for url in spec.taught_on if self.site.holds(url)]

    def recall(self, keys: Iterable[str], load: Loader) -> None:
        """Loads the pages that the rules were taught on, whose values new lessons must keep. Skips missing ones."""
        urls = {key: self._urls(key) for key in keys}
        pages = dict(load(self.site, (url for each in urls.values() for url in each)))
        for key, each in urls.items():
            self._taught[key] = {url: page for url in each if isinstance(page := pages[url], Page)}

    def teach(self, lesson: Lesson, choose: Chooser) -> Outcome:
        key, taught = lesson.parameter, self._taught.setdefault(lesson.parameter, {})
        old = self.site.file.rules.get(key, ())
        absences = self.site.file.absent.get(key, ())
        site = self.site.with_absences({key: self._allowing(lesson, absences)}) if absences else self.site
        new = refine(site, lesson, list(taught.values()), choose)
        self.site = site.with_rules({key: new})
        taught[lesson.page.url] = lesson.page
        finding = best_finding(self.site, lesson.page, key)
        assert finding
        same = list(map(str, old)) == list(map(str, new))
        return Outcome(lesson, finding, "known" if same else "new" if len(new) > len(old) else "refined")

    def _allowing(self, lesson: Lesson, absences: Absences) -> Absences:
        """Which place and label a lesson means is known only once it is learned, so it is first tried unhindered."""
        key, free = lesson.parameter, self.site.with_absences({lesson.parameter: ()})
        found = best_finding(free.with_rules({key: refine(free, lesson, [], lambda places: None)}), lesson.page, key)
        assert found
        return yielding_to(absences, lesson.page, found, lesson.span)

    def deny(
        self, key: str, page: Page, with_learned: Callable[[Reading], Reading], *, if_given: bool = False
    ) -> Denial:
        """Teaches that a page has no such value. With `if_given`, a page that gives none leaves no entry."""
        parameter = definition(self.site, Lesson(page, key, ""))
        reading = with_learned(read_values(self.site, page))
        given = reading.values.get(key) or rule_findings(self.site, page, reading.category, key)
        given = [each for each in given if each.relevance >= ANSWERED]
        earlier = self.site.file.absent.get(key, ())
        if not given and (if_given or any(each.url == page.url for each in earlier)):
            return Denial(page.url, key, [], tuple(each for each in earlier if each.url == page.url))
        self._unteach(key, page.url)
        others = ((other, best_finding(self.site, other, key)) for other in self._taught.get(key, {}).values())
        positives = [(other, found) for other, found in others if found]
        absences = absences_of(page, given, parameter, self.site.file.rules.get(key, ()), positives)
        self.site = self.site.with_absences({key: (*earlier, *absences)})
        return Denial(page.url, key, given, absences)

    def allow(self, key: str, url: str) -> None:
        """Takes back that a page has no such value."""
        kept = tuple(each for each in self.site.file.absent.get(key, ()) if each.url != url)
        self.site = self.site.with_absences({key: kept})

    def _unteach(self, key: str, url: str) -> None:
        """A rule that only this page taught was a mistake."""
        self._taught.get(key, {}).pop(url, None)
        if url in self._urls(key):
            specs = (spec for spec in self.site.file.rules[key] if spec.taught_on != (url,))
            rest = ((spec, tuple(each for each in spec.taught_on if each != url)) for spec in specs)
            self.site = self.site.with_rules({key: tuple(one.model_copy(update={"taught_on": on}) for one, on in rest)})

    def save(self) -> None:
        write_rules(self._workspace, self._saved, self.site)
        self._saved = self.site
