"""Events: browsing, filtering and export, and each event beside its source, to confirm, reject or correct."""

from fastapi import APIRouter

from shopcrawl.studio.events import browsing, correcting, deciding

router = APIRouter()
for _part in (browsing, correcting, deciding):
    router.include_router(_part.router)
