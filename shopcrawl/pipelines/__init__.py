"""Item pipelines: a few lines each around a step of shopcrawl.sites.steps or the store."""
