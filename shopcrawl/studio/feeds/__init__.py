"""Suppliers' feeds: adding one, and naming the columns of a price list. The rest is as for a site."""

from fastapi import APIRouter

from shopcrawl.studio.feeds import adding, columns

UPLOADS = {"/feeds": 500_000_000}
router = APIRouter()
for _part in (adding, columns):
    router.include_router(_part.router)
