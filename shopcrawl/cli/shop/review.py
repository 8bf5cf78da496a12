import getpass
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.terminal import counted, say, show_json, show_json_list, show_table
from shopcrawl.cli.options import Json
from shopcrawl.cli.shop.common import ItemKey, opened, place, show_misread, show_some

if TYPE_CHECKING:
    from shopcrawl.shop.review.choice import Choice
    from shopcrawl.shop.review.items import Item

Kind = Literal["conflict", "replacement", "outlier", "changed", "match", "push", "page"]


def review(
    ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="Items to show or decide.")] = None,
    accept: Annotated[bool, typer.Option("--accept", help="Take the first option.")] = False,
    pick: Annotated[
        int | None, typer.Option(metavar="N", help="Take option N; on a page, it teaches the rule.")
    ] = None,
    correct: Annotated[str | None, typer.Option(metavar="VALUE", help='Give the right value: "1,2 kg".')] = None,
    reject: Annotated[bool, typer.Option("--reject", help="Take none, and keep what is there now.")] = False,
    product: Annotated[str | None, typer.Option(metavar="CODE", help="Only this product.")] = None,
    page: Annotated[str | None, typer.Option(metavar="URL", help="Only this page.")] = None,
    variant: ItemKey = None,
    parameter: Annotated[str | None, typer.Option(help="Only this parameter.")] = None,
    kind: Annotated[Kind | None, typer.Option(help="Only items of this kind.")] = None,
    by: Annotated[str | None, typer.Option(metavar="NAME", help="Who decides; by default your login.")] = None,
    as_json: Json = False,
) -> None:
    """List what waits for a person, and accept, correct or reject it.

    To decide on something that does not wait, name it with two of --product, --page and --parameter.
    """
    from shopcrawl.cli.pages import known_pages
    from shopcrawl.shop.review.desk import Desk

    choice = _choice(by, accept=accept, pick=pick, correct=correct, reject=reject)
    if (ids and (product or page or variant or parameter or kind)) or (choice and kind):
        raise InputError("--product, --page and --parameter stand in place of ids, and --kind only narrows the list")
    with opened() as (store, workspace):
        desk = Desk(store, workspace)
        if choice:
            if ids:
                desk.decide(ids, choice, lambda text: say(text, err=True), partial(known_pages, workspace))
            else:
                desk.overrule(choice, product, page, parameter, variant)
            _show_decided(choice, len(set(ids or [""])), as_json)
            if not as_json and (any(each.startswith("m") for each in ids or ()) or (product and page)):
                show_misread(store, workspace)
            return
        items = map(desk.item, ids) if ids else desk.waiting(product, page, parameter, kind, variant)
        if as_json:
            show_json_list(item.plain() for item in items)
        elif ids:
            for item in items:
                _show_item(item)
        elif show_items(items):
            say("\nTo see one: shopcrawl review ID. To decide it, add --accept, --pick N, --correct VALUE or --reject.")


def _choice(by: str | None, *, accept: bool, pick: int | None, correct: str | None, reject: bool) -> "Choice | None":
    from shopcrawl.shop.review.choice import Choice
    from shopcrawl.store.shop.decisions import Action

    given = {
        Action.ACCEPTED: accept or pick is not None,
        Action.CORRECTED: correct is not None,
        Action.REJECTED: reject,
    }
    if len(actions := [action for action, is_given in given.items() if is_given]) > 1 or (accept and pick is not None):
        raise InputError("give only one of --accept, --pick, --correct and --reject")
    return Choice(actions[0], by or login(), 1 if pick is None else pick, correct or "") if actions else None


def login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        raise InputError("say who decides with --by NAME") from None


def _show_decided(choice: "Choice", count: int, as_json: bool) -> None:
    if as_json:
        show_json({"action": choice.action, "by": choice.by, "items": count})
    else:
        say(f"{choice.action.capitalize()} {counted(count, 'item')} as {choice.by}.")


def show_items(items: Iterable["Item"]) -> bool:
    rows = (
        (each.id, each.kind, _subject(each), each.scope.parameter, each.current, _options(each), each.note)
        for each in items
    )
    if not (shown := show_some(("id", "kind", "product", "parameter", "now", "options", "why"), rows)):
        say("Nothing waits for review.")
    return shown


def _subject(item: "Item") -> str:
    return f"{item.code} {item.name or ''}".strip() if item.code else place(item.url, item.variant)


def _options(item: "Item") -> str:
    from shopcrawl.extraction.page.address import host_of

    labels = []
    for number, option in enumerate(item.options, 1):
        hosts = ", ".join(dict.fromkeys(host_of(source) or source for source in option.sources))
        labels.append(
            f"{number}) {place(option.value, item.variant if item.code else None)}" + (f" ({hosts})" if hosts else "")
        )
    return "  ".join(labels)


def _show_item(item: "Item") -> None:
    say(f"{item.id}  {item.kind}: {' '.join(filter(None, (_subject(item), item.scope.parameter)))}")
    for line in filter(
        None,
        (
            item.note,
            f"Item: {item.variant.label}" if item.code and item.variant else None,
            item.current and f"Now: {item.current}",
        ),
    ):
        say(line)
    rows = ((number, each.value, each.text, " ".join(each.sources)) for number, each in enumerate(item.options, 1))
    show_table(("option", "value", "printed", "from"), rows)
