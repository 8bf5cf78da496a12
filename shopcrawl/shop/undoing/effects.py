"""What follows from undone edits: whether the workspace is sound without them, and what they have made pages give."""

from collections.abc import Iterable, Iterator
from copy import copy
from datetime import datetime
from pathlib import Path

import sqlalchemy as sa

from shopcrawl.base.errors import FileError, InputError
from shopcrawl.base.messages import message
from shopcrawl.extraction.catalog import BUILT_IN, Catalog, load_catalog
from shopcrawl.shop.delivery.plan import PLAN_FILE, plan_faults
from shopcrawl.shop.prices.settings import price_faults
from shopcrawl.shop.review.answering import catch_up
from shopcrawl.shop.undoing.files import Drafts, sites_in
from shopcrawl.shop.undoing.work import Work, being_read
from shopcrawl.store.ledger.entries import Entry, load_entries
from shopcrawl.store.ledger.rewinding import read_since, rewind_values
from shopcrawl.store.ledger.tables import ledger
from shopcrawl.store.models import pages, runs
from shopcrawl.store.shop.bulk import tuples
from shopcrawl.store.shop.forgetting import forget_site, in_use
from shopcrawl.store.value import write_values
from shopcrawl.workspace import Workspace

_OF_KEYS = {"rules", "absent"}
_NOT_OF_READING = {"start_urls", "schedule", "pace", "source", "labels", "sitemaps", "follow", "skip"}


class Preview(Workspace):
    """The workspace as it will be with the drafts in place."""

    def __init__(self, workspace: Workspace, drafts: Drafts) -> None:
        super().__init__(workspace.root, workspace.given_database_url)
        self._real, self._drafts = workspace, drafts
        self.catalog_path = self._overlaid(workspace.catalog_path)
        self.has_new_catalog = self.catalog_path != workspace.catalog_path
        self.sites = {Path(name).stem for name in drafts.seen if name.startswith("rules/") and name.endswith(".yaml")}

    def site_path(self, domain: str) -> Path:
        return self._overlaid(self._real.site_path(domain))

    def domains(self) -> list[str]:
        return sorted(
            {*self._real.domains()} - self.sites | {each for each in self.sites if self.site_path(each).exists()}
        )

    def _overlaid(self, path: Path) -> Path:
        name = path.relative_to(self._real.root).as_posix()
        return self._drafts.folder / name if name in self._drafts.seen else path

    def catalogs(self) -> tuple[Catalog, Catalog]:
        """As the file has it now, and as it will; without the former names that the database remembers."""
        return load_catalog(self._real.catalog_path), load_catalog(self.catalog_path)

    def undone_names(self) -> dict[str, set[str]]:
        """By parameter. The database would remember them as labels, as it does after a renaming."""
        if not self.has_new_catalog:
            return {}
        old, new = (
            {(key, one.name) for each in both.categories.values() for key, one in each.own.items()}
            for both in self.catalogs()
        )
        return {key: {name for own, name in old - new if own == key} for key, _ in new - old}

    def check(self) -> None:
        """Refuses to make a sound file faulty, as by removing a parameter that a later rule is for."""
        domains = self.domains() if self.has_new_catalog else self.sites.intersection(self.domains())
        planned = copy(self)
        planned.root = self._drafts.folder if PLAN_FILE.as_posix() in self._drafts.seen else self.root
        if not (faults := list(_faults(self, planned, domains))):
            return
        known = {each.path.name for each in _faults(self._real, self._real, {*domains} & {*self._real.domains()})}
        for fault in (each for each in faults if each.path.name not in known):
            raise InputError(
                message(
                    "undo.breaks_file",
                    "{file} would be faulty without it: {cause}",
                    file=fault.path.name,
                    cause=fault.cause,
                )
            )


def _faults(workspace: Workspace, planned: Workspace, domains: Iterable[str]) -> Iterator[FileError]:
    try:
        workspace.catalog  # noqa: B018
    except FileError as fault:
        yield fault
        return
    for domain in domains:
        try:
            workspace.site(domain)
        except FileError as fault:
            yield fault
    yield from (*plan_faults(planned), *price_faults(workspace))


def unread(work: Work, preview: Preview, entries: list[Entry]) -> set[str]:
    """Takes back what runs have read because of the edits. Returns the sites whose pages are to be read again."""
    if not (changes := [change for entry in entries for change in entry.files]):
        return set()
    connection, at = work.connection, min(datetime.fromisoformat(each.at) for each in changes)
    domains = read_since(connection, at)
    for domain in set(sites_in(changes)) - set(preview.domains()):
        _forget_if_new(work, domain, at)
    of_catalog = _relabelled(*preview.catalogs()) if preview.has_new_catalog else set()
    # A process that has read the edited file, but begun no run yet, would store its values after this.
    for domain in work.workspace.domains() if of_catalog else preview.sites:
        if domain not in work.running and work.is_starting(domain):
            raise being_read(domain)
    due = set()
    for domain in domains.intersection(preview.domains(), work.workspace.domains()):
        differs, keys = _differences(work.workspace, preview, domain) if domain in preview.sites else (False, set())
        if (differs or of_catalog) and connection.scalar(sa.select(pages.c.id).filter_by(domain=domain).limit(1)):
            work.refuse_if_running(domain)
            _rewind(work, domain, keys | of_catalog, at)
            due.add(domain)
    return due


def _rewind(work: Work, domain: str, keys: set[str], at: datetime) -> None:
    restored = rewind_values(work.connection, domain, keys, at)
    categories = dict(tuples(work.connection, sa.select(*pages.c["id", "category"]).filter_by(domain=domain)))
    for value in restored:
        catch_up(value, work.workspace.catalog.parameters(categories[value.page_id]).get(value.parameter))
    write_values(work.connection, restored)


def _forget_if_new(work: Work, domain: str, at: datetime) -> None:
    """What was stored of the site before it was added, if it had been removed once, stays."""
    if work.connection.scalar(sa.select(runs.c.id).where(runs.c.domain == domain, runs.c.started_at < at).limit(1)):
        return
    work.refuse_if_running(domain)
    standing = (ledger.c.domain == domain, ledger.c.undone_at.is_(None), ledger.c.made_at > at)
    for later in load_entries(work.connection, *standing, most=1):
        raise in_use(later.made_by)
    forget_site(work.connection, domain)


def _relabelled(old: Catalog, new: Catalog) -> set[str]:
    def labels(catalog: Catalog, key: str) -> object:
        return {category: each.labels for category, each in catalog.definitions(key).items()}

    return {key for key in {*old.parameter_keys, *new.parameter_keys} if labels(old, key) != labels(new, key)}


def _differences(now: Workspace, then: Workspace, domain: str) -> tuple[bool, set[str]]:
    """Whether the site is read otherwise, and the parameters that this may concern."""
    old, new = (each.site(domain).file.model_dump(exclude=_NOT_OF_READING) for each in (now, then))
    changed = {name for name in old if old[name] != new[name]}
    keys = {key for name in _OF_KEYS for key in old[name] | new[name] if old[name].get(key) != new[name].get(key)}
    # Prices and codes are read alike in every category, and the history of prices is better left alone.
    others = {*now.catalog.parameter_keys} - BUILT_IN.keys() if changed - _OF_KEYS else set()
    return bool(changed), keys | others
