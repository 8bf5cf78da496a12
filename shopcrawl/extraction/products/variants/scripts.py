"""Turns the ways in which frameworks write data into a script back into JSON. Nothing is run."""

import json
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

DECODER = json.JSONDecoder(parse_float=Decimal, parse_constant=str, strict=False)
_STRING = r""""(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?"""
_TOKEN = re.compile(
    rf"(?P<string>{_STRING})|(?<![\w$.])(?P<key>[\w$]++)(?=\s*+:)|(?<![\w$.])(?P<word>void 0|![01]|[A-Za-z_$][\w$]*+)"
    r"|(?<![\w$.+-])0+(?=[0-9])|(?<![0-9])(?P<point>\.)(?=[0-9])|,(?=\s*+[}\]])",
    re.DOTALL,
)
_WORDS = {"true": "true", "false": "false", "!0": "true", "!1": "false"}
_QUOTED = re.compile(rf"(?:JSON\.parse\(\s*|__next_f\.push\(\[1,\s*)({_STRING})", re.DOTALL)
_NUXT_CALL = re.compile(r"__NUXT__\s*=\s*\(function\(([\w$,\s]*)\)\s*\{")
_CALL_START = re.compile(r"\}\s*;?\s*\}\s*\)?\(")
_WRAPPERS = ("Reactive", "ShallowReactive", "Ref", "ShallowRef")


def as_json(literal: str, names: Mapping[str, str] | None = None) -> str:
    """A JavaScript literal in JSON's spelling. A variable becomes its JSON in `names`, or null."""
    words = {**(names or {}), **_WORDS}

    def spelled(token: re.Match[str]) -> str:
        if token["string"]:
            return _double_quoted(token["string"])
        if token["word"]:
            return words.get(token["word"], "null")
        return f'"{token["key"]}"' if token["key"] else "0." if token["point"] else ""

    return _TOKEN.sub(spelled, literal)


def _double_quoted(string: str) -> str:
    if string[0] == '"':
        return string
    swapped = {"\\'": "'", '"': '\\"'}
    return '"' + re.sub(r'\\.|"', lambda found: swapped.get(found[0], found[0]), string[1:-1]) + '"'


def quoted_data(script: str) -> str:
    """The text that a script passes to JSON.parse, or that Next.js streams."""
    if "JSON.parse" not in script and "__next_f" not in script:
        return ""
    return "".join(first_value(_double_quoted(found[1])) or "" for found in _QUOTED.finditer(script))


def nuxt_call(script: str) -> str | None:
    """Nuxt 2 writes `(function(a,b){return {price:a}}(890,"x"))`: repeated values are the function's arguments."""
    if "__NUXT__" not in script or not (head := _NUXT_CALL.search(script)):
        return None
    calls = list(_CALL_START.finditer(script, head.end()))
    arguments = calls and first_value(as_json(f"[{script[calls[-1].end() :].rstrip().rstrip(');')}]"))
    if not isinstance(arguments, list) or not calls:
        return None
    spelled = (str(each) if isinstance(each, Decimal) else json.dumps(each, default=str) for each in arguments)
    # A long argument that is used many times would multiply the script's size.
    short = (each if len(each) <= 300 else "null" for each in spelled)
    names = dict(zip(re.findall(r"[\w$]+", head[1]), short, strict=False))
    return as_json(script[head.end() : calls[-1].end()], names)


def nuxt_payload(script: str, deepest: int) -> Any:
    """Nuxt 3 writes one flat list, in which objects and lists hold the indexes of their members."""
    if not re.match(r'\s*\[\s*(?:\[\s*"(?:Shallow)?Reactive"\s*,|\{\s*"(?:data|state)"\s*:)\s*1\s*[,\]}]', script):
        return None
    flat = first_value(script.strip()) or []
    built: dict[int, Any] = {}

    def value_at(index: Any, depth: int) -> Any:
        if not isinstance(index, int) or not 0 <= index < len(flat) or depth > deepest:
            return None
        if index not in built:
            built[index], value = None, flat[index]  # An object that holds itself gets None there.
            if isinstance(value, dict):
                value = {key: value_at(each, depth + 1) for key, each in value.items()}
            elif isinstance(value, list) and value and value[0] in _WRAPPERS:
                value = value_at(value[-1], depth + 1)
            elif isinstance(value, list):
                value = [value_at(each, depth + 1) for each in value]
            built[index] = value
        return built[index]

    return value_at(0, 0)


def first_value(text: str) -> Any:
    try:
        return DECODER.raw_decode(text)[0]
    except (ValueError, ArithmeticError, RecursionError):
        return None
