"""Teach: rules from clicks on a shop's page.

The browser holds the unsaved work as a list of `steps`, and sends it with each request. The server takes them again on
top of the site file as it is then, which is why two people can save at once.
"""

from shopcrawl.studio.teach.routes import install, router

__all__ = ["install", "router"]
