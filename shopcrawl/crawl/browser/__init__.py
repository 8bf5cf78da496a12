"""Renders pages that scripts build. The browser has no network: Scrapy downloads for it what is allowed."""
