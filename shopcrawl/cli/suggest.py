from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.locales import LANGUAGES
from shopcrawl.base.messages import as_message
from shopcrawl.base.terminal import say, show_json, show_table
from shopcrawl.cli.options import Json

if TYPE_CHECKING:
    from shopcrawl.shop.proposals import Proposal, Proposals
    from shopcrawl.shop.proposals.model import NewCategory
    from shopcrawl.store import Store
    from shopcrawl.workspace import Workspace

MOST_ROWS = 100
_SAMPLES_SHOWN = 3
_CHOICES_SHOWN = 4
_APPLY_HELP = "Add this one, by name or label. With =KEY, as a synonym of that parameter, or as a new one. Repeatable."
_INTO_HELP = "The category for what --apply adds, instead of the proposed one; / is the root."
_LANGUAGE_HELP = "The language of new names. By default that of the shop's columns, or of the catalog."


def suggest(
    domain: Annotated[str | None, typer.Argument(help="Only this site, and no new categories.")] = None,
    apply: Annotated[list[str] | None, typer.Option(metavar="LABEL[=KEY]", help=_APPLY_HELP)] = None,
    take_all: Annotated[
        bool, typer.Option("--all", help="Add every advised parameter, and the new categories.")
    ] = False,
    language: Annotated[str | None, typer.Option(metavar="|".join(LANGUAGES), help=_LANGUAGE_HELP)] = None,
    category: Annotated[str | None, typer.Option(metavar="KEY", help="Only for this category's products.")] = None,
    into: Annotated[str | None, typer.Option(metavar="KEY", help=_INTO_HELP)] = None,
    as_json: Json = False,
) -> None:
    """Propose the categories and parameters that the catalog lacks, or add them and fill in their values."""
    from shopcrawl.shop.proposals import adopt, chosen, propose
    from shopcrawl.store import Store
    from shopcrawl.workspace import Workspace

    if language and language not in LANGUAGES:
        raise InputError(f"'{language}' is no known language; use one of {', '.join(LANGUAGES)}")
    if into and not apply:
        raise InputError("--into goes with --apply")
    workspace = Workspace.find()
    if domain:
        workspace.site(domain)
    nothing = InputError(
        f"no product page{f' of {domain}' * bool(domain)} is stored; run 'scrapy crawl {domain or 'DOMAIN'}'"
    )
    if not workspace.has_database:
        raise nothing
    with Store(workspace.database_url) as store:
        if not (found := propose(store, workspace, domain, language, category)).read:
            raise (
                InputError(f"no stored page is in '{category}'; see: shopcrawl category {category}")
                if category
                else nothing
            )
        proposals, categories = found.parameters, list(found.categories.values())
        if apply or take_all:
            proposals = [chosen(choice, found, workspace.catalog) for choice in apply or ()]
            proposals = _moved(proposals, into, found, workspace) if into else proposals
            named = {label for each in proposals for label in each.labels}
            proposals += [each for each in found.advised if take_all and named.isdisjoint(each.labels)]
            categories = categories if take_all else found.needed_for(proposals)
            proposals = adopt(workspace.catalog_path, proposals, categories)
            fill_in(store, Workspace(workspace.root), proposals)
    if as_json:
        show_json([*map(_plain_category, categories), *map(_plain, proposals)])
    elif apply or take_all:
        show_added(proposals, categories)
    else:
        _show(found, " ".join(filter(None, ("shopcrawl suggest", domain, category and f"--category {category}"))))


def _moved(proposals: list["Proposal"], into: str, found: "Proposals", workspace: "Workspace") -> list["Proposal"]:
    from shopcrawl.extraction.sites.file import unknown_category

    if (place := into.strip("/") or None) not in {*workspace.catalog.categories, *found.categories}:
        raise InputError(unknown_category(place, workspace.catalog))
    return [replace(each, categories=(place,)) for each in proposals]


def fill_in(store: "Store", workspace: "Workspace", added: Sequence["Proposal"]) -> None:
    reread(store, workspace, {site for each in added for site in each.sites})


