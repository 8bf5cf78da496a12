"""Commands for what an edit of the catalog file cannot say."""

from typing import Annotated

import typer

from shopcrawl.base.terminal import counted, say, show_json
from shopcrawl.cli.options import Json
from shopcrawl.cli.shop.common import opened


def correct_unit(parameter: Annotated[str, typer.Argument(help="Its key or name.")], as_json: Json = False) -> None:
    """After mending a mistaken unit in the catalog: read the numbers that print no unit in the new one."""
    from shopcrawl.shop import units
    from shopcrawl.teaching.answers import parameter_key

    with opened() as (store, workspace):
        key = parameter_key(parameter, workspace.catalog)
        count = units.correct_unit(store, workspace, key)
    if as_json:
        show_json({"parameter": key, "values": count})
    else:
        say(f"Read {counted(count, 'value')} of {key} again in the catalog's unit.")
