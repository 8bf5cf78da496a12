from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.terminal import say, show_json, show_table
from shopcrawl.cli.options import Domain, Json

if TYPE_CHECKING:
    from shopcrawl.extraction.products.labels.suggestions import Suggestion
    from shopcrawl.workspace import Workspace

MOST_ROWS = 100
_SAMPLES_SHOWN = 3
_APPLY_HELP = "Add this label as proposed. With =KEY, as a synonym of that parameter, or as a new one. Repeatable."


def suggest(
    domain: Domain,
    apply: Annotated[list[str] | None, typer.Option(metavar="LABEL[=KEY]", help=_APPLY_HELP)] = None,
    as_json: Json = False,
) -> None:
    """List the labels that a crawled shop prints and the catalog lacks, or add them to it."""
    from shopcrawl.extraction.products.labels.adoption import adopt, chosen
    from shopcrawl.workspace import Workspace

    workspace = Workspace.find()
    found = _suggestions(workspace, domain)
    if apply:
        found = adopt(workspace.catalog_path, [chosen(choice, found, workspace.catalog) for choice in apply])
    if as_json:
        show_json([_plain(each) for each in found])
    elif apply:
        for each in found:
            say(f"Added '{each.label}' as {_proposal(each)}.")
        say(f"To read them from the stored pages: shopcrawl reextract {domain}")
    else:
        _show(found, domain)


def _suggestions(workspace: "Workspace", domain: str) -> list["Suggestion"]:
    from shopcrawl.store import Store
    from shopcrawl.teaching.suggesting import site_suggestions

    site = workspace.site(domain)
    if workspace.has_database:
        with Store(workspace.database_url) as store:
            if (found := site_suggestions(store, site)) is not None:
                return found
    raise InputError(f"no product page of {domain} is stored; run 'scrapy crawl {domain}'")


def _show(found: Sequence["Suggestion"], domain: str) -> None:
    if not found:
        say(f"The catalog has every label that {domain} prints.")
        return
    show_table(
        ("label", "pages", "samples", "proposal"),
        (
            (each.label, each.pages, " | ".join(each.samples[:_SAMPLES_SHOWN]), _proposal(each))
            for each in found[:MOST_ROWS]
        ),
    )
    if len(found) > MOST_ROWS:
        say(f"Only the {MOST_ROWS} most frequent of {len(found)} are shown; use --json for all.")
    say(f"\nTo add one: shopcrawl suggest {domain} --apply LABEL")


def _proposal(suggestion: "Suggestion") -> str:
    if suggestion.is_synonym:
        return f"a synonym of {suggestion.key}"
    parameter = suggestion.parameter
    details = ", ".join(filter(None, (parameter.type, parameter.unit)))
    return f"{suggestion.key} ({details})" + (f" in {suggestion.category}" if suggestion.category else "")


def _plain(suggestion: "Suggestion") -> dict[str, object]:
    return {
        "label": suggestion.label,
        "pages": suggestion.pages,
        "samples": suggestion.samples,
        "action": "synonym" if suggestion.is_synonym else "parameter",
        "key": suggestion.key,
        "type": suggestion.parameter.type,
        "unit": suggestion.parameter.unit,
        "category": suggestion.category,
    }
