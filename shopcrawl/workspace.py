"""A workspace: the folder with scrapy.cfg, the site files and the catalog."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import cached_property, partial
from pathlib import Path
from typing import Self

from ruamel.yaml.comments import CommentedMap

from shopcrawl.base.errors import FileError, InputError, did_you_mean
from shopcrawl.base.files.documents import MAX_YAML_BYTES, edit_text, edit_yaml, load_yaml, lock_of
from shopcrawl.base.files.entries import list_at
from shopcrawl.base.files.schema import EntryError
from shopcrawl.base.files.text import read_text
from shopcrawl.base.messages import message
from shopcrawl.extraction.catalog import Catalog, load_catalog
from shopcrawl.extraction.catalog.names import load_remembering
from shopcrawl.extraction.page.address import clean_url, host_of, is_under, registrable_domain
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.file import FORMAT_VERSION, SiteFile
from shopcrawl.extraction.sites.local import LocalFiles, local_domain, local_name

DATABASE_SETTING = "SHOPCRAWL_DATABASE_URL"
_STARTER_CATALOG = Path(__file__).parent / "extraction" / "catalog" / "starter.yaml"
_SCRAPY_CFG = "[settings]\ndefault = shopcrawl.settings\n"
_GITIGNORE = "/data/shopcrawl.db*\n*.lock\n"


class Workspace:
    def __init__(self, root: Path, database_url: str | None = None) -> None:
        """`database_url` is for a database that is named otherwise than in the environment."""
        self.given_database_url = database_url
        self.root = root.resolve()
        self.catalog_path = self.root / "data" / "catalog.yaml"
        self._database_file = self.root / "data" / "shopcrawl.db"
        self._homes: dict[str, tuple[str, str | None] | None] = {}

    @classmethod
    def find(cls) -> Self:
        """The nearest one at or above the current folder, as Scrapy finds its project."""
        for folder in (Path.cwd(), *Path.cwd().parents):
            if (folder / "scrapy.cfg").is_file():
                return cls(folder)
        raise InputError(
            message(
                "workspace.not_found",
                "this folder is in no workspace; make one with 'shopcrawl init DIR' and change into it",
            )
        )

    def create(self) -> None:
        """Adds what is missing, and overwrites nothing."""
        for folder in ("rules", "data"):
            (self.root / folder).mkdir(parents=True, exist_ok=True)
        for name, text in (("scrapy.cfg", _SCRAPY_CFG), (".gitignore", _GITIGNORE)):
            if not (self.root / name).exists():
                (self.root / name).write_text(text, "utf-8")
        if not self.catalog_path.exists():
            shutil.copyfile(_STARTER_CATALOG, self.catalog_path)

    @property
    def database_url(self) -> str:
        return self.given_database_url or os.environ.get(DATABASE_SETTING) or self.default_database_url

    @property
    def default_database_url(self) -> str:
        return f"sqlite:///{self._database_file}"

    @property
    def has_database(self) -> bool:
        """Commands that only read do not make an empty one."""
        return bool(self.given_database_url or os.environ.get(DATABASE_SETTING)) or self._database_file.exists()

    @property
    def crawled_database_url(self) -> str:
        if not self.has_database:
            raise InputError(
                message("workspace.not_crawled", "nothing has been crawled yet; run 'scrapy crawl DOMAIN'")
            )
        return self.database_url

    @cached_property
    def catalog(self) -> Catalog:
        """The file's, with the former names that the database remembers."""
        if not self.has_database:
            return load_catalog(self.catalog_path)
        from shopcrawl.store.names import known_names  # Slow to import, and many commands need no database.

        return load_remembering(self.catalog_path, known_names(self.database_url))

    def domains(self) -> list[str]:
        return sorted(path.stem for path in (self.root / "rules").glob("[!.]*.yaml"))

    def site_path(self, domain: str) -> Path:
        return self.root / "rules" / f"{domain}.yaml"

    def texts(self, site: Site) -> tuple[str, str]:
        """The texts of the site file and of the catalog, which a run stores with its results."""
        text = read_text(self.site_path(site.domain), MAX_YAML_BYTES)
        if (feed := site.file.feed) and feed.url:
            text = text.replace(feed.url, f"https://{host_of(feed.url)}/...")  # The rest may be secret.
        return text, read_text(self.catalog_path, MAX_YAML_BYTES)

    def domain_of(self, url: str) -> str:
        """The site of an address: the longest domain with a site file, else the registrable one."""
        host = host_of(url)
        return max(
            (each for each in self.domains() if is_under(host, each)), key=len, default=None
        ) or registrable_domain(host)

    def site(self, domain: str) -> Site:
        if "://" in domain:
            meant = self.domain_of(clean_url(domain))
            raise InputError(
                message(
                    "workspace.address_for_domain",
                    "a site is named by its domain, not its address: {domain}",
                    domain=meant,
                )
            )
        if domain not in self.domains():
            hint = did_you_mean(domain, self.domains()) or message(
                "workspace.add_site", "; add it with 'shopcrawl add-site URL'"
            )
            raise InputError(
                message("workspace.unknown_site", "there is no rules/{domain}.yaml{hint}", domain=domain, hint=hint)
            )
        return load_yaml(self.site_path(domain), lambda document: self._site(domain, document))

    def faults(self) -> list[FileError]:
        """The first fault of each file. Site files can be checked only against a sound catalog."""
        try:
            self.catalog  # noqa: B018
        except FileError as fault:
            return [fault]
        misnamed = sorted((self.root / "rules").glob("*.yml"))
        cause = message("workspace.yml_ending", "a site file's name ends in .yaml")
        faults = [FileError(path, None, cause) for path in misnamed]
        for domain in self.domains():
            try:
                self.site(domain)
            except FileError as fault:
                faults.append(fault)
        return faults

    def site_of(self, url: str) -> Site:
        """The site that holds an address; one with no rules where there is no file for it."""
        domain = self.domain_of(url)
        if domain in self.domains():
            return self.site(domain)
        return Site(domain, SiteFile(start_urls=(url,)), self.catalog)

    def domain_reading(self, url: str) -> str:
        """The site whose rules read an address. A stored datasheet belongs to the site that links to it."""
        domain, _ = self._home(url)
        return domain

    def site_reading(self, url: str) -> Site:
        """That site. It reads a datasheet in the category that its crawl did."""
        domain, category = self._home(url)
        site = self.site(domain) if domain in self.domains() else self.site_of(url)
        site.linked = {url: category} if category in self.catalog.categories else {}
        return site

    def has_pdf(self, url: str) -> bool:
        """Whether a crawl has stored a PDF under this address."""
        self._home(url)
        return self._homes.get(url) is not None

    def _home(self, url: str) -> tuple[str, str | None]:
        if url not in self._homes and self.has_database:
            from shopcrawl.store.crawls.pdfs import home_of_pdf  # Slow to import.

            self._homes[url] = home_of_pdf(self.database_url, url)
        home = self._homes.get(url)
        return home if home and home[0] in self.domains() else (self.domain_of(url), None)

    @contextmanager
    def edit_site(self, domain: str, *, anchored: bool = False) -> Iterator[tuple[CommentedMap, Site]]:
        """The file to change, and the site as it stands once the lock is held."""
        with edit_yaml(self.site_path(domain), partial(self._site, domain), anchored=anchored) as document:
            yield document, self.site(domain)

    def edit_site_text(self, domain: str, change: Callable[[str], str]) -> None:
        edit_text(self.site_path(domain), partial(self._site, domain), change)

    def add_site(self, url: str, domain: str | None = None) -> str:
        """Writes a site file, or adds a start URL to the one that is there."""
        url = clean_url(url)
        domain = domain.lower() if domain else self.domain_of(url)
        if not is_under(host_of(url), domain) or not is_under(domain, registrable_domain(host_of(url))):
            raise InputError(message("workspace.foreign_url", "{url} is not on {domain}", url=url, domain=domain))
        self.site_path(domain).parent.mkdir(exist_ok=True)
        with edit_yaml(self.site_path(domain), lambda document: self._site(domain, document)) as document:
            if not document:
                document.update(version=FORMAT_VERSION, start_urls=[url])
            elif url not in self.site(domain).file.start_urls:
                list_at(document, "start_urls").append(url)
        return domain

    def add_files(self, path: Path, name: str | None = None) -> str:
        """Writes the site file of a source that is a PDF or a folder of them. The files stay where they are."""
        path = path.resolve()
        domain = local_domain(name) if name else local_name(path)
        files = LocalFiles(domain, path)
        files.urls()
        self.site_path(domain).parent.mkdir(exist_ok=True)
        with edit_yaml(self.site_path(domain), partial(self._site, domain)) as document:
            if not document:
                written = path.relative_to(self.root) if path.is_relative_to(self.root) else path
                document.update(version=FORMAT_VERSION, files={"path": written.as_posix()})
            elif self.site(domain).files != files:
                raise InputError(
                    message("files.name_taken", "{domain} is another source; give this one another name", domain=domain)
                )
        return domain

    def local_address(self, path: Path) -> str | None:
        """The address of a PDF in the source of files that it belongs to, if any."""
        for domain in self.domains():
            with suppress(FileError):
                if (files := self.site(domain).files) and (url := files.url_of(path.resolve())):
                    return url
        return None

    def remove_site(self, domain: str) -> Path:
        """Sets its file aside under another name, so that the rules can be had back."""
        path = self.site_path(domain)
        with lock_of(path):
            return path.rename(path.with_name(f"{path.name}.removed-{datetime.now(UTC):%Y%m%d-%H%M%S}"))

    def _site(self, domain: str, document: CommentedMap) -> Site:
        file = SiteFile.model_validate(document, context={"domain": domain})
        file.check_against(domain, self.catalog)
        mirror = self.root / file.mirror if file.mirror else None
        if mirror and not mirror.is_dir():
            cause = message("workspace.no_folder", "there is no folder {folder} in the workspace", folder=file.mirror)
            raise EntryError(["mirror"], cause)
        rivals = [other for other in self.domains() if other != domain and is_under(other, domain)]
        files = LocalFiles(domain, (self.root / file.files.path).resolve()) if file.files else None
        return Site(domain, file, self.catalog, mirror, rivals, files)
