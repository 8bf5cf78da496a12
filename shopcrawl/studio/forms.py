"""Forms over a file that others may change meanwhile. Each carries what it began from, in fields named `base.*`."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from shopcrawl.base.errors import InputError
from shopcrawl.base.files.merging import Fields, merge_fields
from shopcrawl.studio.words import Words


@dataclass
class Draft:
    """A form as it is shown or was sent."""

    fields: Fields
    base: Fields

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    def merge(self, current: Fields, lists: Collection[str] = ()) -> Fields:
        """Takes in what others have saved. After a dispute, the draft can be shown and sent again."""
        mine = {name: tidy(self[name]) for name in current}
        merged, disputed = merge_fields({name: tidy(text) for name, text in self.base.items()}, mine, current, lists)
        if disputed:
            self.fields, self.base = self.fields | merged, current
            raise DisputeError({name: current[name] for name in disputed})
        return merged


class DisputeError(InputError):
    def __init__(self, theirs: Fields) -> None:
        super().__init__(f"someone has changed {', '.join(theirs)} meanwhile")
        self.theirs = theirs


def explain(t: Words, error: InputError, labels: str) -> tuple[int, str]:
    """The status and the message. `labels` is the table of the fields' names."""
    if not isinstance(error, DisputeError):
        return 400, t.explain(error)
    changes = "; ".join(f"{t(f'{labels}.{name}')}: {text or '–'}" for name, text in error.theirs.items())
    return 409, t("shell.errors.disputed", changes=changes)


def tidy(text: str) -> str:
    """Without blank or repeated lines, and spaces around them."""
    return "\n".join(dict.fromkeys(filter(None, map(str.strip, text.splitlines()))))


async def _sent_draft(request: Request) -> Draft:
    # A browser sends every line break as CRLF.
    sent = {name: text.replace("\r\n", "\n") for name, text in (await request.form()).items() if isinstance(text, str)}
    base = {name.removeprefix("base."): sent.pop(name) for name in list(sent) if name.startswith("base.")}
    sent.pop("csrf", None)
    return Draft(sent, base)


SentDraft = Annotated[Draft, Depends(_sent_draft)]
