"""The texts that may be an entry's name, and what the model `event_name` knows about each."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from shopcrawl.base.locales import fold
from shopcrawl.extraction.events.cues import cue
from shopcrawl.extraction.events.cutter import heading_of
from shopcrawl.extraction.events.entries import Entry, Group
from shopcrawl.extraction.events.fields import LONGEST_FIELD, Field, Role
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.name_fields import NameFields, of_text
from shopcrawl.extraction.events.reader import Reader, flags, is_generic
from shopcrawl.extraction.events.tables import head_of
from shopcrawl.extraction.page.headline import title_parts

_QUOTED = re.compile(r"[„“\"»]([^„“”\"«»\n]{3,80})[“”\"«]")
_VERSUS = re.compile(r"vs\.?|[\d-]{1,3} ?: ?[\d-]{1,3}")
_NOWHERE = Span(0, 0)
_MOST_NODES = 80
_PICTURED = dict.fromkeys(("pictured", "field", "first", "only", "spelled", "column_varied", "column_names"), 1.0)
"""A poster's description counts as its row's only field."""


@dataclass(frozen=True)
class Name:
    text: str
    features: dict[str, float]
    field: Field | None = None
    """Where it is one of the entry's own fields."""

    @property
    def is_of_page(self) -> bool:
        return "headline" in self.features or "title" in self.features


