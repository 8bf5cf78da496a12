"""What was wrong in a feed that could still be read."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from shopcrawl.base.messages import Message, message, plural

MOST_NOTES = 50
_BETWEEN_CELLS = re.compile(r'[;,\t|"\n]')


@dataclass
class Faults:
    skipped: int = 0
    """Rows and items that gave no entry."""
    mentioned: set[str] = field(default_factory=set)
    """Their texts. An entry whose code is among them is still in the feed, though it cannot be read."""
    _notes: list[Message] = field(default_factory=list)
    _unlisted: int = 0

    def warn(self, note: Message) -> None:
        if len(self._notes) < MOST_NOTES:
            self._notes.append(note)
        else:
            self._unlisted += 1

    def skip(self, cause: Message, texts: Iterable[str] = ()) -> None:
        self.skipped += 1
        self.mentioned.update(part.strip() for text in texts for part in (text, *_BETWEEN_CELLS.split(text)))
        self.warn(message("supplier.skipped", "skipped: {cause}", cause=cause))

    @property
    def notes(self) -> list[Message]:
        more = plural("supplier.more_notes", "and {n} more remark", "and {n} more remarks", n=self._unlisted)
        return [*self._notes, more] if self._unlisted else self._notes
