"""Serves each export's last good file to whoever has its address."""

import gzip
from email.utils import format_datetime
from functools import partial
from hmac import compare_digest
from io import BytesIO

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse, StreamingResponse
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers

from shopcrawl.base.errors import InputError
from shopcrawl.shop.delivery.plan import load_plan
from shopcrawl.store.columns import storable_text
from shopcrawl.store.deliveries.addresses import token_of
from shopcrawl.store.deliveries.editions import Part, edition_of, read_part
from shopcrawl.store.shop.bulk import snapshot
from shopcrawl.studio.access import FreshWorkspace, OpenStore
from shopcrawl.workspace import Workspace

public = APIRouter()
_CHUNK = 1 << 18
_TYPES = {
    "xml": "application/xml",
    "csv": "text/csv",
    "jsonl": "application/jsonl",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_is_not_modified = StaticFiles().is_not_modified


@public.api_route("/out/{token}/{file}", methods=["GET", "HEAD"])
def serve(request: Request, store: OpenStore, workspace: FreshWorkspace, token: str, file: str) -> Response:
    """The ending is only for the platforms' sake, so an address outlives a change of format."""
    name = storable_text(file.partition(".")[0])
    with snapshot(store.database) as connection:
        own, edition = token_of(connection, name), edition_of(connection, name)
        is_open = own and compare_digest(own.encode(), token.encode(errors="replace")) and _is_named(workspace, name)
        if not (is_open and edition and "ending" in edition.facts):
            return PlainTextResponse("404", 404)
        facts = edition.facts
        headers = {"ETag": f'"{facts["digest"]}"', "Last-Modified": format_datetime(edition.made_at, usegmt=True)}
        if _is_not_modified(Headers(headers), request.headers):
            return Response(status_code=304, headers=headers)
        packed = read_part(connection, edition, Part.FILE) if request.method == "GET" else b""
    headers |= {"Content-Length": str(facts["size"]), "X-Robots-Tag": "noindex"}
    # A browser must not run a feed's text as a page of the studio.
    headers["Content-Disposition"] = f'attachment; filename="{name}.{facts["ending"]}"'
    chunks = iter(partial(gzip.GzipFile(fileobj=BytesIO(packed)).read, _CHUNK), b"")
    return StreamingResponse(chunks, headers=headers, media_type=_TYPES[facts["ending"]])


def _is_named(workspace: Workspace, name: str) -> bool:
    """A typing error in the file must not take the platforms' feeds down."""
    try:
        return name in load_plan(workspace).deliveries
    except InputError:
        return True
