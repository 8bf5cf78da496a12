"""Products: browsing and filtering, one product's sources and history, import and export."""

from fastapi import APIRouter

from shopcrawl.studio.products import browsing, detail, editing, files, imported, learned, links, prices, trust
from shopcrawl.studio.products.files import UPLOADS, install

__all__ = ["UPLOADS", "install", "router"]

router = APIRouter()
for _part in (learned, browsing, detail, editing, files, imported, links, prices, trust):
    router.include_router(_part.router)
