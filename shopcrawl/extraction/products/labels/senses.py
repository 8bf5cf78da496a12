"""What rows and parameters mean by the vocabulary, and when the two are the same thing."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.products.labels.spelling import spelling_of
from shopcrawl.extraction.values import ValueType, dimension_of
from shopcrawl.extraction.vocabulary.kinds import likeliest_kinds, meanings_of
from shopcrawl.extraction.vocabulary.meanings import (
    Meaning,
    Senses,
    is_generic,
    meanings,
    qualified,
    qualifiers_of,
    senses_of,
)
from shopcrawl.extraction.vocabulary.phrases import words_of

# A heading of only these says nothing of whose weight or resolution stands under it.
_IDLE_IN_HEADINGS = frozenset({"body", "port", "supported", "typical", "main", "integrated", "count", "operating"})
_TYPES = {
    "number": ("number", "range", "count", "feature"),
    "range": ("number", "range"),
    "boolean": ("feature",),
    "ratio": ("ratio", "choice"),
}


@lru_cache(maxsize=16_384)
def label_senses(label: str) -> Senses:
    spelling = spelling_of(label)
    outside, aside = words_of(" ".join(spelling.words)), words_of(" ".join(spelling.aside))
    # A bracket may only repeat the name: Operační paměť (RAM).
    return senses_of(outside + aside) or senses_of(outside) & senses_of(aside)


@lru_cache(maxsize=16_384)
def row_senses(label: str, section: str | None) -> tuple[Senses, bool]:
    """What a label means under its heading, and whether the heading had a part in that."""
    own = label_senses(label)
    if not section or (len(own) == 1 and not any(map(is_generic, own))):
        return own, False
    heading = words_of(spelling_of(section).name)
    added = qualifiers_of(heading) or frozenset[str]().union(*(each.qualifiers for each in senses_of(heading)))
    if own and added and added <= _IDLE_IN_HEADINGS:
        return own, False
    together = senses_of(heading + words_of(spelling_of(label).name)) or (qualified(own, added) if added else None)
    return (together, True) if together else (own, False)


class Wanted:
    """What one label of a parameter means, as far as the parameter's type and unit allow."""

    def __init__(self, label: str, parameter: Parameter) -> None:
        named = label_senses(label)
        self._fits: Callable[[Meaning], bool] = lambda meaning: fits(parameter, meaning)
        if not self._fitting(named):
            # Sizes may be choices, and what the vocabulary has as a text may be a number to this shop.
            is_free = parameter.type is ValueType.CHOICE
            self._fits = lambda meaning: is_free or (meaning.type == "text" and parameter.type is not ValueType.BOOLEAN)
        self.senses = self._fitting(named)

    def is_meant(self, senses: Senses, usual: Callable[[], Collection[str]]) -> bool | None:
        """None where a row may be it or another thing. `usual` gives the meanings that such a product has."""
        own, senses = self.senses, self._fitting(senses)
        if own != senses and own & senses:
            own, senses = narrowed(own, usual()), narrowed(senses, usual())
        return own == senses or (None if own & senses else False)

    def _fitting(self, senses: Senses) -> Senses:
        return frozenset(each for each in senses if self._fits(meanings()[each.meaning]))


def wanted_by(parameter: Parameter) -> list[Wanted]:
    """A label with several senses adds nothing where another label says which of them the parameter is."""
    distinct = {(each := Wanted(label, parameter)).senses: each for label in parameter.labels}
    return [
        each for senses, each in distinct.items() if senses and not any(other and other < senses for other in distinct)
    ]


def fits(parameter: Parameter, meaning: Meaning) -> bool:
    if parameter.type is ValueType.TEXT:
        return True
    is_of_type = meaning.type in _TYPES.get(parameter.type, (parameter.type,))
    return is_of_type and _dimension(parameter.unit) == _dimension(meaning.unit)


def narrowed(senses: Senses, usual: Collection[str]) -> Senses:
    """Those that are usual for a kind of goods, else those that any goods have, else all."""
    general = (each for each in senses if usual and meanings()[each.meaning].group == "general")
    return frozenset(each for each in senses if each.meaning in usual) or frozenset(general) or senses


def kinds_of_labels(labels: Iterable[str]) -> list[str]:
    """The kinds of goods that a specification with these labels is likeliest of."""
    plain = ({each.meaning for each in label_senses(label)} for label in labels)
    return likeliest_kinds({key for keys in plain if len(keys) == 1 for key in keys})


def usual_meanings(labels: Iterable[str]) -> frozenset[str]:
    return frozenset[str]().union(*map(meanings_of, kinds_of_labels(labels)))


def labels_of(parameter: Parameter, language: str) -> list[str]:
    """A language's labels that mean the parameter and nothing else."""
    wanted = wanted_by(parameter)
    keys = dict.fromkeys(sense.meaning for each in wanted for sense in sorted(each.senses))
    labels = (label for key in keys for label in meanings()[key].labels(language))
    return [label for label in labels if any(each.is_meant(label_senses(label), tuple) for each in wanted)]


def _dimension(unit: str | None) -> str | None:
    dimension = dimension_of(unit) if unit else None
    return None if dimension in ("count", "factor", "pages") else dimension
