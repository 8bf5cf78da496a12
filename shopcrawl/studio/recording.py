"""Records what each request decides and edits, so that its answer can offer to undo that."""

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from shopcrawl.base.files.recording import Recording, made_entries, pending_changes, recorded
from shopcrawl.shop.undoing.files import note_changes


class Recorder:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_noted(message: Message) -> None:
            if pending_changes():
                await run_in_threadpool(undoable, Request(scope))
            await send(message)

        with recorded(Recording(lambda: scope["app"].state.root)):
            await self._app(scope, receive, send_noted)


def undoable(request: Request) -> list[str]:
    """The ids of what the request has decided so far. Edits that its route has not noted are noted here."""
    user = getattr(request.state, "user", None)
    note_changes(request.app.state.store.database, user.name if user else "")
    return [f"d{each}" for each in made_entries()]
