"""Commands that feed the shop."""

from collections.abc import Callable

from shopcrawl.cli.shop.files import export, import_file
from shopcrawl.cli.shop.history import history
from shopcrawl.cli.shop.imported import columns, remove_products
from shopcrawl.cli.shop.learned import learned
from shopcrawl.cli.shop.matches import matches, unmatched
from shopcrawl.cli.shop.prices import dearest
from shopcrawl.cli.shop.profile import profile
from shopcrawl.cli.shop.push import push
from shopcrawl.cli.shop.review import review
from shopcrawl.cli.shop.trust import trust

COMMANDS: dict[str, Callable[..., None]] = {
    "import": import_file,
    "columns": columns,
    "remove-products": remove_products,
    "matches": matches,
    "unmatched": unmatched,
    "review": review,
    "history": history,
    "dearest": dearest,
    "learned": learned,
    "profile": profile,
    "trust": trust,
    "push": push,
    "export": export,
}
