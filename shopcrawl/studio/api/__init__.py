"""For existing shops: a JSON API, its OpenAPI page, and the widget that fills a shop's own product form."""

from fastapi import APIRouter

from shopcrawl.studio.api import extract, filling, prices, queries, rules
from shopcrawl.studio.api.cors import install
from shopcrawl.studio.api.models import Failure
from shopcrawl.studio.api.reference import public

router = APIRouter(
    responses={"4XX": {"model": Failure, "description": "Refused"}, "5XX": {"model": Failure, "description": "Failed"}},
    generate_unique_id_function=lambda route: route.name,
)
for part in (rules, extract, filling, queries, prices):
    router.include_router(part.router)

__all__ = ["install", "public", "router"]
