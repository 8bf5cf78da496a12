"""The file that says where the shop's own feed is, and what to deliver."""

import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator
from ruamel.yaml.comments import CommentedMap

from shopcrawl.base.errors import FileError, InputError, did_you_mean
from shopcrawl.base.files.documents import edit_yaml, load_yaml
from shopcrawl.base.files.entries import mapping_at, own_key, put
from shopcrawl.base.files.schema import EntryError, Location, Section, Texts, version_up_to
from shopcrawl.base.messages import as_message, message
from shopcrawl.extraction.sites.feed import Feed, checked_url
from shopcrawl.extraction.sites.schedule import Schedule
from shopcrawl.shop.formats.exporting import FORMATS
from shopcrawl.shop.formats.table import MAPPING_FILE, URL_VARIABLE
from shopcrawl.shop.search import parse_search
from shopcrawl.workspace import Workspace

FORMAT_VERSION = 1
PLAN_FILE = Path("data/delivery.yaml")
FEED = "feed"
"""The name of the shop's own feed among the deliveries' names."""
INTO, PUSH = "into", "push"
KINDS = (*FORMATS, INTO, PUSH)
_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_OF_PUSHES = ("mapping", "add", "variable")
_OF_FILES = ("output", "category", "where", "text")
_Percent = Annotated[float, BeforeValidator(lambda given: str(given).rstrip("% \xa0").replace(",", "."))]


class Delivery(Section):
    format: str
    output: str | None = None
    """A file to keep a copy in; from the workspace's root, or absolute."""
    category: str | None = None
    where: Texts = ()
    text: str = ""
    mapping: str = MAPPING_FILE.as_posix()
    add: bool = False
    variable: Annotated[str, Field(pattern=r"^\w+$")] = URL_VARIABLE
    """The environment's variable with the shop's database, whose password has no place in this file."""

    @field_validator("format")
    @classmethod
    def _known_format(cls, given: str) -> str:
        if given.lower() not in KINDS:
            hint = did_you_mean(given, KINDS) or message(
                "export.use_format", "; use {formats}", formats=", ".join(KINDS)
            )
            raise ValueError(message("export.no_format", "'{format}' is no format{hint}", format=given, hint=hint))
        return given.lower()

    @model_validator(mode="after")
    def _keys_fit_the_format(self) -> Self:
        for key in _OF_FILES if self.format == PUSH else _OF_PUSHES:
            if key in self.model_fields_set:
                cause = message("delivery.foreign_key", "this does not go with '{format}'", format=self.format)
                raise EntryError([key], cause)
        return self


def _short_form(given: Any) -> Any:
    return {"format": given} if isinstance(given, str) else given


class Plan(Section):
    version: Annotated[int, version_up_to(FORMAT_VERSION)] = 1
    feed: str | None = None
    """An address, which may hold a key and is never shown in a message; or a file."""
    encoding: str | None = None
    schedule: Schedule | None = None
    crawl: Texts | None = None
    """The sources to crawl before delivering; None for all."""
    hold_above: Annotated[_Percent, Field(ge=1, le=100)] = 20
    deliveries: dict[str, Annotated[Delivery, BeforeValidator(_short_form)]] = Field(default_factory=dict)

    @field_validator("feed")
    @classmethod
    def _address_or_file(cls, given: str) -> str:
        return checked_url(given) if "://" in given else given

    @model_validator(mode="after")
    def _deliveries_can_be_made(self) -> Self:
        for name, each in self.deliveries.items():
            if name == FEED or not _NAME.fullmatch(name):
                cause = message("delivery.bad_name", "a name is up to 40 of a-z, 0-9, '-' and '_', and is not 'feed'")
                raise EntryError(["deliveries", name], cause)
            if each.format == INTO and not self.feed:
                cause = message("delivery.into_needs_feed", "'into' adds to your own feed, so name that under 'feed'")
                raise EntryError(["deliveries", name], cause)
        return self

    @property
    def source(self) -> Feed:
        return Feed(url=self.feed) if "://" in (self.feed or "") else Feed(path=self.feed)

    @property
    def names(self) -> list[str]:
        """The feed's, if there is one, and the deliveries'."""
        return [FEED] * bool(self.feed) + list(self.deliveries)

    def delivery(self, name: str) -> Delivery:
        if name not in self.deliveries:
            hint = did_you_mean(name, self.deliveries)
            raise InputError(message("delivery.unknown", "there is no delivery '{name}'{hint}", name=name, hint=hint))
        return self.deliveries[name]


def has_plan(workspace: Workspace) -> bool:
    return (workspace.root / PLAN_FILE).exists()


def load_plan(workspace: Workspace) -> Plan:
    """An empty one where there is no file."""
    return load_yaml(workspace.root / PLAN_FILE, partial(_plan, workspace)) if has_plan(workspace) else Plan()


def plan_faults(workspace: Workspace) -> list[FileError]:
    try:
        load_plan(workspace)
    except FileError as fault:
        return [fault]
    return []


def change_plan(workspace: Workspace, changes: Mapping[str, Any], name: str | None = None) -> Plan:
    """Sets keys of the file, or with a name, those of a delivery. An empty value removes its key."""
    with edit_yaml(workspace.root / PLAN_FILE, partial(_plan, workspace)) as document:
        document.setdefault(own_key(document, "version"), FORMAT_VERSION)
        section = document
        if name is not None:
            deliveries = mapping_at(document, "deliveries")
            if not isinstance(old := deliveries.get(name), dict):
                deliveries[name] = CommentedMap(_short_form(old) or {})
            section = deliveries[name]
        for key, value in changes.items():
            put(section, key, value)
    return load_plan(workspace)


def remove_delivery(workspace: Workspace, name: str) -> Plan:
    load_plan(workspace).delivery(name)
    with edit_yaml(workspace.root / PLAN_FILE, partial(_plan, workspace), anchored=True) as document:
        mapping_at(document, "deliveries").pop(name, None)
    return load_plan(workspace)


def _plan(workspace: Workspace, document: CommentedMap) -> Plan:
    plan = Plan.model_validate(document)
    for domain in plan.crawl or ():
        if domain not in workspace.domains():
            hint = did_you_mean(domain, workspace.domains())
            cause = message("health.unknown_site", "there is no site {domain}{hint}", domain=domain, hint=hint)
            raise EntryError(["crawl"], cause)
    taken = {workspace.root / PLAN_FILE, workspace.catalog_path}
    if plan.feed and plan.source.path:
        taken.add(_resolved(workspace, plan.feed, ["feed"]))
    for name, each in plan.deliveries.items():
        if each.category or each.where:
            try:
                parse_search(workspace.catalog, each.category, each.where)
            except InputError as error:
                raise EntryError(["deliveries", name], as_message(error)) from None
        if each.output:
            if (output := _resolved(workspace, each.output, ["deliveries", name, "output"])) in taken:
                cause = message("delivery.output_taken", "this file is in use already; choose another")
                raise EntryError(["deliveries", name, "output"], cause)
            taken.add(output)
    return plan


def _resolved(workspace: Workspace, path: str, location: Location) -> Path:
    try:
        return (workspace.root / path).resolve()
    except ValueError:
        cause = message("delivery.bad_path", "this system cannot have such characters in a file's name")
        raise EntryError(location, cause) from None
