"""Decisions: who has decided what, and undoing it."""

from fastapi import FastAPI

from shopcrawl.studio.decisions.routes import router
from shopcrawl.studio.recording import Recorder

__all__ = ["install", "router"]


def install(app: FastAPI) -> None:
    app.add_middleware(Recorder)
