import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from shopcrawl.base.errors import FileError, InputError
from shopcrawl.base.terminal import say
from shopcrawl.cli.answers import answers_in
from shopcrawl.cli.extract import starts_with_host
from shopcrawl.cli.options import CsvEncoding, Json

if TYPE_CHECKING:
    from shopcrawl.extraction.catalog import Catalog
    from shopcrawl.extraction.page import Page
    from shopcrawl.extraction.rules import Place
    from shopcrawl.extraction.sites import Site
    from shopcrawl.teaching.course import Course, Denial, Outcome
    from shopcrawl.workspace import Workspace

Pairs = list[str] | None


@dataclass(frozen=True)
class _Options:
    """What holds for all the examples of one command."""

    workspace: "Workspace"
    category: str | None
    replace: bool

    def course(self, url: str, keys: list[str], *, forget: bool) -> "Course":
        from shopcrawl.cli.pages import known_pages
        from shopcrawl.shop.crawling import knowing_products
        from shopcrawl.teaching.course import Course

        self.workspace.site(self.workspace.domain_reading(url))  # It must have a file.
        site = self.workspace.site_reading(url)
        course = Course(self.workspace, knowing_products(self.workspace, site))
        if forget:
            course.forget(keys, self.category)
        course.recall(keys, partial(known_pages, self.workspace))
        return course

    def deny(self, course: "Course", key: str, page: "Page", *, if_given: bool = False) -> "Denial":
        from shopcrawl.shop.learning.report import add_learned

        return course.deny(key, page, partial(add_learned, self.workspace, course.site), if_given=if_given)


def learn(
    url: Annotated[str | None, typer.Argument(help="A product page or a PDF; also a PDF's path.")] = None,
    examples: Annotated[Pairs, typer.Argument(metavar="PARAMETER=VALUE...", help="As the page prints it.")] = None,
    source: Annotated[Path | None, typer.Option("--from", help="A CSV of URLs and values.")] = None,
    category: Annotated[str | None, typer.Option(help="Narrow the rules to this category's subtree.")] = None,
    label: Annotated[Pairs, typer.Option(metavar="PARAMETER=TEXT", help="The label beside the value.")] = None,
    place: Annotated[Pairs, typer.Option(metavar="PARAMETER=N", help="Which of the listed places is meant.")] = None,
    alternative: Annotated[Pairs, typer.Option(metavar="PARAMETER=N", help="One that 'extract' shows.")] = None,
    absent: Annotated[Pairs, typer.Option(metavar="PARAMETER", help="The page has no such value.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Drop the parameter's earlier rules.")] = False,
    encoding: CsvEncoding = None,
    as_json: Json = False,
) -> None:
    """Teach a site's rules from values as its pages print them: shopcrawl learn URL weight="1,2 kg"."""
    from shopcrawl.cli.outcomes import show_outcomes
    from shopcrawl.extraction.sites.file import unknown_category
    from shopcrawl.workspace import Workspace

    options = _Options(Workspace.find(), category, replace)
    if category not in options.workspace.catalog.categories:
        raise InputError(unknown_category(category, options.workspace.catalog))
    if source and not (url or label or place or alternative or absent):
        outcomes, faults = _from_file(options, source, encoding)
    elif url and (examples or alternative or absent) and not source:
        pairs = (_by_parameter(each, options.workspace.catalog) for each in (examples, label, place, alternative))
        outcomes, faults = _from_page(options, url, absent or [], *pairs), []
    else:
        raise InputError('give a URL with values, such as weight="1,2 kg", or else --from FILE')
    show_outcomes(outcomes, as_json)
    for fault in faults:
        say(f"error: {fault}", err=True)
    raise typer.Exit(bool(faults))


def _from_page(
    options: _Options,
    url: str,
    absent: list[str],
    values: dict[str, str],
    labels: dict[str, str],
    places: dict[str, str],
    picks: dict[str, str],
) -> list["Outcome | Denial"]:
    """All of the values are learned, or none."""
    from shopcrawl.cli.pages import known_pages
    from shopcrawl.spiders.fetch import fetch_page
    from shopcrawl.teaching.answers import parameter_key
    from shopcrawl.teaching.lesson import Lesson

    denied = list(dict.fromkeys(parameter_key(name, options.workspace.catalog) for name in absent))
    if both := [key for key in denied if key in (*values, *picks)]:
        raise InputError(f"{both[0]} is given a value, and --absent says that the page has none")
    if stray := [key for key in (*labels, *places) if key not in (*values, *picks)]:
        raise InputError(f"--label or --place names {stray[0]}, which is given no value")
    url = _address(options.workspace, url)
    # With no category named, the page tells whose rules are replaced.
    course = options.course(url, [*values, *picks], forget=options.replace and bool(options.category))
    course.recall(denied, partial(known_pages, options.workspace))
    page = fetch_page(options.workspace, url)
    page = course.site.page(page.html, page.url) if page.is_pdf else page
    values = values | {key: _alternative(course.site, page, key, number) for key, number in picks.items()}
    outcomes: list[Outcome | Denial] = [options.deny(course, key, page) for key in denied]
    for key, value in values.items():
        try:
            category = options.category or (course.forget_used(key, page) if options.replace else None)
            lesson = Lesson(page, key, value, labels.get(key), category)
            outcomes.append(course.teach(lesson, partial(_choose, key, places.get(key))))
        except InputError as error:
            raise InputError(f"{key}: {error}") from error
    course.save()
    return outcomes


