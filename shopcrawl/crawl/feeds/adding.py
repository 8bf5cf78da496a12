"""Writes a feed's source file, with proposed columns where its table has no header."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ruamel.yaml.comments import CommentedMap

from shopcrawl.base.errors import InputError
from shopcrawl.base.files.documents import edit_yaml
from shopcrawl.base.files.entries import mapping_at, put, put_list
from shopcrawl.base.messages import message
from shopcrawl.extraction.page.address import host_of, registrable_domain
from shopcrawl.extraction.sites.feed import Feed, feed_name
from shopcrawl.extraction.sites.file import FORMAT_VERSION, SiteFile
from shopcrawl.shop.formats.suppliers import Faults, Proposal, entries_in, opened, proposal_for
from shopcrawl.shop.formats.suppliers.tables import check_columns
from shopcrawl.workspace import Workspace


def name_for(workspace: Workspace, feed: Feed, typed: str | None) -> str:
    """A name that was not typed comes from the host or the file's name, and never takes that of another feed."""
    if typed:
        return feed_name(typed)
    own = (
        registrable_domain(host_of(feed.url)) if feed.url else Path(Path(feed.path or "").name.removesuffix(".gz")).stem
    )
    domain = feed_name(own)
    if (other := saved_feed(workspace, domain)) and (other.url, other.path) != (feed.url, feed.path):
        raise InputError(
            message("supplier.name_taken", "{domain} is another feed; give this one a name", domain=domain)
        )
    return domain


def saved_feed(workspace: Workspace, domain: str) -> Feed | None:
    return workspace.site(domain).file.feed if domain in workspace.domains() else None


def examined(given: Feed, saved: Feed | None, content: Path) -> tuple[Feed, Proposal | None]:
    """The feed as it is to be saved, and the guess at its columns. Raises if `content` gives no entry.

    What is `saved` holds where nothing else is `given`.
    """
    kept = saved.model_dump(exclude={"url", "path"}) if saved else {}
    new: dict[str, Any] = given.model_dump(exclude_unset=True, exclude_none=True)
    feed = Feed.model_validate(kept | new | ({"confirmed": True} if given.columns else {}))
    with opened(content) as plain:
        proposal = proposal_for(plain, feed)
        if proposal and not feed.columns:
            guess = {
                "columns": proposal.columns,
                "first_row": proposal.first_row,
                "brand": feed.brand or proposal.brand,
            }
            return feed.model_copy(update=guess | new | {"confirmed": False}), proposal
        if proposal and given.columns and not (saved and saved.columns):
            feed = feed.model_copy(update={"first_row": new.get("first_row", proposal.first_row)})
        if feed.confirmed and next(entries_in(plain, feed, Faults()), None) is None:
            raise InputError(message("supplier.no_entries", "it has no entry that can be read"))
    return feed, proposal


def save_feed(workspace: Workspace, domain: str, feed: Feed) -> None:
    """Changes only the `feed` section of a file that is there."""
    if feed.columns and feed.confirmed:
        check_columns(feed.columns)
    workspace.site_path(domain).parent.mkdir(exist_ok=True)
    with edit_yaml(
        workspace.site_path(domain), partial(SiteFile.model_validate, context={"domain": domain})
    ) as document:
        if not document:
            document["version"] = FORMAT_VERSION
        section = mapping_at(document, "feed")
        for key in ("url", "path", "encoding", "brand"):
            put(section, key, getattr(feed, key))
        _put_columns(section, feed.columns, feed.first_row)
        section.pop("confirmed", None)
        if not feed.confirmed:
            section["confirmed"] = False


def _put_columns(section: CommentedMap, columns: Sequence[str], first_row: int) -> None:
    put_list(section, "columns", columns)
    put(section, "first_row", first_row if first_row > 1 else None)
