"""The format of rules/<domain>.yaml."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from shopcrawl.base.errors import did_you_mean
from shopcrawl.base.files.schema import EntryError, Location, Section, as_list, version_up_to
from shopcrawl.base.locales import LANGUAGES
from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.lessons import Lesson
from shopcrawl.extraction.page.address import clean_url, host_of, is_under
from shopcrawl.extraction.rules.absences import Absence
from shopcrawl.extraction.rules.spec import Pattern, RuleSpec
from shopcrawl.extraction.sites.feed import ENDING, Feed, is_feed
from shopcrawl.extraction.sites.schedule import Schedule

FORMAT_VERSION = 1
_OF_SITES = ("sitemaps", "follow", "skip", "products", "mirror", "render", "files", "rules", "absent")
_LIST = BeforeValidator(as_list)
Urls = Annotated[tuple[Annotated[str, AfterValidator(clean_url)], ...], _LIST]
Patterns = Annotated[tuple[Pattern, ...], _LIST]


class Pace(Section):
    delay: Annotated[float, Field(ge=0, le=3600)] | None = None
    concurrency: Annotated[int, Field(ge=1, le=32)] | None = None

    @field_validator("delay", mode="before")
    @classmethod
    def _decimal_comma(cls, given: Any) -> Any:
        return given.replace(",", ".") if isinstance(given, str) else given


class CategoryMatch(Section):
    category: str
    url: Pattern | None = None
    breadcrumb: str | None = None

    @model_validator(mode="after")
    def _has_a_test(self) -> Self:
        if not (self.url or self.breadcrumb):
            raise ValueError(message("site.empty_category_test", "give a 'url' pattern, a 'breadcrumb' or both"))
        return self


class Files(Section):
    path: Annotated[str, Field(min_length=1)]
    """A PDF or a folder of them, absolute or from the workspace's root."""


class SiteFile(Section):
    version: Annotated[int, version_up_to(FORMAT_VERSION)] = 1
    start_urls: Annotated[Urls, Field(min_length=1)]
    sitemaps: Urls = ()
    follow: Patterns = ()
    skip: Patterns = ()
    products: Patterns = ()
    categories: Annotated[tuple[CategoryMatch, ...], _LIST] = ()
    language: str | None = None
    pace: Pace = Pace()
    schedule: Schedule | None = None
    mirror: str | None = None
    render: bool = False
    datasheets: bool = True
    profile: bool = True
    files: Files | None = None
    feed: Feed | None = None
    source: Literal["primary"] | None = None
    rules: dict[str, Annotated[tuple[RuleSpec, ...], BeforeValidator(lambda given: as_list(given or []))]] = {}  # noqa: RUF012
    absent: dict[str, Annotated[tuple[Absence, ...], BeforeValidator(lambda given: as_list(given or []))]] = {}  # noqa: RUF012
    labels: dict[str, Annotated[tuple[Lesson, ...], BeforeValidator(lambda given: as_list(given or []))]] = {}  # noqa: RUF012

    @model_validator(mode="before")
    @classmethod
    def _home_of_files(cls, given: Any, info: ValidationInfo) -> Any:
        """A feed or a source of files needs no `start_urls`. Its made-up host stands in, which the context names."""
        if isinstance(given, dict) and (given.get("files") or given.get("feed")) and info.context:
            return {"start_urls": [f"https://{info.context['domain']}/"], **given}
        return given

    @field_validator("language")
    @classmethod
    def _known_language(cls, language: str) -> str:
        code = language.lower().replace("_", "-").partition("-")[0]
        if code not in LANGUAGES:
            known = ", ".join(LANGUAGES)
            raise ValueError(message("site.bad_language", "'{text}' is not one of {known}", text=language, known=known))
        return code

    def check_against(self, domain: str, catalog: Catalog) -> None:
        if self.feed:
            self._check_feed(domain)
        for key in ("start_urls", "sitemaps"):
            for number, url in enumerate(getattr(self, key)):
                if not is_under(host_of(url), domain):
                    cause = message(
                        "site.foreign_url",
                        "{url} is not on {domain}, which this file is named after",
                        url=url,
                        domain=domain,
                    )
                    raise EntryError([key, number], cause)
        for number, match in enumerate(self.categories):
            _check_category(match.category, catalog, ["categories", number, "category"])
        self._check_entries("rules", self.rules, catalog)
        self._check_entries("absent", dict.fromkeys(self.absent, ()), catalog)
        self._check_entries("labels", self.labels, catalog)

    def _check_entries(self, name: str, entries: Mapping[str, Sequence[RuleSpec | Lesson]], catalog: Catalog) -> None:
        for key, specs in entries.items():
            if key not in catalog.parameter_keys:
                hint = did_you_mean(key, catalog.parameter_keys)
                raise EntryError(
                    [name, key],
                    message("site.unknown_parameter", "the catalog has no such parameter{hint}", hint=hint),
                )
            for number, spec in enumerate(specs):
                location: Location = [name, key, number, "category"]
                _check_category(spec.category, catalog, location)
                if not catalog.definitions(key, spec.category):
                    cause = message(
                        "site.parameter_not_in_category",
                        "the category '{category}' has no parameter '{parameter}'",
                        category=spec.category,
                        parameter=key,
                    )
                    raise EntryError(location, cause)

    def _check_feed(self, domain: str) -> None:
        if not is_feed(domain):
            cause = message("supplier.file_name", "the name of a feed's file ends in {ending}.yaml", ending=ENDING)
            raise EntryError(["feed"], cause)
        for key in (key for key in _OF_SITES if getattr(self, key)):
            raise EntryError(
                [key], message("supplier.key_of_sites", "this key is for sites, and does nothing in a feed")
            )


def unknown_category(key: str | None, catalog: Catalog) -> Message:
    hint = did_you_mean(key or "", filter(None, catalog.categories))
    return message("site.unknown_category", "the catalog has no category '{category}'{hint}", category=key, hint=hint)


def _check_category(key: str | None, catalog: Catalog, location: Location) -> None:
    if key not in catalog.categories:
        raise EntryError(location, unknown_category(key, catalog))
