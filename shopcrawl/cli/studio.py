"""Commands of the studio."""

import socket
from collections.abc import Callable
from typing import Annotated

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.terminal import say

_HOST = "127.0.0.1"


def studio(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="The port; 0 takes a free one.")] = 8765,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A host name under which your proxy serves the studio.")
    ] = None,
    reset: Annotated[
        str | None, typer.Option(metavar="USER", help="Only print a link by which this user sets a new password.")
    ] = None,
) -> None:
    """Serve the web studio on 127.0.0.1: teach by pointing, review values, watch the sites."""
    import uvicorn

    from shopcrawl.store import Store
    from shopcrawl.studio.account.credentials import first_link, reset_link
    from shopcrawl.studio.app import create_app
    from shopcrawl.workspace import Workspace

    workspace = Workspace.find()
    if reset is not None:
        with Store(workspace.database_url) as store:
            say(f"With the studio running, open this one-time link:\nhttp://{_HOST}:{port}{reset_link(store, reset)}")
        return
    if any(sign in name for name in allow_host or () for sign in "*/:"):
        raise InputError("--allow-host takes a bare host name, such as studio.shop.example")
    with _listen(port) as listener:
        app = create_app(workspace, allow_host or ())
        address = f"http://{_HOST}:{listener.getsockname()[1]}"
        if link := first_link(app.state.store):
            say(f"Create the manager's account with this one-time link:\n{address}{link}")
        say(f"The studio is at {address}/ (Ctrl+C stops it)")
        # A log of requests would hold the one-time links.
        config = uvicorn.Config(app, log_level="warning", access_log=False, timeout_graceful_shutdown=5)
        uvicorn.Server(config).run([listener])


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_HOST, port))
    except OSError as error:
        raise InputError(f"port {port} is taken or not allowed; choose another with --port") from error


COMMANDS: dict[str, Callable[..., None]] = {"studio": studio}
