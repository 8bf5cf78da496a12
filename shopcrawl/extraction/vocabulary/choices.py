"""The other languages' spellings of a parameter's choices."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache

from shopcrawl.base.locales import LANGUAGES, fold, words
from shopcrawl.extraction.vocabulary.phrases import neutral_file, phrases_in

Choices = tuple[tuple[str, tuple[str, ...]], ...]


@lru_cache(maxsize=1024)
def spelled_choices(choices: Choices) -> Choices:
    """The same choices with the vocabulary's spellings. One that the catalog gives to any choice is never added."""
    if not (name := _set_of(choices)):
        return choices
    owners, taken = _owners(name, choices), {fold(each) for choice, others in choices for each in (choice, *others)}
    added: dict[str, list[str]] = {}
    for key, spellings in _sets()[name].items():
        # Two choices that the vocabulary takes for one are told apart only by the catalog.
        if len(owning := owners[key]) == 1:
            added.setdefault(owning[0], []).extend(each for each in spellings if each not in taken)
    return tuple((choice, (*others, *dict.fromkeys(added.get(choice, ())))) for choice, others in choices)


@lru_cache(maxsize=1024)
def rival_choices(choices: Choices) -> Choices:
    """The choices of the same set that the catalog lacks, in English: red, where it has only black and white."""
    if not (name := _set_of(choices)):
        return ()
    owners = _owners(name, choices)
    taken = {fold(each) for choice, others in spelled_choices(choices) for each in (choice, *others)}
    # Metal is no rival of steel.
    broader = {each for key in owners if owners[key] for each in _lineage(name, key)}
    rivals = (
        (choice_name(name, key, "en"), spellings) for key, spellings in _sets()[name].items() if key not in broader
    )
    free = ((rival, tuple(each for each in spellings if each not in taken)) for rival, spellings in rivals)
    return tuple((rival, spellings) for rival, spellings in free if fold(rival) not in taken)


def choice_set(name: str, language: str) -> Choices:
    """A whole set, named in a language."""
    return tuple((choice_name(name, key, language), ()) for key in _sets()[name])


@lru_cache(maxsize=1024)
def spellings_in(language: str) -> Iterator[str]:
    """Every form of every choice in one language."""
    file = words(language, "choices")
    endings = sorted(file.get("endings", ()), key=len, reverse=True)
    entries = (entry for entries in file.get("sets", {}).values() for entry in entries.values())
    return (form for entry in entries for each in phrases_in(entry) for form in _inflected(each, endings))


@cache
def choices_spelled_in(name: str, language: str) -> dict[str, str]:
    """A set's choices by their folded spellings in one language."""
    file = words(language, "choices")
    endings = sorted(file.get("endings", ()), key=len, reverse=True)
    entries = file.get("sets", {}).get(name, {})
    return {
        fold(form): key for key in entries for each in phrases_in(entries[key]) for form in _inflected(each, endings)
    }


def _set_of(choices: Choices) -> str | None:
    """The set that has the most of the choices, if it has two of them or half."""
    known = (
        {name for each in (choice, *others) for name in _holders().get(fold(each), ())} for choice, others in choices
    )
    counts = Counter(name for names in known for name in names)
    best = max(sorted(counts), key=counts.__getitem__, default=None)
    return best if best and counts[best] >= min(2, len(choices) / 2) else None


def _owners(name: str, choices: Choices) -> dict[str, list[str]]:
    """For each of a set's choices, the catalog's that are it, or else the nearest broader one."""
    spelled = [(choice, set(map(fold, (choice, *others)))) for choice, others in choices]
    own = {key: [choice for choice, texts in spelled if texts & known.keys()] for key, known in _sets()[name].items()}
    return {key: next(filter(None, map(own.get, _lineage(name, key))), []) for key in own}


def _lineage(name: str, key: str | None) -> Iterator[str]:
    while key:
        yield key
        key = neutral_file("choices").get(name, {}).get(key)


def choice_name(name: str, key: str, language: str) -> str:
    entries = (words(each, "choices").get("sets", {}).get(name, {}).get(key) for each in (language, *LANGUAGES))
    return phrases_in(next(filter(None, entries)))[0].rstrip("~")


@cache
def _sets() -> dict[str, dict[str, dict[str, None]]]:
    """By set and choice, the folded spellings of all languages."""
    found: dict[str, dict[str, dict[str, None]]] = {}
    for file in (words(language, "choices") for language in LANGUAGES):
        endings = sorted(file.get("endings", ()), key=len, reverse=True)
        for name, entries in file.get("sets", {}).items():
            for key, entry in entries.items():
                forms = (fold(form) for each in phrases_in(entry) for form in _inflected(each, endings))
                found.setdefault(name, {}).setdefault(key, {}).update(dict.fromkeys(forms))
    return found


def _inflected(spelling: str, endings: list[str]) -> list[str]:
    if (word := spelling.rstrip("~")) == spelling:
        return [word]
    stem = word.removesuffix(next(filter(word.endswith, endings), ""))
    return [word, *(stem + ending for ending in endings)]


@cache
def _holders() -> dict[str, set[str]]:
    """By spelling, the sets that have it."""
    found: dict[str, set[str]] = {}
    for name, entries in _sets().items():
        for spelling in (each for spellings in entries.values() for each in spellings):
            found.setdefault(spelling, set()).add(name)
    return found
