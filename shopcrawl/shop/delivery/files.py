"""An export as a delivery."""

import gzip
import shutil
from collections.abc import Callable
from hashlib import file_digest
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from shopcrawl.base.messages import Message
from shopcrawl.shop.delivery.changes import Comparison
from shopcrawl.shop.delivery.draft import Draft, last_good
from shopcrawl.shop.delivery.own_feed import codes_on_sale
from shopcrawl.shop.delivery.plan import INTO, Plan
from shopcrawl.shop.exporting import export_into, export_products
from shopcrawl.shop.formats.exporting.output import replacing
from shopcrawl.shop.formats.importing import format_of
from shopcrawl.shop.scope import Scope
from shopcrawl.shop.search import parse_search
from shopcrawl.store import Store
from shopcrawl.store.deliveries.editions import Part
from shopcrawl.workspace import Workspace


def draft_file(
    store: Store, workspace: Workspace, plan: Plan, name: str, own_feed: Callable[[], Path], *, is_trial: bool
) -> Draft:
    delivery, comparison = plan.delivery(name), Comparison(last_good(store.database, name)[1])
    search = parse_search(workspace.catalog, delivery.category, delivery.where)
    scope = Scope(search, delivery.text, codes=codes_on_sale(store, plan), see=comparison.see, is_trial=is_trial)
    warnings: list[Message] = []
    with TemporaryDirectory(prefix="shopcrawl-delivery-") as folder:
        path = Path(folder, name)
        if delivery.format == INTO:
            export_into(store, workspace, own_feed(), path, warnings.append, name, scope)
        else:
            export_products(store, workspace, delivery.format, path, warnings.append, scope)
        size, packed = path.stat().st_size, BytesIO()
        with path.open("rb") as file, gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=3) as packer:
            digest = file_digest(file, "sha256").hexdigest()
            file.seek(0)
            shutil.copyfileobj(file, packer)
        # Only JSON Lines of no products are empty.
        facts = {"size": size, "digest": digest, "ending": format_of(path) if size else "jsonl"}
    draft = Draft.of(name, comparison.finish(), plan.hold_above, warnings, products=comparison.products, **facts)
    draft.contents |= {Part.FILE: packed.getvalue(), Part.VALUES: comparison.values.packed()}
    return draft


def write_output(workspace: Workspace, output: str | None, packed: bytes) -> None:
    if output:
        (path := workspace.root / output).parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            shutil.copyfileobj(gzip.GzipFile(fileobj=BytesIO(packed)), file)
