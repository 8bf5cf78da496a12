"""The category tree, its parameters, and the labels that shops print and it lacks."""

from fastapi import APIRouter, FastAPI

from shopcrawl.studio.catalog import categories, parameters, placing, suggestions
from shopcrawl.studio.kept import Keeper

router = APIRouter()
for _part in (categories, parameters, placing, suggestions):
    router.include_router(_part.router)


def install(app: FastAPI) -> None:
    app.state.keeper = Keeper()
