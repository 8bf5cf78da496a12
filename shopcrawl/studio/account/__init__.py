"""Signing in and out, one-time links, and a user's own password and tokens."""

from shopcrawl.studio.account.entrance import install, public
from shopcrawl.studio.account.own import router

__all__ = ["install", "public", "router"]
