"""What the screen's script sends with each request, and what the routes make of it."""

from typing import Annotated, Any

from fastapi import Request
from pydantic import BaseModel, Field

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.page.address import typed_url
from shopcrawl.studio.access import fresh_workspace, open_store
from shopcrawl.studio.pages import render
from shopcrawl.studio.teach.desk import Desk
from shopcrawl.studio.teach.order import Group
from shopcrawl.studio.teach.steps import Name, Step
from shopcrawl.studio.words import RefusalError


class Work(BaseModel):
    """The page on the screen, and what is unsaved."""

    url: Annotated[str, Field(max_length=4000)]
    """As typed."""
    digest: Name | None = None
    fresh: bool = False
    parameter: Name = ""
    steps: list[Step] = []
    seen: dict[Name, Name] = {}
    """The version of each parameter's saved rules when the work on it began."""
    groups: dict[Name, Group] = {}
    """Where each parameter stood when the page was opened."""


def desk_for(request: Request, url: str) -> Desk:
    return Desk(fresh_workspace(request), open_store(request), request.app.state.teach, address(url))


def address(typed: str) -> str:
    try:
        return typed_url(typed)
    except InputError as error:
        raise RefusalError("teach.errors.address", url=typed[:200]) from error


def fragment(request: Request, template: str, **context: Any) -> str:
    return bytes(render(request, template, 200, **context).body).decode()
