"""Small trained models over named features. `scripts/training/` writes their weights."""

from shopcrawl.extraction.trained.model import Features, Model, shares, trained

__all__ = ["Features", "Model", "shares", "trained"]
