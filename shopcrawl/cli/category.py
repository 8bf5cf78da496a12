"""Where a category's values come from, and putting a site's pages into it."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from shopcrawl.base.errors import InputError, did_you_mean
from shopcrawl.base.terminal import counted, say, show_json, show_table
from shopcrawl.cli.options import Json
from shopcrawl.cli.shop.common import opened, show_some
from shopcrawl.cli.suggest import reread

if TYPE_CHECKING:
    from shopcrawl.extraction.sites import Site
    from shopcrawl.shop.placing.choosing import Offer
    from shopcrawl.shop.placing.sections import Section, Sections
    from shopcrawl.store import Store
    from shopcrawl.workspace import Workspace

_PLACE = "put a site's pages into it with: shopcrawl category {key} DOMAIN"
_OBSTACLES = {
    "no_sources": "There is no source. Add one with: shopcrawl add-site URL",
    "not_crawled": "No product page is stored. Run: scrapy crawl DOMAIN",
    "unmatched": f"None of its products is matched to a page. Add a source that has them, or {_PLACE}",
    "no_pages": f"No stored page is in it; {_PLACE}",
    "not_printed": "No page gives {empty}. After an edit of the catalog, run: shopcrawl reextract DOMAIN\n"
    "For the labels that the pages print: shopcrawl suggest --category {key}",
}


def category(
    key: Annotated[str, typer.Argument(metavar="CATEGORY", help="Its key or name.")],
    domain: Annotated[str | None, typer.Argument(help="List this site's breadcrumbs and folders.")] = None,
    breadcrumb: Annotated[str | None, typer.Option(metavar="STEP", help="The pages with this step.")] = None,
    address: Annotated[str | None, typer.Option(metavar="FOLDER", help="The pages in this folder.")] = None,
    whole: Annotated[bool, typer.Option("--all", help="All the site's pages.")] = False,
    apply: Annotated[bool, typer.Option("--apply", help="Put them into it, and read them again.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Take back an earlier --apply.")] = False,
    as_json: Json = False,
) -> None:
    """Show where a category's values come from, or put a site's pages into it."""
    from shopcrawl.extraction.sites.file import unknown_category
    from shopcrawl.shop.categories import Categories
    from shopcrawl.shop.placing.sections import Section

    given = {
        Section("breadcrumb", breadcrumb or ""): breadcrumb,
        Section("address", address or ""): address,
        Section("all"): whole,
    }
    asked = [section for section, value in given.items() if value]
    if len(asked) > 1 or (asked and not domain) or apply + remove > len(asked):
        raise InputError("give a site, one of --breadcrumb, --address and --all, and then --apply or --remove")
    with opened() as (store, workspace):
        if not (found := key if key in workspace.catalog.categories else Categories(workspace.catalog).named(key)):
            raise InputError(unknown_category(key, workspace.catalog))
        if domain and (apply or remove):
            _write(store, workspace, workspace.site(domain), found, asked[0], remove=remove)
        elif domain:
            return _show_site(store, workspace.site(domain), found, next(iter(asked), None), as_json=as_json)
        return _show_reach(store, workspace, found, as_json=as_json)


def _show_reach(store: "Store", workspace: "Workspace", key: str, *, as_json: bool) -> None:
    from shopcrawl.shop.placing.reach import reach_of

    reach = reach_of(store, workspace, key)
    if as_json:
        show_json({"category": key, **asdict(reach)})
        return
    show_some(("site", "pages"), reach.sites.items())
    advice = _OBSTACLES[reach.obstacle] if reach.obstacle else "Each parameter of {key} has values."
    say(advice.format(key=key, empty=", ".join(reach.empty)))


def _example_row(example: dict[str, Any]) -> tuple[str, ...]:
    values = "; ".join(f"{key}: {text}" for key, text in example["values"].items())
    return example["url"], example["name"], example["category"], values


def _show_site(store: "Store", site: "Site", key: str, asked: "Section | None", *, as_json: bool) -> None:
    from shopcrawl.shop.placing.choosing import examples_of, offers_for
    from shopcrawl.shop.placing.sections import sections_of

    sections = sections_of(store, site)
    section = asked and _known(sections, asked)
    offers = [_plain(each) for each in offers_for(sections, site.catalog, key) if section in (None, each.section)]
    examples = [
        {
            "url": each.url,
            "name": each.name,
            "category": each.category,
            "values": {k: v.text for k, v in each.values.items()},
        }
        for each in (examples_of(store, site, sections, section, key) if section else ())
    ]
    if as_json:
        show_json(offers[0] | {"examples": examples} if section else offers)
        return
    headers = ("by", "text", "pages", "in it now", "of its products", "of other products")
    if not show_some(headers, (list(each.values()) for each in offers)):
        raise InputError(f"no product page of {site.domain} is stored; run 'scrapy crawl {site.domain}'")
    if len(sections.trails) < sections.total:
        say(f"Breadcrumbs are counted on {len(sections.trails)} of {counted(sections.total, 'page')}.")
    if examples:
        show_table(("url", "name", "would be in", "new values"), map(_example_row, examples))
    say(
        "Nothing was written. To write it, add --apply"
        if section
        else "To preview one, add --breadcrumb STEP, --address FOLDER or --all"
    )


def _write(store: "Store", workspace: "Workspace", site: "Site", key: str, asked: "Section", *, remove: bool) -> None:
    from shopcrawl.shop.placing.entries import write_entry
    from shopcrawl.shop.placing.sections import Section, sections_of

    own = (Section.of(each) for each in site.file.categories if each.category == key)
    section = (
        next(filter(asked.is_like, filter(None, own)), None) if remove else _known(sections_of(store, site), asked)
    )
    if not section:
        raise InputError(f"these pages of {site.domain} were not put into {key}")
    write_entry(workspace, site.domain, section.match(key), remove=remove)
    reread(store, workspace, [site.domain])


def _known(sections: "Sections", asked: "Section") -> "Section":
    if section := next(filter(asked.is_like, sections.pages), None):
        return section
    hint = did_you_mean(asked.text, (each.text for each in sections.pages if each.way == asked.way))
    raise InputError(f"no stored product page has '{asked.text}'{hint}" if asked.text else "no product page is stored")


def _plain(offer: "Offer") -> dict[str, object]:
    counts = {name: count for name, count in offer._asdict().items() if name != "section"}
    return {"by": offer.section.way, "text": offer.section.text, **counts}
