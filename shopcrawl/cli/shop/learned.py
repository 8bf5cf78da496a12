from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.terminal import say, show_json_list
from shopcrawl.cli.options import Json
from shopcrawl.cli.shop.common import opened, show_some

if TYPE_CHECKING:
    from shopcrawl.shop.learning.report import Learned


def learned(
    domain: Annotated[str | None, typer.Argument(help="Only this site's.")] = None,
    refuse: Annotated[
        str | None, typer.Option(metavar="ID", help="Withdraw its values, and never learn it again.")
    ] = None,
    allow: Annotated[str | None, typer.Option(metavar="ID", help="Take a refusal back.")] = None,
    pin: Annotated[
        str | None, typer.Option(metavar="ID", help="Write it into the site file, to hold for good.")
    ] = None,
    by: Annotated[str | None, typer.Option(metavar="NAME", help="Who decides; by default, your login.")] = None,
    as_json: Json = False,
) -> None:
    """Show which labels were found to be which parameters, with the evidence. Refuse or pin one."""
    from shopcrawl.cli.shop.review import login
    from shopcrawl.shop.learning import deciding
    from shopcrawl.shop.learning.report import list_learned
    from shopcrawl.shop.refresh import refresh

    if len(ids := [each for each in (refuse, allow, pin) if each is not None]) > 1:
        raise InputError("Give only one of --refuse, --allow and --pin")
    with opened() as (store, workspace):
        domain = domain and workspace.site(domain).domain
        refresh(store, workspace)
        if refuse is not None:
            deciding.refuse(store, refuse, by or login())
        elif allow is not None:
            deciding.allow(store, allow, by or login())
        elif pin is not None:
            deciding.pin(store, workspace, pin, by or login())
        if ids:
            refresh(store, workspace)
        found = [each for each in list_learned(store, domain) if not ids or each.id in ids]
    if as_json:
        show_json_list(each.plain() for each in found)
    elif not show_learned(found):
        say(
            "The evidence does not bear it out."
            if ids
            else "Nothing is learned yet: too few known values agree with a row."
        )


def show_learned(found: Iterable["Learned"]) -> bool:
    """Those that give values come first: the others only confirm a label that the catalog has."""
    rows = map(_line, sorted(found, key=lambda each: not each.values))
    return bool(show_some(("id", "site", "parameter", "label", "read as", "evidence", "values", "state"), rows))


def _line(each: "Learned") -> tuple[object, ...]:
    evidence = each.evidence and "{agreed} of {compared} agree, {by_chance:.0f} would by chance".format(**each.evidence)
    return each.id, each.domain, each.parameter, each.label, each.note, evidence, each.values, each.state
