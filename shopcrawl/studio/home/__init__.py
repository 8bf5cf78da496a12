"""The home screen: how full the parameters are, what has changed, and what to do next."""

from fastapi import APIRouter

from shopcrawl.studio.home import changes, overview

router = APIRouter()
for _part in (overview, changes):
    router.include_router(_part.router)
