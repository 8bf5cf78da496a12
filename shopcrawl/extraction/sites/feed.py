"""The `feed` section of a source's file, and the names that stand in for a feed's own address."""

import re
from typing import Annotated, Self
from urllib.parse import quote, unquote

from pydantic import BeforeValidator, Field, field_validator, model_validator

from shopcrawl.base.errors import InputError
from shopcrawl.base.files.schema import Section, as_list
from shopcrawl.base.locales import fold
from shopcrawl.base.messages import message
from shopcrawl.extraction.page.address import clean_url

ENDING = ".feed"
"""Of every feed's name. No real domain has it, so a supplier can have both a site and a feed."""
SKIP = "skip"
"""In `columns`, one that is not read."""
_LONGEST_NAME = 60
_Title = Annotated[str, BeforeValidator(lambda given: given or SKIP)]


class Feed(Section):
    url: str | None = None
    """As it was typed. It may hold a password or a key, so it is never stored with values or shown in a message."""
    path: str | None = None
    """From the workspace's root, or absolute."""
    encoding: str | None = None
    brand: str | None = None
    """Of the entries that name none."""
    columns: Annotated[tuple[_Title, ...], BeforeValidator(as_list)] = ()
    """A header for a table that has no usable one."""
    first_row: Annotated[int, Field(ge=1)] = 1
    """Where the products start in a table that is read by `columns`."""
    confirmed: bool = True
    """False while `columns` are only a proposal."""

    @field_validator("url")
    @classmethod
    def _web_address(cls, url: str) -> str:
        return checked_url(url)

    @model_validator(mode="after")
    def _has_one_place(self) -> Self:
        if bool(self.url) == bool(self.path):
            raise ValueError(message("supplier.url_or_path", "give the feed either a 'url' or a 'path'"))
        return self


def checked_url(url: str) -> str:
    """Unlike `clean_url`, it keeps the password and the session's key, and its error does not repeat them."""
    try:
        clean_url(url)
    except ValueError:
        cause = message("supplier.bad_url", "this is not a web address such as https://supplier.example/feed.xml")
        raise InputError(cause) from None
    return url.strip()


def is_feed(domain: str) -> bool:
    return domain.endswith(ENDING)


def feed_name(text: str) -> str:
    """`cenik-2026.feed` for `Ceník 2026`."""
    slug = "-".join(re.findall("[a-z0-9]+", fold(text).removesuffix(ENDING)))[:_LONGEST_NAME].strip("-")
    return f"{slug or 'supplier'}{ENDING}"


def entry_url(domain: str, key: str) -> str:
    """The address under which an entry is stored. Nothing is ever fetched from it."""
    return f"https://{domain}/{quote(key, safe='')}"


def entry_key(url: str) -> str:
    return unquote(url.rpartition("/")[2])
