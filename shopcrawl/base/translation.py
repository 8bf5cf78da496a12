"""Messages and the studio's own texts in a reader's language, from the gettext catalogs in `locales/<language>/`.

messages/*.po   the context is a message's code, and the id its English
screens/*.po    the id is a key, so English has these too
"""

import re
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import get_decimal_symbol

from shopcrawl.base.messages import JOINED, Argument, Message

_LOCALES = Path(__file__).with_name("locales")
_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z])")


def translate(text: str | None, language: str) -> str:
    """What has no translation stays in English."""
    if not isinstance(text, Message) or text.code is None:
        return _by_wording(text or "", language)
    arguments = {name: _argument(each, language) for name, each in text.arguments.items()}
    if text.code == JOINED:
        return str(arguments.pop("separator")).join(str(arguments[key]) for key in sorted(arguments, key=int))
    texts = _texts(language, "messages")
    try:
        english = texts.ids[text.code]
        if isinstance(english, str):
            return texts.gettext.pgettext(text.code, english).format_map(arguments)
        count = int(text.arguments["n"] or 0)
        return texts.gettext.npgettext(text.code, english[0], english[1], count).format_map(arguments)
    except KeyError:
        # Also a stored message whose code or arguments have changed since.
        return str(text)


def screen_text(key: str, language: str, count: int | None = None) -> str:
    """With its placeholders still in it. Raises KeyError for an unknown key."""
    texts = _texts(language, "screens")
    if isinstance(texts.ids[key], str):
        return texts.gettext.gettext(key)
    return texts.gettext.ngettext(key, key, count or 0)


def screen_keys(language: str) -> list[str]:
    return list(_texts(language, "screens").ids)


def catalogs(language: str, folder: str) -> list[Catalog]:
    paths = sorted((_LOCALES / language / folder).glob("*.po"))
    return [read_po(BytesIO(path.read_bytes()), abort_invalid=True) for path in paths]


@dataclass(frozen=True)
class _Texts:
    gettext: GNUTranslations
    ids: dict[str, str | tuple[str, ...] | list[str]]
    """The gettext id of each code or key; a pair where it has plural forms."""
    codes: dict[str, str]
    """By English text."""


@cache
def _texts(language: str, folder: str) -> _Texts:
    """Compiled on first use, so that no .mo file can fall behind its source."""
    whole, *others = catalogs(language, folder) or [Catalog()]
    for entry in (entry for catalog in others for entry in catalog if entry.id):
        whole[entry.id] = entry
    compiled = BytesIO()
    write_mo(compiled, whole)
    compiled.seek(0)
    ids = {each.context or str(each.id[0] if each.pluralizable else each.id): each.id for each in whole if each.id}
    codes = {english: code for code, english in ids.items() if isinstance(english, str) and "{" not in english}
    return _Texts(GNUTranslations(compiled), ids, codes)


def _argument(argument: Argument, language: str) -> Argument:
    if isinstance(argument, Message):
        return translate(argument, language)
    return str(argument).replace(".", get_decimal_symbol(language)) if isinstance(argument, float) else argument


def _by_wording(text: str, language: str) -> str:
    """A note that was stored before notes had codes. Its sentences with no arguments are still known."""
    texts = _texts(language, "messages")
    parts = [text] if text in texts.codes else _SENTENCE_END.split(text)
    return " ".join(texts.gettext.pgettext(texts.codes[each], each) if each in texts.codes else each for each in parts)
