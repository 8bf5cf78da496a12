"""Suppliers' feeds as sources: adding one, and the run that reads it."""
