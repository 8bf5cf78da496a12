"""Rules that find a parameter's value on a site's pages: how they are learned and applied."""

from shopcrawl.extraction.rules.learn import LearnError, find_places, learn_rule
from shopcrawl.extraction.rules.places import Place
from shopcrawl.extraction.rules.ranking import rank
from shopcrawl.extraction.rules.rule import Rule
from shopcrawl.extraction.rules.spec import RuleSpec

__all__ = ["LearnError", "Place", "Rule", "RuleSpec", "find_places", "learn_rule", "rank"]
