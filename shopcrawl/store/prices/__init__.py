"""Prices and stock over time, in rows that are small enough to be kept for years."""
