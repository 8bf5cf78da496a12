"""Proposes the categories and parameters that the catalog lacks, from the shop's products and the crawled rows."""

from shopcrawl.shop.proposals.adoption import adopt, chosen
from shopcrawl.shop.proposals.model import Proposal, Proposals
from shopcrawl.shop.proposals.proposing import propose

__all__ = ["Proposal", "Proposals", "adopt", "chosen", "propose"]
