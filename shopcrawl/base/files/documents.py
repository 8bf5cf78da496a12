"""YAML files: read with errors that name the line, and changed without losing their comments."""

import io
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock
from pydantic import ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.constructor import DuplicateKeyError
from ruamel.yaml.error import YAMLError

from shopcrawl.base.errors import FileError
from shopcrawl.base.files.comments import with_comments
from shopcrawl.base.files.entries import own_key
from shopcrawl.base.files.recording import changing
from shopcrawl.base.files.schema import EntryError, Location
from shopcrawl.base.files.text import read_text
from shopcrawl.base.files.validation import cause_of, location_of
from shopcrawl.base.messages import Message, as_message, joined, message

T = TypeVar("T")
MAX_YAML_BYTES = 2_000_000
_LARGE = 10_000
# Text pasted from a web page has no-break spaces where YAML wants plain ones.
_LAYOUT_SPACE = re.compile(r"^[- \u00a0]+|:\u00a0", re.MULTILINE)


def load_yaml(path: Path, build: Callable[[CommentedMap], T]) -> T:
    return from_yaml(path, read_text(path, MAX_YAML_BYTES), build)


def from_yaml(path: Path, text: str, build: Callable[[CommentedMap], T]) -> T:
    """Of a text that is or was the file's. `build` must not change the document, which may be shared."""
    return _built(path, _read_only(path, text), build)


@contextmanager
def edit_yaml(path: Path, build: Callable[[CommentedMap], object], *, anchored: bool = False) -> Iterator[CommentedMap]:
    """The way to write such a file: under a lock, checked by `build`, and replaced in one step.

    `anchored` is for a change that removes or moves entries: each comment stays with the line under it.
    """
    with lock_of(path):
        old = read_text(path, MAX_YAML_BYTES) if path.exists() else ""
        document = _parse(path, old)
        yield document
        text = io.StringIO()
        _yaml().dump(document, text)
        _replace(path, _anchored(path, old, text.getvalue()) if anchored else text.getvalue(), build)


def edit_text(path: Path, build: Callable[[CommentedMap], object], change: Callable[[str], str]) -> None:
    """As `edit_yaml`, for a person who types the text. The file need not be valid before."""
    with lock_of(path):
        _replace(path, change(read_text(path, MAX_YAML_BYTES)), build)


def lock_of(path: Path) -> FileLock:
    return FileLock(path.with_name(f".{path.name}.lock"))


def _yaml() -> YAML:
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 4096
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def _replace(path: Path, text: str, build: Callable[[CommentedMap], object]) -> None:
    if len(text.encode()) > MAX_YAML_BYTES:
        cause = message("yaml.too_large", "the file would be larger than {most} MB", most=MAX_YAML_BYTES // 1_000_000)
        raise FileError(path, None, cause)
    from_yaml(path, text, build)
    draft = path.with_name(f".{path.name}.new")
    draft.write_text(text, "utf-8")
    if path.exists():
        shutil.copymode(path, draft)
    with changing(path):
        draft.replace(path)


def _anchored(path: Path, old: str, new: str) -> str:
    """The new text with each comment above its old entry; as it came where that would change a value."""
    with suppress(FileError, YAMLError):
        if (text := with_comments(_plain(old), new)) == new or _read_only(path, text) == _parse(path, new):
            return text
    return new


def _plain(text: str) -> str:
    return _LAYOUT_SPACE.sub(lambda found: found[0].replace("\u00a0", " "), re.sub("\r\n?", "\n", text))


def _read_only(path: Path, text: str) -> CommentedMap:
    """Parsing is slow, and the studio reads its files for each request."""
    return (_few_kept if len(text) > _LARGE else _many_kept)(path, text)


def _parse(path: Path, text: str) -> CommentedMap:
    text = _plain(text)
    try:
        document = _yaml().load(text)
    except (YAMLError, RecursionError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        raise FileError(
            path, mark and mark.line + 1, _syntax_fault(error, text[mark.index :] if mark else "")
        ) from error
    if document is None:
        return CommentedMap()
    if not isinstance(document, CommentedMap):
        raise FileError(path, 1, message("yaml.no_mapping", "expected lines of the form 'key: value'"))
    return document


# Apart, so that many site files do not push a large catalog out, and its old versions do not fill the memory.
_few_kept, _many_kept = lru_cache(maxsize=6)(_parse), lru_cache(maxsize=256)(_parse)


def _syntax_fault(error: Exception, rest: str) -> Message:
    """`rest` is the text from where the parser stopped. The parser's own account exists only in English."""
    if rest.startswith("\t"):
        return message("yaml.tab", "not valid YAML: a tab; indent with spaces")
    problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
    if isinstance(error, DuplicateKeyError):
        return message("yaml.duplicate_key", "not valid YAML: {problem}", problem=problem)
    return message("yaml.syntax", "not valid YAML: {problem}", problem=problem)


def _built(path: Path, document: CommentedMap, build: Callable[[CommentedMap], T]) -> T:
    try:
        return build(document)
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        location, cause = location_of(fault), cause_of(fault)
    except EntryError as error:
        location, cause = error.location, as_message(error)
    keys = ".".join(key for key in location if isinstance(key, str) and key != "[key]")
    raise FileError(path, _line(document, location), joined([keys, cause], ": "))


def _line(node: Any, location: Location) -> int:
    line = 0
    for step in location:
        if isinstance(node, CommentedMap) and (key := own_key(node, step)) in (node.lc.data or ()):
            line, node = node.lc.key(key)[0], node[key]
        elif isinstance(node, CommentedSeq) and isinstance(step, int) and step < len(node):
            line, node = node.lc.item(step)[0], node[step]
    return line + 1
