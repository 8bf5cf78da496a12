"""The files that people edit: read with errors that name the line, and changed without losing their comments."""

import io
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any, TextIO, TypeVar

import charset_normalizer
from filelock import FileLock
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError

from shopcrawl.comments import with_comments
from shopcrawl.errors import FileError, did_you_mean

T = TypeVar("T")
Location = Sequence[str | int]
MAX_YAML_BYTES = 2_000_000
# Text pasted from a web page has no-break spaces where YAML wants plain ones.
_LAYOUT_SPACE = re.compile(r"^[- \u00a0]+|:\u00a0", re.MULTILINE)
_CODECS = {"utf_8": "utf-8-sig", "utf_16": "utf-16", "cp1250": "cp1250"}
# á, é, í, ý, ř, š, ů and ž.
_CZECH_UTF_8 = re.compile(rb"\xc3[\xa1\xa9\xad\xbd]|\xc5[\x99\xa1\xaf\xbe]")


class EntryError(ValueError):
    """A fault at one place of a document, found without knowing the file."""

    def __init__(self, location: Location, cause: str) -> None:
        super().__init__(cause)
        self.location = location


class Section(BaseModel):
    """A mapping in a file. Its keys may be in any letter case, and an empty key is as good as none."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        fields: dict[str, Any] = {}
        for key, value in given.items():
            name = str(key).lower()
            if name not in cls.model_fields:
                raise EntryError([key], f"unknown key{did_you_mean(name, cls.model_fields)}")
            if name in fields:
                raise EntryError([key], "this key is given twice")
            fields[name] = value
        return {name: value for name, value in fields.items() if value is not None}


def as_list(value: Any) -> Any:
    """Lets one entry stand without brackets."""
    return value if isinstance(value, list | tuple) else [value]


Texts = Annotated[tuple[str, ...], BeforeValidator(as_list)]


def version_up_to(newest: int) -> AfterValidator:
    def check(version: int) -> int:
        if not 1 <= version <= newest:
            raise ValueError(f"this shopcrawl reads format version {newest}; a later one needs an upgrade")
        return version

    return AfterValidator(check)


def open_text(path: Path, limit: int) -> TextIO:
    """A text file as Windows editors and Czech Excel save it, with its line ends as they are."""
    try:
        if path.stat().st_size > limit:
            raise FileError(path, None, f"the file is larger than {limit // 1_000_000} MB")
        data = path.read_bytes()
    except OSError as error:
        raise FileError(path, None, error.strerror or "the file cannot be read") from error
    # The first that fits. The library's own ranking suits prose, and believes a `charset=` in a description.
    matches = charset_normalizer.from_bytes(data, cp_isolation=list(_CODECS), threshold=99, preemptive_behaviour=False)
    fitting = {name for match in matches for name in match.could_be_from_charset}
    codec = next((codec for name, codec in _CODECS.items() if name in fitting), None)
    if codec is None or (codec == "cp1250" and _CZECH_UTF_8.search(data)):
        cause = "this is not text in one of UTF-8, UTF-16 and Windows-1250; it may be damaged, or mix two"
        raise FileError(path, None, cause)
    return path.open(encoding=codec, newline="")


def read_text(path: Path, limit: int) -> str:
    with open_text(path, limit) as file:
        return file.read()


def load_yaml(path: Path, build: Callable[[CommentedMap], T]) -> T:
    return _built(path, _parse(path, read_text(path, MAX_YAML_BYTES)), build)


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


def put(mapping: CommentedMap, key: str, value: Any) -> None:
    """Sets a key in whatever letter case. An empty value removes it."""
    if value:
        mapping[own_key(mapping, key)] = value
    else:
        mapping.pop(own_key(mapping, key), None)


def put_list(mapping: CommentedMap, key: str, entries: Sequence[str]) -> None:
    """In brackets, unless the file has it with an entry on each line."""
    old, new = mapping.get(own_key(mapping, key)), one_line(list(entries))
    if isinstance(old, CommentedSeq) and not old.fa.flow_style():
        new.fa.set_block_style()
    put(mapping, key, new)


def mapping_at(document: CommentedMap, key: str) -> CommentedMap:
    """The mapping under a key in whatever letter case; added where it is missing or empty."""
    key = own_key(document, key)
    if not document.get(key):
        document[key] = CommentedMap()
    mapping: CommentedMap = document[key]
    return mapping


def list_at(document: CommentedMap, key: str) -> CommentedSeq:
    """The list under a key; added where it is missing, and put around a lone entry."""
    key = own_key(document, key)
    if not isinstance(document.get(key), CommentedSeq):
        document[key] = CommentedSeq([document[key]] if document.get(key) else [])
    entries: CommentedSeq = document[key]
    return entries


def one_line(value: dict[str, Any] | list[Any]) -> CommentedMap | CommentedSeq:
    """A value that is written in brackets."""
    flow = CommentedMap(value) if isinstance(value, dict) else CommentedSeq(value)
    flow.fa.set_flow_style()
    return flow


def _yaml() -> YAML:
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 4096
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def _replace(path: Path, text: str, build: Callable[[CommentedMap], object]) -> None:
    if len(text.encode()) > MAX_YAML_BYTES:
        raise FileError(path, None, f"the file would be larger than {MAX_YAML_BYTES // 1_000_000} MB")
    _built(path, _parse(path, text), build)
    draft = path.with_name(f".{path.name}.new")
    draft.write_text(text, "utf-8")
    if path.exists():
        shutil.copymode(path, draft)
    draft.replace(path)


def _anchored(path: Path, old: str, new: str) -> str:
    """A comment that would land inside a text of several lines is left where it was."""
    with suppress(FileError, YAMLError):
        if _parse(path, text := with_comments(_plain(old), new)) == _parse(path, new):
            return text
    return new


def _plain(text: str) -> str:
    return _LAYOUT_SPACE.sub(lambda found: found[0].replace("\u00a0", " "), text.replace("\r\n", "\n"))


def _parse(path: Path, text: str) -> CommentedMap:
    try:
        document = _yaml().load(_plain(text))
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or str(error).splitlines()[0]
        cause = "a tab; indent with spaces" if "'\\t'" in problem else problem
        raise FileError(path, mark and mark.line + 1, f"not valid YAML: {cause}") from error
    except (RecursionError, ValueError) as error:
        raise FileError(path, None, f"not valid YAML: {error}") from error
    if document is None:
        return CommentedMap()
    if not isinstance(document, CommentedMap):
        raise FileError(path, 1, "expected lines of the form 'key: value'")
    return document


def _built(path: Path, document: CommentedMap, build: Callable[[CommentedMap], T]) -> T:
    try:
        return build(document)
    except ValidationError as invalid:
        location, cause = _first_fault(invalid)
    except EntryError as error:
        location, cause = error.location, str(error)
    keys = ".".join(key for key in location if isinstance(key, str) and key != "[key]")
    raise FileError(path, _line(document, location), f"{keys}: {cause}" if keys else cause)


def _first_fault(invalid: ValidationError) -> tuple[Location, str]:
    fault = invalid.errors()[0]
    error = fault.get("ctx", {}).get("error")
    if error:
        return [*fault["loc"], *getattr(error, "location", ())], str(error)
    causes = {"missing": "this key is required", "model_type": "expected keys with values"}
    return fault["loc"], causes.get(fault["type"], fault["msg"].replace("Input should", "should"))


def _line(node: Any, location: Location) -> int:
    line = 0
    for step in location:
        if isinstance(node, CommentedMap) and (key := own_key(node, step)) in (node.lc.data or ()):
            line, node = node.lc.key(key)[0], node[key]
        elif isinstance(node, CommentedSeq) and isinstance(step, int) and step < len(node):
            line, node = node.lc.item(step)[0], node[step]
    return line + 1


def own_key(mapping: CommentedMap, key: str | int) -> Any:
    """As the mapping spells it."""
    return key if key in mapping else next((own for own in mapping if str(own).lower() == str(key).lower()), key)
