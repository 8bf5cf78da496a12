"""Sources that are a file or a folder on this machine. Each gets a made-up host, so its documents have addresses."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from shopcrawl.base.errors import InputError
from shopcrawl.base.locales import fold
from shopcrawl.base.messages import message
from shopcrawl.extraction.page.address import clean_url
from shopcrawl.extraction.pdf import MAX_BYTES

LOCAL_ENDING = ".local"
_LONGEST_LABEL = 63


def local_name(path: Path) -> str:
    """`technicke-listy.local` for `Technické listy`, and `cenik.local` for `Ceník.xlsx`."""
    return local_domain(path.name if path.is_dir() else path.stem)


def local_domain(name: str) -> str:
    label = "-".join(re.findall("[a-z0-9]+", fold(name).removesuffix(LOCAL_ENDING)))
    return (label[:_LONGEST_LABEL].rstrip("-") or "files") + LOCAL_ENDING


def is_pdf_name(name: str) -> bool:
    return name.lower().endswith(".pdf")


def read_file(path: Path) -> bytes:
    """Stops just past the limit on a PDF, which is enough to have the file refused as too large."""
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


@dataclass(frozen=True)
class LocalFiles:
    """One PDF, or those in a folder and its subfolders. Nothing else can be reached through their addresses."""

    domain: str
    path: Path

    def urls(self) -> list[str]:
        """Raises where there is none: a drive that is not mounted must not pass for files that were deleted."""
        paths = sorted(self.path.rglob("*")) if self.path.is_dir() else [self.path]
        if not (urls := [url for path in paths if path.is_file() and (url := self.url_of(path))]):
            raise InputError(message("files.none", "there is no PDF at {path}", path=self.path))
        return urls

    def url_of(self, path: Path) -> str | None:
        """None for a file that is not one of this source."""
        if not (path.is_relative_to(self.path) and is_pdf_name(path.name)):
            return None
        name = path.relative_to(self._folder)
        # Hidden files include the "._" twin that macOS writes beside each file on a shared drive.
        if any(part.startswith(".") for part in name.parts):
            return None
        return clean_url(f"https://{self.domain}/{quote(os.fsencode(name.as_posix()))}")

    def path_of(self, url: str) -> Path | None:
        path = self._folder / unquote(urlsplit(url).path, errors="surrogateescape").lstrip("/")
        return path if self.url_of(path) and os.path.isfile(path) else None  # noqa: PTH113  It never raises.

    def read(self, url: str) -> bytes:
        if not (path := self.path_of(url)):
            raise InputError(message("files.missing", "the source has no such PDF"))
        try:
            return read_file(path)
        except OSError as error:
            cause = message("files.unopened", "the file cannot be opened: {cause}", cause=error.strerror)
            raise InputError(cause) from error

    @property
    def _folder(self) -> Path:
        return self.path if self.path.is_dir() else self.path.parent
