"""Values that are words: placeholders, and yes and no."""

import re
from decimal import Decimal

from shopcrawl.base.locales import fold
from shopcrawl.base.messages import Message
from shopcrawl.extraction.values import doubts
from shopcrawl.extraction.values.model import Converted
from shopcrawl.extraction.values.units import plain
from shopcrawl.extraction.values.vocabulary import listed, pattern

_FILLERS = " -_.?/*…:()[]\u200b"
_YES = r"(?:<<yes>>|[✓✔✅☑√🗸])"
_NO = r"(?:<<no>>|[✗✘✕✖❌❎☒])"
_LONE_SIGNS = {"1": True, "+": True, "•": True, "●": True, "0": False, "x": False, "×": False}


def simplified(text: str) -> str:
    return " ".join(fold(plain(text)).split())


def is_placeholder(text: str) -> bool:
    """True for what shops print where they have no value: nothing, a dash, `n/a`."""
    core = simplified(text).strip(_FILLERS)
    return not core or core in listed("placeholders")


def read_boolean(text: str, *, typed: bool = False) -> Converted | None:
    folded = simplified(text).replace("\ufe0f", "")
    if folded in _LONE_SIGNS:
        return _boolean(_LONE_SIGNS[folded], doubts.CROSS_OR_TICK if folded == "x" else None)
    no = pattern(_NO).match(folded)
    answer = no or pattern(_YES).match(folded)
    if not answer:
        return None
    rest = folded[answer.end() :]
    if pattern(_YES if no else _NO).search(rest):
        return _boolean(not no, doubts.YES_AND_NO)
    if pattern("<<optional>>").search(rest):
        return _boolean(not no, doubts.OPTIONAL)
    # No Frost is a feature, not an answer.
    if no and answer[0].isalpha() and re.match(r"(?:[ -]|\. )\w", rest):
        return _boolean(False, doubts.NO_IN_NAME)
    return _boolean(not no, doubts.MORE_THAN_VALUE if typed and rest.strip(".!") else None)


def _boolean(answer: bool, doubt: Message | None) -> Converted:
    return Converted((Decimal(answer),), value="yes" if answer else "no", doubt=doubt)