def _address(workspace: "Workspace", typed: str) -> str:
    """A PDF on this machine has an address in its source, which is where its rules go."""
    from shopcrawl.extraction.page.address import typed_url

    path = Path(typed)
    if "://" in typed or path.suffix.lower() != ".pdf" or (not path.exists() and starts_with_host(path)):
        return typed_url(typed)
    if not path.is_file():
        raise InputError(f"No such file, and no web address: '{typed}'")
    if not (address := workspace.local_address(path)):
        raise InputError(f"{typed} is in no source; add it or its folder first, with 'shopcrawl add-site PATH'")
    return address


def _from_file(options: _Options, path: Path, encoding: str | None) -> tuple[list["Outcome | Denial"], list[FileError]]:
    """A row that fails is reported, and the rest are learned. Later rows settle which place an earlier one meant."""
    from shopcrawl.cli.pages import known_pages
    from shopcrawl.spiders.fetch import fetch_pages
    from shopcrawl.teaching.answers import by_domain
    from shopcrawl.teaching.lesson import Lesson

    outcomes: list[Outcome | Denial] = []
    faults = []
    # A negative example is told apart from the positive ones, so those come first.
    answers = sorted(answers_in(path, options.workspace.catalog, encoding), key=lambda answer: not answer.value)
    groups = list(by_domain(options.workspace, answers).values())
    courses = [
        options.course(group[0].url, list({each.parameter for each in group if each.value}), forget=options.replace)
        for group in groups
    ]
    for course, group in zip(courses, groups, strict=True):
        course.recall({each.parameter for each in group if not each.value}, partial(known_pages, options.workspace))
        pages = fetch_pages(options.workspace, [answer.url for answer in group])
        for answer in group:
            try:
                if isinstance(page := pages[answer.url], InputError):
                    raise page
                if answer.value:
                    lesson = Lesson(page, answer.parameter, answer.value, category=options.category)
                    outcomes.append(course.teach(lesson, lambda places: None))
                elif answer.parameter in course.site.catalog.parameters(course.site.category_of(page)):
                    denial = options.deny(course, answer.parameter, page, if_given=True)
                    outcomes += [denial] if denial.refused else []
            except InputError as error:
                faults.append(FileError(path, answer.line, f"{answer.parameter}: {error}"))
        course.save()
    return outcomes, faults


def _by_parameter(pairs: Pairs, catalog: "Catalog") -> dict[str, str]:
    from shopcrawl.teaching.answers import parameter_key

    found: dict[str, str] = {}
    for pair in pairs or ():
        name, _, value = pair.partition("=")
        if not value.strip():
            raise InputError(f"'{pair}' is not PARAMETER=VALUE; put a value with spaces in quotes: weight=\"1,2 kg\"")
        if found.setdefault(parameter_key(name, catalog), value) != value:
            raise InputError(f"{name} is given twice")
    return found


def _alternative(site: "Site", page: "Page", key: str, number: str) -> str:
    from shopcrawl.extraction.sites.steps import read_page

    texts = {str(count): finding.text for count, finding in enumerate(read_page(site, page).values.get(key, ()))}
    if number not in texts:
        raise InputError(f"{key} has no alternative {number} on this page; 'shopcrawl extract URL' lists them")
    return texts[number]


def _choose(key: str, number: str | None, places: list["Place"]) -> "Place":
    numbered = {str(count): place for count, place in enumerate(places, 1)}
    listing = "the value stands in several places:"
    for count, place in numbered.items():
        section = f" (under {place.spec.section})" if place.spec.section else ""
        listing += f"\n  {count}. {place.spec.label or ''}{section}: …{place.context}…"
    while number not in numbered and sys.stdin.isatty():
        say(f"{key}: {listing}", err=True)
        number = typer.prompt("Which one", err=True)
    if number not in numbered:
        raise InputError(f"{listing}\nchoose one with --place {key}=N")
    return numbered[number]
