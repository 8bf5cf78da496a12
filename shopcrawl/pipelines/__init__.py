"""Item pipelines: a few lines each around a step of shopcrawl.extraction.sites or the store."""
