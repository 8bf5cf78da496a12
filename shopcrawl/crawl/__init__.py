"""The work of a crawl: which addresses to visit, what a failure means, and saving a run's results."""
