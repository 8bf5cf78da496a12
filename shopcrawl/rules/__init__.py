"""Rules that find a parameter's value on a site's pages: how they are learned and applied."""

from shopcrawl.rules.learn import LearnError, Place, find_places, learn_rule
from shopcrawl.rules.ranking import rank
from shopcrawl.rules.rule import Rule
from shopcrawl.rules.spec import RuleSpec

__all__ = ["LearnError", "Place", "Rule", "RuleSpec", "find_places", "learn_rule", "rank"]
