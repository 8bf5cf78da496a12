"""The category tree, its parameters, and the labels that shops print and it lacks."""

from fastapi import APIRouter

from shopcrawl.studio.catalog import categories, parameters, suggestions

router = APIRouter()
for _part in (categories, parameters, suggestions):
    router.include_router(_part.router)
