"""Review: what waits for a person, each item beside its source."""

from fastapi import APIRouter

from shopcrawl.studio.review import answers, deciding, queue, source

router = APIRouter()
for _part in (queue, deciding, answers, source):
    router.include_router(_part.router)
