"""Where a page names its own model, and where its siblings: SPECTOL S1 and S3 on the page of SPECTOL S2."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeVar

from shopcrawl.base.locales import fold, folded_words
from shopcrawl.base.locales.patterns import any_of
from shopcrawl.extraction.names import name_of, named_by, words_of
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.values import find_quantities

T = TypeVar("T")
_CAPITALISED = r"[a-z]?[^\W\d_a-z][^\W\d_]*"
_NUMBER = r"\d{1,5}[A-Za-z\d]{0,5}(?:-\d{1,2}[A-Z]?)?(?!\w|[.,]\d)\+?"
_CODE = rf"[A-Z]{{1,6}}-?{_NUMBER}"
# `SPECTOL S1` has the series SPECTOL and the stem S; `EOS 450D` has the stem EOS.
_MODEL = re.compile(rf"(?<!\w)(?:(?P<series>{_CAPITALISED}) )?(?P<stem>{_CAPITALISED})(?P<gap>[ -]?){_NUMBER}")
_PLAIN_MODEL = re.compile(rf"(?<!\w)(?P<series>{_CAPITALISED}) (?={_CAPITALISED}(?!\w))")
_BARE_CODE = re.compile(rf"(?:{_CAPITALISED} )?{_CODE}")
_GAP_IN_CODE = re.compile(r"(?<=[A-Z])[ -](?=\d)")
_PLAIN, _DESCRIPTIVE = (any_of(folded_words("rules", key)) for key in ("editions", "descriptive_editions"))
_EDITION = rf"(?: (?=[A-Z])(?:(?i:{_PLAIN})|(?i:{_DESCRIPTIVE})(?! [A-Z][a-z]))(?!\w))*"
_LONGEST_NAME = 200
_MOST_MENTIONS = 2000


class Mention(NamedTuple):
    start: int
    end: int
    model: tuple[str, ...]
    """Equal for two spellings of one model."""
    is_own: bool

    @property
    def has_number(self) -> bool:
        return any(token[0].isdigit() for token in self.model)


class Mentions:
    """The names in a page's text that are built like the one in its headline. Get them with `page.once`.

    `anchor` is a code that a rule starts from, by which siblings are known where the headline has none.
    """

    def __init__(self, page: Page, anchor: str = "") -> None:
        name = page.name[:_LONGEST_NAME]
        self._language = page.language
        self._pattern = _pattern(name, anchor, page.language)
        in_name = list(self._matches(name))
        numbered = [match["model"] for match in in_name if any(map(str.isdigit, match["model"]))]
        self.own_name = numbered[0] if len(numbered) == 1 else None
        """The page's numbered model as the headline spells it, without its series."""
        self._own = {name_of(match["model"]).tokens for match in in_name}
        found = self.within(page.visible.text)
        # With no number in the headline to differ from, one lone code is the product's own.
        is_lone = len({each.model for each in found if each.has_number}) < 2 and not numbered
        self.all = [each for each in found if not (is_lone and each.has_number)]
        self._starts = [each.start for each in self.all]

    def within(self, text: str) -> list[Mention]:
        found = ((match.span("model"), name_of(match["model"]).tokens) for match in self._matches(text))
        return [Mention(*span, model, model in self._own) for span, model in found]

    def between(self, start: int, end: int) -> list[Mention]:
        """Those that start in a span of the page's text."""
        return self.all[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def _matches(self, text: str) -> Iterator[re.Match[str]]:
        found = zip(self._pattern.finditer(text) if self._pattern else (), range(_MOST_MENTIONS), strict=False)
        return (match for match, _ in found if not _ends_in_measure(text, match, self._language))


def is_bare_code(text: str) -> bool:
    """`S1` and `SPECTOL S1` are, and `Rychlost tisku A4` is not."""
    return bool(_BARE_CODE.fullmatch(text))


def is_model_head(text: str) -> bool:
    """Whether a cell says that models are named beside it or under it."""
    return fold(text).rstrip(": ") in folded_words("rules", "model_heads")


def holds_model_number(text: str, language: str | None) -> bool:
    """`ZX240` and `Mini 2` do. `USB 3.0` and `Při 230 V` do not."""
    return bool(_models_in(text[:_LONGEST_NAME], language))


def own_among(page: Page, names: Mapping[T, str]) -> T | None:
    """The key of the name that the headline means, even if it spaces the code otherwise or leaves out the series."""
    if (own := named_by(page.name, names)) is not None:
        return own
    words = {key: words_of(_GAP_IN_CODE.sub("", name)) for key, name in names.items()}
    series = frozenset.intersection(*words.values()) if words else frozenset()
    rests = {key: " ".join(each - series) for key, each in words.items()}
    # Mini 2 without its series would fit Maxi 2.
    telling = {key: rest if any(map(str.isalpha, rest)) else " ".join(words[key]) for key, rest in rests.items()}
    return named_by(_GAP_IN_CODE.sub("", page.name), telling)


def is_in_address(name: str, urls: tuple[str, ...]) -> bool:
    """Whether a page's address spells this name, which shows that it is that page's model."""
    tokens = set(name_of(name).tokens)
    return bool(tokens) and any(tokens <= name_of(url.rstrip("/").rpartition("/")[2]).words for url in urls)


def _pattern(name: str, anchor: str, language: str | None) -> re.Pattern[str] | None:
    """Its group `model` is a model's name without its series."""
    own = _models_in(name, language)
    seeds = [*own, *_models_in(anchor, language)]
    models = [
        f"{_spellings(each['stem'])}{'[ -]?' if each['gap'] or each['stem'][1:] else '-?'}{_NUMBER}" for each in seeds
    ]
    series = [each["series"] for each in seeds if each["series"] and each["gap"] != " "]
    if not own:
        # The page of a whole series, or of a model that is named by words alone.
        words = [word for word in re.findall(rf"(?<!\w){_CAPITALISED}", name) if word[2:]]
        words = [word for word in words if fold(word) not in folded_words("rules", "standards")]
        series += words
        models += [f"{_spellings(word)} {_NUMBER}" for word in words]
        models += [rf"{_after(word)}{_CAPITALISED}(?![\w-])" for word in _PLAIN_MODEL.findall(name)[-1:]]
    models[:0] = [f"{_after(word)}{_CODE}" for word in dict.fromkeys(series)]
    return re.compile(rf"(?<!\w)(?P<model>(?:{'|'.join(models)}){_EDITION})") if models else None


def _models_in(text: str, language: str | None) -> list[re.Match[str]]:
    found = (each for each in _MODEL.finditer(text) if fold(each["stem"]) not in folded_words("rules", "standards"))
    return [each for each in found if not _ends_in_measure(text, each, language)]


def _spellings(word: str) -> str:
    return f"(?:{'|'.join(map(re.escape, dict.fromkeys([word, word.upper(), word.capitalize()])))})"


def _after(word: str) -> str:
    return f"(?<=(?i:{re.escape(word)}) )"


def _ends_in_measure(text: str, match: re.Match[str], language: str | None) -> bool:
    """`Konvice 1500 W` names no model."""
    number = re.search(r"(?<= )\d+$", match[0])
    if not number:
        return False
    rest = text[match.start() + number.start() : match.end() + 8].partition("\n")[0]
    return any(each.start == 0 and each.dimension for each in find_quantities(rest, language))
