"""What anyone may load: the OpenAPI document and its page, the widget, and the example of its use."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from shopcrawl.studio.access import session_user
from shopcrawl.studio.guard import POLICY
from shopcrawl.studio.pages import render
from shopcrawl.studio.words import LANGUAGES, Words

public = APIRouter(include_in_schema=False)
Schema = dict[str, Any]
_WIDGET = Path(__file__).with_name("widget")


@dataclass(frozen=True)
class Type:
    """One of the types that a field may have. `model` is the name of a schema to link to."""

    text: str
    model: str | None = None


@public.get("/api/openapi.json")
def openapi(request: Request) -> Response:
    return JSONResponse(_document(request))


@public.get("/api/docs")
def docs(request: Request) -> Response:
    session_user(request)
    return render(request, "api/docs.html", document=_document(request), types=_types)


@public.get("/api/widget.js")
def widget() -> Response:
    return Response(_widget(), media_type="text/javascript")


@public.get("/api/example")
def example(request: Request) -> Response:
    response = render(request, "api/example.html")
    # It is one file, to be saved and served from elsewhere.
    response.headers["Content-Security-Policy"] = POLICY.replace("style-src 'self'", "style-src 'unsafe-inline'")
    return response


def _document(request: Request) -> Schema:
    document: Schema = request.app.openapi()
    return document | {"info": {"title": "shopcrawl", "version": version("shopcrawl")}}


def _types(schema: Schema, around: str = "{}") -> list[Type]:
    if "anyOf" in schema:
        return [each for option in schema["anyOf"] for each in _types(option, around)]
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return [Type(around.format(name), name)]
    if "enum" in schema:
        return [Type(around.format(json.dumps(each))) for each in schema["enum"]]
    if "items" in schema:
        return _types(schema["items"], around.format("[{}]"))
    if isinstance(inner := schema.get("additionalProperties"), dict):
        return [Type(f"{{…: {each.text}}}", each.model) for each in _types(inner)]
    return [Type(around.format(schema.get("format") or schema["type"]))]


@cache
def _widget() -> str:
    """One classic script that leaves no name in the page. A module would need CORS, and could not find its address."""
    given = {
        "WORDS": {language: Words(language).section("api.widget") for language in LANGUAGES},
        "STYLE": (_WIDGET / "panel.css").read_text("utf-8"),
    }
    parts = [f"const {name} = {json.dumps(value)};" for name, value in given.items()]
    parts += [(_WIDGET / name).read_text("utf-8") for name in ("fields.js", "panel.js")]
    return "\n".join(["(() => {", '"use strict";', *parts, "})();"])
