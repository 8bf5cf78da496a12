"""A CSV of right answers: `url, parameter, value`, or `url` and a column for each parameter."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, reduce
from pathlib import Path
from urllib.parse import urlsplit

from shopcrawl.base.errors import FileError, InputError, did_you_mean
from shopcrawl.base.files.text import Encoding, csv_encoding, open_text
from shopcrawl.base.locales import fold, folded_words
from shopcrawl.base.messages import as_message, message
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.page.address import typed_url
from shopcrawl.extraction.page.text import squeeze
from shopcrawl.workspace import Workspace

MAX_BYTES = 50_000_000
NOTHING = ("-", "–", "—")
_SEPARATORS = ",;\t|"
_MOST_TITLE_ROWS = 20


@dataclass(frozen=True)
class Answer:
    url: str
    parameter: str
    value: str | None
    """None where the page has no such value."""
    line: int = 0


def read_answers(path: Path, catalog: Catalog, encoding: Encoding | None = None) -> list[Answer]:
    answers: dict[tuple[str, str], Answer] = {}
    with open_text(path, (encoding or csv_encoding(path, MAX_BYTES)).name) as file:
        header, rows = _table(path, file.read())
    try:
        line = 0
        for line, row in rows:
            for answer in _answers(header, row, line, catalog):
                earlier = answers.setdefault((answer.url, answer.parameter), answer)
                if earlier.value != answer.value:
                    raise InputError(
                        message(
                            "answers.conflict",
                            "line {line} gives this page another {parameter}",
                            line=earlier.line,
                            parameter=answer.parameter,
                        )
                    )
    except InputError as error:
        raise FileError(path, line, as_message(error)) from error
    except csv.Error as error:
        raise FileError(path, line, message("answers.bad_csv", "{cause}", cause=error)) from error
    if not answers:
        raise FileError(path, None, message("answers.empty", "there are no values under the header"))
    return list(answers.values())


def _table(path: Path, text: str) -> tuple[list[str], Iterator[tuple[int, list[str]]]]:
    """The header is the first row that names a URL column, with whichever separator makes it so."""
    for separator in _SEPARATORS:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        rows = ((reader.line_num, row) for row in reader if any(map(str.strip, row)))
        try:
            for _, (_, row) in zip(range(_MOST_TITLE_ROWS), rows, strict=False):
                header = list(map(squeeze, row))
                if sum(map(bool, header)) > 1 and _column(header, "url") is not None:
                    return header, rows
        except csv.Error:
            continue
    raise FileError(
        path,
        None,
        message(
            "answers.no_header",
            "no header row: it needs a 'url' column, and 'parameter' and 'value' or a column for each parameter",
        ),
    )


def _column(header: list[str], role: str) -> int | None:
    return next((number for number, name in enumerate(header) if fold(name) in folded_words("columns", role)), None)


def _answers(header: list[str], row: list[str], line: int, catalog: Catalog) -> Iterator[Answer]:
    if any("://" in cell.partition("\n")[2] for cell in row):
        raise InputError(message("answers.open_quote", "a quote that was opened on an earlier line is not closed"))
    row = list(map(squeeze, row))
    if row == header:
        return
    if any(cell and not name for name, cell in zip(header + [""] * len(row), row, strict=False)):
        raise InputError(
            message(
                "answers.long_row",
                "this row has more cells than the header; put a value that holds the separator in quotes",
            )
        )
    row = row + [""] * len(header)
    url, parameter, value = (_column(header, role) for role in ("url", "parameter", "value"))
    if parameter is not None and value is not None:
        pairs = [(row[parameter], row[value])]
    elif parameter is not None or value is not None:
        raise InputError(
            message(
                "answers.lone_column",
                "the columns 'parameter' and 'value' go together, and the header has only one of them",
            )
        )
    else:
        pairs = [(name, row[number]) for number, name in enumerate(header) if number != url]
    for name, text in pairs:
        if text:
            yield Answer(
                typed_url(row[url or 0]), parameter_key(name, catalog), None if text in NOTHING else text, line
            )


def parameter_key(name: str, catalog: Catalog) -> str:
    """A parameter as people name it: by its key or its name, in any letter case."""
    keys = catalog.parameter_keys
    if name in keys:
        return name
    wanted = fold(name.strip())
    found = [key for key in keys if fold(key) == wanted] or [
        key for key in keys if any(wanted in map(fold, each.labels) for each in catalog.definitions(key).values())
    ]
    if len(found) > 1:
        either = reduce(lambda one, other: message("teaching.either", "{one} or {other}", one=one, other=other), found)
        raise InputError(
            message(
                "teaching.ambiguous_parameter",
                "'{name}' may be {keys}; use the parameter's key",
                name=name,
                keys=either,
            )
        )
    if not found:
        hint = did_you_mean(name, keys) or message(
            "teaching.add_parameter", "; add it with 'shopcrawl suggest DOMAIN', or to data/catalog.yaml"
        )
        raise InputError(
            message("teaching.unknown_parameter", "the catalog has no parameter '{name}'{hint}", name=name, hint=hint)
        )
    return found[0]


def by_domain(workspace: Workspace, answers: Iterable[Answer]) -> dict[str, list[Answer]]:
    groups: dict[str, list[Answer]] = {}
    domain_of = cache(lambda host: workspace.domain_of(f"//{host}"))
    for answer in answers:
        groups.setdefault(domain_of(urlsplit(answer.url).netloc), []).append(answer)
    return groups
