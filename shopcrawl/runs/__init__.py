"""What happened in a crawl."""