class Names:
    def __init__(self, reader: Reader, group: Group) -> None:
        self._reader, self._transcript, self._size = reader, reader.transcript, len(group)
        self._own = NameFields(reader, group)
        self._shared = Counter(entry.row.shared for entry in group)
        self._headings: dict[Span, str] = {}
        self._posters = self._of_posters(group)

    def of(self, entry: Entry) -> list[Name]:
        names = [Name(field.text, features, field) for field, features in self._own.of(entry)]
        poster = [Name(self._posters[entry], _PICTURED)] if entry in self._posters else []
        for name in (*poster, *self._in_sentence(entry), *self._fixture(entry), *self._from_around(entry)):
            names.append(Name(name.text, name.features | of_text(self._reader, name.text)))
        for name in names:
            name.features.update({f"{entry.kind}_{key}": 1.0 for key in ("field", "headline") if key in name.features})
            name.features["bias"] = 1.0
            if "over_plain_rows" in name.features:
                name.features["over_plain_rows"] = 1 - self._own.named
            if "title_later" in name.features:
                name.features.pop("says_type", None)  # It is the site's name, which tells what the site deals in.
            if self._own.is_tour and self._size > 1 and len(self._shared) == 1 and name.features.pop("site_name", 0.0):
                name.features["site_of_tour"] = 1 - self._own.named  # A band's site is called after the band.
        return names

    def _of_posters(self, group: Group) -> dict[Entry, str]:
        """The descriptions of the rows' pictures, where the rows print no name and most pictures differ."""
        worded = (each for entry in group for each in entry.fields if each.role in (Role.NAME, Role.OPEN))
        if self._size < 2 or not all(is_generic(each.text) for each in worded):
            return {}
        texts = {}
        for entry in group:
            pictures = (node for node in islice(entry.row.node.subtree(), _MOST_NODES) if node.tag == "img")
            text = next((" ".join(node.get("alt").split()) for node in pictures), "")
            if text[:1].isupper() and len(text) <= LONGEST_FIELD and text not in {each.text for each in entry.fields}:
                texts[entry] = text
        return texts if 2 * len(set(texts.values())) > self._size else {}

    def _fixture(self, entry: Entry) -> Iterator[Name]:
        """Two teams in boxes of their own: in the columns "Home" and "Away", or on both sides of "vs." or a score."""
        transcript, fields = self._transcript, [each for each in entry.fields if not _VERSUS.fullmatch(each.text)]
        for home, away in pairwise(fields if entry.kind == "row" else ()):
            head, between = (
                head_of(transcript, transcript.holder(home.span)),
                transcript.of((home.span.end, away.span.start)),
            )
            versus = _VERSUS.fullmatch(between) and not re.fullmatch(r"\d+:\d\d", between)
            if versus or (head and cue("home_team").fullmatch(transcript.folded, *head)):
                yield Name(f"{home.text} – {away.text}", {"fixture": 1.0})

    def _in_sentence(self, entry: Entry) -> Iterator[Name]:
        transcript = self._transcript
        if entry.kind == "prose":
            for quoted in islice(_QUOTED.finditer(transcript.text, *entry.span), 2):
                typed = transcript.says(cue("types", "occasions"), (quoted.start() - 30, quoted.start()))
                yield Name(quoted[1], flags({"quoted": True, "quoted_after_type": typed}))
            yield Name(transcript.of(entry.span)[:LONGEST_FIELD], {"sentence": 1.0})

    def _from_around(self, entry: Entry) -> Iterator[Name]:
        """The page's headline and title, and the headings over the entry."""
        reader, transcript = self._reader, self._transcript
        headline = transcript.span(reader.page.headline) if reader.page.headline else None
        above = reader.headings_above(entry.dated.span.start)[:2]
        own = self._own.fields(entry)
        between = Span(headline.end if headline else 0, entry.span.start)
        apart = entry.kind == "row" or (entry.kind == "card" and reader.calendar.dates_within(between))
        context = flags(
            {
                "outer": True,
                "outer_of_programme": reader.is_programme,
                "outer_in_tour": self._own.is_tour,
                "outer_no_field": not any(field.role in (Role.NAME, Role.OPEN) for field in own),
                "outer_own_heading": apart
                and any(field.role == Role.NAME or heading_of(transcript, field.span) for field in own),
            }
        ) | {"outer_named_rows": self._own.named}
        seen = set()
        has_subject = headline and self._heading(headline)
        line = transcript.line(entry.dated.span.start)
        if entry.kind == "row" and line.start < entry.row.span.start:
            # A further date on a line belongs to the name that opens the line.
            first = next(iter(reader.calendar.dates_within(line)), line)
            if text := self._heading(Span(line.start, first.start)):
                yield Name(text, {"opens_line": 1.0})
                context["outer_own_heading"] = 1.0
        for span in dict.fromkeys(filter(None, (headline, entry.row.shared, *above))):
            is_own = span != headline and any(span.start <= field.span.start < span.end for field in own)
            of_neighbour = span != headline and reader.is_listed(span.start) and "outer_own_heading" in context
            if not (is_own or of_neighbour or span.start in reader.calendar.dividers) and (text := self._heading(span)):
                tests = {
                    "headline": span == headline,
                    "shared": span == entry.row.shared and entry.kind == "row",
                    "shared_by_some": span == entry.row.shared and self._shared[span] < self._size,
                    "over_sections": span != entry.row.shared and entry.row.shared and len(self._shared) > 1,
                    "heads_programme": cue("programme", "news").search(fold(text)),
                    "below_subject": has_subject
                    and span != headline
                    and entry.kind == "row"
                    and cue("types", "when").search(fold(text))
                    and len(self._shared) == 1,
                    "titled_headline": span == headline
                    and entry.kind != "row"
                    and fold(text) in fold(reader.page.title),
                    "over_plain_rows": span == headline
                    and entry.kind == "row"
                    and not (reader.is_programme or self._own.stand_out),
                    "over_headline": headline and span.end <= headline.start <= entry.dated.span.start,
                    "nearest_above": span in above[:1],
                    "not_above": span not in above and span != entry.row.shared,
                    "distant": abs(entry.dated.span.start - span.end) > 1500,
                }
                seen.add(fold(text))
                yield Name(text, context | flags(tests))
        for number, part in enumerate(reader.title_parts[:3]):
            if not any(fold(part) in each or each in fold(part) for each in seen):
                yield Name(
                    part,
                    context
                    | flags(
                        {
                            "title": True,
                            "over_sections": entry.row.shared and len(self._shared) > 1,
                            "title_later": number,
                            "title_no_heading": all(
                                self._own.is_tour and cue("programme", "news").search(each) for each in seen
                            ),
                            "heads_programme": entry.kind == "row" and cue("programme", "news").search(fold(part)),
                            "title_beside_section": len(title_parts(reader.page.title)) > len(reader.title_parts)
                            and self._own.halls,
                        }
                    ),
                )

    def _heading(self, span: Span) -> str:
        """A heading without the date, town and venue that it may add."""
        if span not in self._headings:
            reader = self._reader
            fields = reader.fields.read(span, next(iter(reader.calendar.dates_within(span)), _NOWHERE))
            name = next((field.text for field in fields if field.role in (Role.NAME, Role.OPEN)), "")
            self._headings[span] = "" if is_generic(name) else name
        return self._headings[span]
