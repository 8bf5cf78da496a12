"""Item pipelines: a few lines each around a step of shopcrawl.sites or the store."""
