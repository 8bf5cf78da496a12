"""Commands of the studio."""

import socket
import threading
from collections.abc import Callable
from typing import Annotated

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.terminal import say
from shopcrawl.cli.unattended.scheduling import PRELOAD

_HOST = "127.0.0.1"


def studio(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="The port; 0 takes a free one.")] = 8765,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A host name under which your proxy serves the studio.")
    ] = None,
    reset: Annotated[
        str | None,
        typer.Option(metavar="USER", help="End this user's password and tokens, and print a link that sets a new one."),
    ] = None,
    no_remote_files: Annotated[
        bool,
        typer.Option(
            "--no-remote-files",
            envvar="SHOPCRAWL_NO_REMOTE_FILES",
            help="Show pages without asking their hosts for styles, pictures and fonts.",
        ),
    ] = False,
    no_schedule: Annotated[
        bool,
        typer.Option(
            "--no-schedule", envvar="SHOPCRAWL_NO_SCHEDULE", help="Leave the schedules to 'shopcrawl schedule'."
        ),
    ] = False,
) -> None:
    """Serve the web studio on 127.0.0.1, and run the schedules while it is up."""
    import uvicorn

    from shopcrawl.store import Store
    from shopcrawl.studio.account.credentials import first_link, reset_link
    from shopcrawl.studio.app import create_app
    from shopcrawl.studio.pages import warm_up
    from shopcrawl.workspace import Workspace

    workspace = Workspace.find()
    if reset is not None:
        with Store(workspace.database_url) as store:
            link = f"http://{_HOST}:{port}{reset_link(store, reset)}"
        say("The old password, its sessions and the user's API tokens have ended.")
        say(f"With the studio running, open this one-time link:\n{link}")
        return
    if any(sign in name for name in allow_host or () for sign in "*/:"):
        raise InputError("--allow-host takes a bare host name, such as studio.shop.example")
    with _listen(port) as listener:
        app = create_app(
            workspace, allow_host or (), remote_files=not no_remote_files, schedules=not no_schedule, preload=PRELOAD
        )
        address = f"http://{_HOST}:{listener.getsockname()[1]}"
        if first := first_link(app.state.store):
            say(f"Create the manager's account with this one-time link:\n{address}{first}")
        say(f"The studio is at {address}/ (Ctrl+C stops it)")
        threading.Thread(target=warm_up, args=[workspace], daemon=True).start()
        # A log of requests would hold the one-time links.
        config = uvicorn.Config(app, log_level="warning", access_log=False, timeout_graceful_shutdown=5)
        uvicorn.Server(config).run([listener])


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_HOST, port))
    except OSError as error:
        raise InputError(f"port {port} is taken or not allowed; choose another with --port") from error


COMMANDS: dict[str, Callable[..., None]] = {"studio": studio}
