"""A text such as a colour or a material, in the language of its parameter's name."""

import re
from functools import cache, lru_cache

from shopcrawl.base.locales import LANGUAGES, fold
from shopcrawl.extraction.vocabulary.choices import choice_name, choices_spelled_in
from shopcrawl.extraction.vocabulary.meanings import meanings

_PHRASE = re.compile(r"[^\W\d_]+(?: [^\W\d_]+)*")


def is_translated(name: str) -> bool:
    return name.casefold() in _names()


@lru_cache(maxsize=20_000)
def translated(text: str, name: str) -> str:
    """`80% Baumwolle, 20% Elasthan` in Czech for a `Materiál`. A text with any unknown word stays as it is."""
    if not is_translated(name):
        return text
    choices, languages = _names()[name.casefold()]
    phrases = [fold(each) for each in _PHRASE.findall(text)]
    if all(any(each in choices_spelled_in(choices, language) for language in languages) for each in phrases):
        return text
    keys = [{choices_spelled_in(choices, language).get(each) for language in LANGUAGES} - {None} for each in phrases]
    if any(len(each) != 1 for each in keys):
        return text
    names = (choice_name(choices, key, languages[0]) for each in keys for key in each if key)
    return _PHRASE.sub(lambda _: next(names), text)


@cache
def _names() -> dict[str, tuple[str, list[str]]]:
    """By a parameter's name, its set of choices and the languages that the name may be of."""
    found: dict[str, tuple[str, list[str]]] = {}
    for meaning in meanings().values():
        for language in LANGUAGES if meaning.choices else ():
            for label in meaning.labels(language)[:1]:
                found.setdefault(label.casefold(), (meaning.choices or "", []))[1].append(language)
    # Shops of any country name parameters in English, so such a name tells no language.
    return {name: each for name, each in found.items() if "en" not in each[1]}
