"""JSON as templates write it: with comments, missing or surplus commas, raw quotes, or no end."""

import html
import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

_BLANK = r"(?:\s|/\*(?:.*?\*/|.*)|//[^\n]*|<!--|-->|<!\[CDATA\[|\]\]>)*+"
# A quote closes its text only where JSON could go on after it; in `"24" monitor"` the second one does not.
_NEXT_ITEM = r"""["'{}\[\],/]|\Z|[\w@]++\s*+:|(?:-?[\d.]++|true|false|null)\s*+[,\]]"""
_GOES_ON = rf"""\s*+(?:[}}\]]|\Z|/[/*]|:\s*+[-"'{{\[\dtfn,}}]|,\s*+(?:{_NEXT_ITEM}))"""
_NEXT_KEY = r"""\s*+"[\w@]++"\s*+:"""
_TOKEN = re.compile(
    rf"""{_BLANK}(?:(?P<mark>[{{}}\[\]:,])"""
    rf"""|(?P<quote>["'])(?P<text>(?:\\.|(?!(?P=quote)(?:{_GOES_ON}|{_NEXT_KEY})).)*+)(?P=quote)?"""
    r"""|(?P<bare>[^\s{}\[\]:,"']++(?:,[0-9]{2}(?=\s*+[,}]))?)|\Z)""",
    re.DOTALL,
)
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})++|\\.", re.DOTALL)
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?")
_WORDS = {"true": True, "false": False, "null": None, "undefined": None}


def read_json(source: str) -> list[Any]:
    """The values in a block, as far as they can be made out."""
    try:
        return [json.loads(source, strict=False, parse_float=_number, parse_int=_number, parse_constant=str)]
    except (ValueError, RecursionError):
        return _built(_tokens(source if '"' in source else html.unescape(source)))


def _number(text: str) -> Decimal | str:
    return Decimal(text) if _NUMBER.fullmatch(text) else text


def _tokens(source: str) -> Iterator[tuple[str, Any]]:
    """Pairs: a bracket, colon or comma with None, or an empty text with a value."""
    for token in _TOKEN.finditer(source):
        if token["mark"]:
            yield token["mark"], None
        elif token["quote"]:
            yield "", _ESCAPE.sub(_unescape, token["text"])
        elif bare := token["bare"]:
            yield "", _WORDS.get(bare, _number(bare))


def _unescape(escape: re.Match[str]) -> str:
    try:
        return str(json.loads(f'"{escape[0]}"'))
    except ValueError:
        return escape[0][1:]


def _built(tokens: Iterator[tuple[str, Any]]) -> list[Any]:
    values: list[Any] = []
    stack: list[Any] = [values]
    key = last = None
    for mark, value in tokens:
        top = stack[-1]
        if mark == ":":
            key = last
        elif mark in ("}", "]", ","):
            key = last = None
            if mark != "," and len(stack) > 1:
                stack.pop()
        else:
            if mark:
                value = {} if mark == "{" else []
                stack.append(value)
            if isinstance(top, list):
                top.append(value)
            elif isinstance(key, str):
                top[key] = value
            key, last = None, value
    return values
