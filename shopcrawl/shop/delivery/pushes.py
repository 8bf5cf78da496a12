"""A push as a delivery. The shop's table itself is what it is compared with."""

import os

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, message
from shopcrawl.shop.delivery.changes import Change, Changes
from shopcrawl.shop.delivery.draft import Draft
from shopcrawl.shop.delivery.own_feed import codes_on_sale
from shopcrawl.shop.delivery.plan import Plan
from shopcrawl.shop.formats.table import PushResult, load_mapping
from shopcrawl.shop.pushing import push_values
from shopcrawl.store import Store
from shopcrawl.workspace import Workspace


def push(store: Store, workspace: Workspace, plan: Plan, name: str, *, dry_run: bool) -> Draft:
    delivery = plan.delivery(name)
    if not (url := os.environ.get(delivery.variable)):
        raise InputError(
            message("delivery.no_database", "set {variable} to the shop's database", variable=delivery.variable)
        )
    mapping, codes = load_mapping(workspace.root / delivery.mapping, workspace.catalog), codes_on_sale(store, plan)
    pushed = push_values(store, workspace, url, mapping, add=delivery.add, dry_run=dry_run, codes=codes)
    result = pushed.result
    changes = Changes()
    changes.before.update(result.unchanged_in)
    for each in result.changes:
        changes.before[each.column] += each.old is not None
        changes.add(Change(each.code, each.column, each.old, each.new))
    return Draft.of(name, changes, plan.hold_above, [*_warnings(result), *pushed.warnings])


def _warnings(result: PushResult) -> list[Message]:
    counts = {"conflicts": len(result.conflicts), "misfits": len(result.misfits), "missing": len(result.missing)}
    left = message(
        "delivery.not_pushed",
        "left alone: cells that someone else has changed ({conflicts}), values that do not fit ({misfits}) and"
        " products with no row ({missing}); 'shopcrawl push --dry-run' lists them",
        **counts,
    )
    return [left] if any(counts.values()) else []
