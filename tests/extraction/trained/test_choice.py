import math

from shopcrawl.base.messages import message
from shopcrawl.extraction.findings import DOUBTFUL, Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.places import place_of
from shopcrawl.extraction.trained import Candidate, choose

OWN, GENERAL = message("test.own", "Its own doubt."), message("test.general", "A general doubt.")


def chosen(*candidates):
    return [(each.text, each.relevance, each.note) for each in choose(candidates, lambda pool, pools: GENERAL)]


def candidate(text, odds, note=None, most=1.0):
    return Candidate(Finding(text, most, note=note), {}, score=math.log(odds))


def test_candidates_of_one_value_pool_their_shares_and_a_sure_value_has_no_note():
    found = chosen(candidate("b", 6.01), candidate("A", 50.02, OWN), candidate("a", 43))
    assert found == [("A", 0.929, None), ("b", 0.06, GENERAL)]


def test_none_takes_its_share_and_a_doubt_keeps_its_cause():
    assert chosen(candidate("a", 1.001, OWN)) == [("a", 0.5, OWN)]
    assert chosen(candidate("a", 0.001)) == chosen() == []


def test_a_candidate_gets_no_more_than_its_finding_allows():
    assert chosen(candidate("a", 999, OWN, DOUBTFUL)) == [("a", DOUBTFUL, OWN)]


def test_a_place_has_no_numbers():
    page = Page("<div class='buy id-7'><p class='price big red'><b>5 Kč</b></p></div>", "https://shop.example/")
    assert place_of(page.visible.tagged("b")[0]) == "div.buy>p.price.big>b"
