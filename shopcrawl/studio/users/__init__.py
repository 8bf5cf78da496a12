"""The manager's list of users."""

from shopcrawl.studio.users.routes import router

__all__ = ["router"]