def reread(store: "Store", workspace: "Workspace", domains: Iterable[str]) -> None:
    from shopcrawl.crawl.reextract import reextract_site
    from shopcrawl.shop.refresh import refresh
    from shopcrawl.store.leases import BusyError

    for domain in sorted(domains):
        try:
            failure = reextract_site(store, workspace.site(domain), workspace).failure
        except BusyError as error:
            failure = as_message(error)
        if failure:
            say(f"{domain}: {failure}. For its values, run: shopcrawl reextract {domain}", err=True)
    refresh(store, workspace)


def show_added(proposals: Sequence["Proposal"], categories: Sequence["NewCategory"]) -> None:
    for category in categories:
        say(f"Added the category '{category.name}' as {category.key}.")
    for each in proposals:
        say(f"Added '{each.labels[0] if each.is_synonym else each.parameter.name}' as {_proposal(each)}.")
    say("Their values are read from the stored pages." if proposals else "Nothing is advised, so nothing was added.")


def _show(found: "Proposals", command: str) -> None:
    if not found.parameters and not found.categories:
        say("The catalog has every label that the stored pages print.")
        return
    if found.categories:
        rows = ((each.name, each.products, each.key, each.parent or "") for each in found.categories.values())
        show_table(("new category", "products", "key", "under"), rows)
        say("")
    shown = sorted(found.parameters, key=lambda each: not each.is_advised)[:MOST_ROWS]
    show_table(("parameter", "advised", "products", "pages", "samples", "proposal"), map(_row, shown))
    if len(found.parameters) > MOST_ROWS:
        say(f"Only {MOST_ROWS} of {len(found.parameters)} are shown; use --json for all.")
    if found.read < found.stored:
        say(f"The counts are of a sample: {found.read} of {found.stored} items.")
    say(f"\nTo add the {len(found.advised)} advised: {command} --all\nTo add one: {command} --apply NAME")


def _row(proposal: "Proposal") -> tuple[object, ...]:
    samples, advised = " | ".join(proposal.samples[:_SAMPLES_SHOWN]), "yes" if proposal.is_advised else "no"
    return proposal.parameter.name, advised, proposal.products, proposal.pages, samples, _proposal(proposal)


def _proposal(proposal: "Proposal") -> str:
    if proposal.is_synonym:
        return f"a synonym of {proposal.key}"
    parameter, places = proposal.parameter, ", ".join(filter(None, proposal.categories))
    choices = [choice for choice, _ in parameter.choices]
    listed = "/".join(choices[:_CHOICES_SHOWN] + ["…"] * (len(choices) > _CHOICES_SHOWN))
    details = ", ".join(filter(None, (parameter.type, parameter.unit, listed, "filter" if parameter.filter else None)))
    notes = (
        places and f" in {places}",
        proposal.moved_from and f", moved up from {', '.join(proposal.moved_from)}",
        proposal.repeats and f"; much the same as '{proposal.repeats}'",
    )
    return f"{proposal.key} ({details})" + "".join(each for each in notes if each)


def _plain(proposal: "Proposal") -> dict[str, object]:
    return {
        "label": proposal.labels[0],
        "pages": proposal.pages,
        "samples": proposal.samples,
        "action": "synonym" if proposal.is_synonym else "parameter",
        "key": proposal.key,
        "type": proposal.parameter.type,
        "unit": proposal.parameter.unit,
        "category": proposal.categories[0],
        "name": proposal.parameter.name,
        "choices": [choice for choice, _ in proposal.parameter.choices],
        "multiple": proposal.parameter.multiple,
        "filter": proposal.parameter.is_filter,
        "categories": proposal.categories,
        "labels": proposal.labels,
        "sites": proposal.sites,
        "products": proposal.products,
        "advised": proposal.is_advised,
        "moved_from": proposal.moved_from,
        "repeats": proposal.repeats,
    }


def _plain_category(each: "NewCategory") -> dict[str, object]:
    return {
        "action": "category",
        "key": each.key,
        "name": each.name,
        "category": each.parent,
        "products": each.products,
    }
