import random
import re

from shopcrawl.base.locales.patterns import WordLists, any_of

LISTS = {
    ("things", "cups"): ["cup", "cup holder", "mug*", "*glas"],
    ("things", "none"): [],
    ("other", "pots"): ["pot"],
}
pattern = WordLists("things", entries=lambda topic, key: LISTS[topic, key]).pattern


def test_a_list_stands_for_its_whole_words_and_the_longest_wins():
    text = "cups, hiccup, cup holder, 2cup, mugs, weinglas, glass, pot"
    assert pattern("<<cups>>").findall(text) == ["cup holder", "cup", "mugs", "weinglas"]


def test_lists_are_joined_borrowed_and_matched_by_their_start():
    assert pattern("<<none|other.pots>>").findall("pot, pots, spot") == ["pot"]
    assert pattern("<<other.pots*>>").findall("pot, pots, spot") == ["pot", "pot"]
    assert not pattern("<<none>>").search("a, b")


def test_any_of_finds_what_a_flat_list_of_the_longest_first_does():
    chance = random.Random(1)
    for _ in range(200):
        *phrases, text = ("".join(chance.choices("ab*. ", k=chance.randint(1, most))) for most in (3, 3, 4, 4, 40))
        flat = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
        assert re.findall(any_of(phrases), text) == re.findall(flat, text)
