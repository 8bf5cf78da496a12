"""Small trained models over named features. `scripts/training/` writes their weights."""

from shopcrawl.extraction.trained.choice import Candidate, Pool, choose, pooled, scored
from shopcrawl.extraction.trained.model import Features, Model, shares, trained

__all__ = ["Candidate", "Features", "Model", "Pool", "choose", "pooled", "scored", "shares", "trained"]
