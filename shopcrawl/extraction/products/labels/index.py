"""A category's parameters by what shops call them."""

from collections.abc import Callable, Collection, Mapping
from functools import cached_property, lru_cache

from shopcrawl.extraction.catalog import BUILT_IN, Parameter
from shopcrawl.extraction.products.labels.senses import Wanted, label_senses, wanted_by
from shopcrawl.extraction.products.labels.spelling import Spelling, spelling_of
from shopcrawl.extraction.vocabulary.meanings import Sense, Senses


class LabelIndex:
    def __init__(self, parameters: tuple[tuple[str, Parameter], ...]) -> None:
        self._parameters = parameters
        self._by_key: dict[str, dict[str, None]] = {}
        self._by_stems: dict[frozenset[str], dict[str, None]] = {}
        for key, parameter in parameters:
            for spelling in map(spelling_of, parameter.labels):
                if spelling.key:
                    self._by_key.setdefault(spelling.key, {})[key] = None
                    self._by_stems.setdefault(spelling.stems, {})[key] = None

    def named(self, key: str) -> list[str]:
        """The parameters with a label whose spelling has this key."""
        return list(self._by_key.get(key, ()))

    def worded(self, label: str) -> list[str]:
        """The parameters with a label of the same words, in any order and with any endings."""
        spelling = spelling_of(label)
        return self.named(spelling.key) or list(self._by_stems.get(spelling.stems, ()))

    def spelled(self, section: Spelling, label: Spelling) -> list[str]:
        """The parameters that a heading and a label name together, as `Display` and `Resolution` do."""
        if not section.key or (label.key and (section.stems <= label.stems or label.stems <= section.stems)):
            return []
        return self.named(section.key + label.key) or list(self._by_stems.get(section.stems | label.stems, ()))

    def sensed(self, senses: Senses, usual: Callable[[], Collection[str]] = tuple) -> tuple[list[str], list[str]]:
        """The parameters that a label with these senses surely is, and those that it may be."""
        near = dict.fromkeys(pair for sense in senses for pair in self._by_sense.get(sense, ()))
        verdicts = [(key, wanted.is_meant(senses, usual)) for key, wanted in near]
        sure = {key for key, verdict in verdicts if verdict}
        return sorted(sure), sorted({key for key, verdict in verdicts if verdict is None} - sure)

    def meant(self, label: str) -> list[str]:
        """The parameters that a label surely is by the vocabulary."""
        return self.sensed(label_senses(label))[0]

    @cached_property
    def _by_sense(self) -> dict[Sense, list[tuple[str, Wanted]]]:
        found: dict[Sense, list[tuple[str, Wanted]]] = {}
        for key, parameter in (pair for pair in self._parameters if pair[0] not in BUILT_IN):
            for wanted in wanted_by(parameter):
                for sense in wanted.senses:
                    found.setdefault(sense, []).append((key, wanted))
        return found


def index_of(parameters: Mapping[str, Parameter]) -> LabelIndex:
    """The index of these parameters, built once for each category."""
    return _index(tuple(parameters.items()))


_index = lru_cache(maxsize=256)(LabelIndex)
