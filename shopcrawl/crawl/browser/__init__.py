"""Pages that scripts build. The browser has no network: Scrapy downloads whatever it asks for and may have."""
