"""Reads values and events from a page. It knows neither Scrapy nor the database."""
