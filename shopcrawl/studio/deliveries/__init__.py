"""Deliveries: what goes out every night, what is held back, and the addresses that the platforms fetch."""

from fastapi import APIRouter

from shopcrawl.studio.deliveries import editing, watching
from shopcrawl.studio.deliveries.dispatch import install
from shopcrawl.studio.deliveries.serving import public

__all__ = ["install", "public", "router"]

router = APIRouter()
for _part in (editing, watching):
    router.include_router(_part.router)
