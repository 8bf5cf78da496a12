"""The guide of a new workspace, from the shop's products to the address of its feed. It posts to the other screens."""

from fastapi import APIRouter

from shopcrawl.studio.start import feed, screen

__all__ = ["router"]

router = APIRouter()
for _part in (feed, screen):
    router.include_router(_part.router)
