"""What all writers share: the file that is replaced in one step, a spool, and warnings."""

import io
import marshal
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, BinaryIO, TextIO
from uuid import uuid4

from shopcrawl.base.errors import FileError
from shopcrawl.base.messages import Message, joined, message
from shopcrawl.shop.formats.notices import listed
from shopcrawl.shop.formats.product import ShopProduct, Warn

_EXAMPLES = 3


class Notes:
    """One warning for each cause, however many products it concerns."""

    def __init__(self) -> None:
        self._causes: dict[Message, tuple[int, list[str]]] = {}

    def add(self, cause: Message, example: str) -> None:
        count, examples = self._causes.get(cause, (0, []))
        self._causes[cause] = count + 1, [*examples, example] if count < _EXAMPLES else examples

    def report(self, warn: Warn) -> None:
        for cause, (count, examples) in self._causes.items():
            warn(joined([cause, listed(examples, count)], ": "))


class Job:
    """What a writer is given: the products, the names of their attributes, and a place for warnings."""

    def __init__(self, products: Iterable[ShopProduct], columns: Sequence[str], folder: Path) -> None:
        self._products, self._folder = products, folder
        self.columns, self.notes, self.count = columns, Notes(), 0

    def products(self) -> Iterator[ShopProduct]:
        for product in self._products:
            self.count += 1
            yield product

    @contextmanager
    def spool(self) -> Iterator["Spool"]:
        # Beside the output, since /tmp may be memory.
        with TemporaryFile(dir=self._folder) as file:
            yield Spool(file)


class Spool:
    """Records of plain values, kept on disk until the last product has been seen."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self._size = file, 0

    def put(self, record: Any) -> tuple[int, int]:
        start = self._size
        self._size += self._file.write(marshal.dumps(record))
        return start, self._size - start

    def get(self, place: tuple[int, int]) -> Any:
        self._file.seek(place[0])
        return marshal.loads(self._file.read(place[1]))


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A shop may fetch the file at any moment, so it sees the old one or the whole new one."""
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise FileError(path, None, message("export.not_a_file", "the output must be a file"))
    draft = target.with_name(f".{uuid4().hex}.new")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise FileError(
            path, None, message("export.unwritable", "cannot be written: {cause}", cause=error.strerror)
        ) from error
    finally:
        if draft.exists():
            draft.unlink()


@contextmanager
def as_text(file: BinaryIO, encoding: str = "utf-8") -> Iterator[TextIO]:
    text = io.TextIOWrapper(file, encoding, newline="")
    try:
        yield text
    finally:
        text.detach()
