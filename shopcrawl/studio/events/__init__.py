"""Events: browsing, filtering and export, and each event beside its source, to confirm or reject."""

from fastapi import APIRouter

from shopcrawl.studio.events import browsing, deciding

router = APIRouter()
for _part in (browsing, deciding):
    router.include_router(_part.router)
