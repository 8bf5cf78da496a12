"""The texts that may be an entry's name, and what the model `event_name` knows about each."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from shopcrawl.base.locales import fold
from shopcrawl.extraction.events.columns import in_columns
from shopcrawl.extraction.events.cues import cue, label
from shopcrawl.extraction.events.cutter import heading_of
from shopcrawl.extraction.events.entries import Entry, Group
from shopcrawl.extraction.events.fields import LONGEST_FIELD, Field, Role
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.reader import Reader, flags, is_generic
from shopcrawl.extraction.names import words_of
from shopcrawl.extraction.page.address import host_of
from shopcrawl.extraction.page.headline import title_parts

_QUOTED = re.compile(r"[„“\"»]([^„“”\"«»\n]{3,80})[“”\"«]")
_OPENING = re.compile(r".{3,100}?(?= [-–—|] |[.!:] )")
_TWICE = re.compile(r"\A(.{8,}) \1\Z")
_NOWHERE = Span(0, 0)
_MOST_FIELDS = 12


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
    """A field is judged with its column: a name differs from row to row, where a button or a hall repeats."""

    def __init__(self, reader: Reader, group: Group) -> None:
        self._reader, self._transcript, self._size = reader, reader.transcript, len(group)
        self._fields = {entry: self._slotted(entry) for entry in group}
        columns: dict[object, list[Field]] = defaultdict(list)
        for fields in self._fields.values():
            for key, field in fields:
                columns[key].append(field)
        self._halls = {field for fields in self._fields.values() for field in self._after_town(fields)}
        self._columns = {key: self._of_column(fields) for key, fields in columns.items()}
        self._counts = Counter(field.text for fields in columns.values() for field in fields)
        self._shared = Counter(entry.row.shared for entry in group)
        self._is_tour = len({field.text for each in columns.values() for field in each if field.role == Role.CITY}) > 1
        self._named = max((each.get("column_names", 0.0) for each in self._columns.values()), default=0.0)
        self._headings: dict[Span, str] = {}

    def of(self, entry: Entry) -> list[Name]:
        names = [*self._own(entry), *self._from_around(entry)]
        for name in names:
            name.features.update(self._of_text(name.text), bias=1.0)
            name.features.update({f"{entry.kind}_{key}": 1.0 for key in ("field", "headline") if key in name.features})
        return names

    def _slotted(self, entry: Entry) -> list[tuple[object, Field]]:
        fields = sorted([*entry.fields, *self._overlooked(entry)], key=lambda field: field.span)
        return in_columns(self._transcript, fields if entry.kind == "lone" else fields[:_MOST_FIELDS])

    def _overlooked(self, entry: Entry) -> Iterator[Field]:
        """A heading that read as something else than a name, and the opening of a line too long for a field."""
        transcript, date = self._transcript, entry.dated.span
        taken = {transcript.line(field.span.start).end for field in entry.fields if field.role != Role.CITY}
        for line in entry.lines if entry.kind != "prose" else ():
            if transcript.line(line.start).end in taken or (line.start < date.end and date.start < line.end):
                continue
            if line.size <= LONGEST_FIELD and heading_of(transcript, line):
                yield Field(line, transcript.of(line), Role.NOISE, stated=False, link=None)
            elif line.size > LONGEST_FIELD and (opening := _OPENING.match(transcript.text, *line)):
                yield Field(Span(*opening.span()), opening[0], Role.NOISE, stated=False, link=None)

    def _after_town(self, slotted: list[tuple[object, Field]]) -> list[Field]:
        """In "Brno – Fléda" a tour names the venue. In "Fléda – Brno" it may as well be the event."""
        fields = [field for _, field in slotted]
        if [field.role for field in fields] != [Role.CITY, Role.OPEN] or fields[1].link:
            return []
        return [] if cue("types").search(fold(fields[1].text)) else fields[1:]

    def _of_column(self, fields: list[Field]) -> dict[str, float]:
        if self._size < 2:
            return {}
        roles = Counter(field.role for field in fields)
        filled, varied = len(fields) / self._size, (len({each.text for each in fields}) - 1) / max(len(fields) - 1, 1)
        placed = (roles[Role.VENUE] + roles[Role.CITY] + len(self._halls.intersection(fields))) / len(fields)
        return {
            "column_gaps": 1 - filled,
            "column_varied": varied,
            "column_constant": len(fields) > 1 and not varied,
            "column_places": placed,
            "column_names": filled * varied * max(1 - 2 * placed, 0),
        }

    def _own(self, entry: Entry) -> Iterator[Name]:
        transcript, date = self._transcript, entry.dated.span
        fields = [(key, field) for key, field in self._fields[entry] if field.role != Role.CITY]
        worded = [field for _, field in fields if field.role in (Role.NAME, Role.OPEN) and not is_generic(field.text)]
        for key, field in fields:
            line, heading = transcript.line(field.span.start), heading_of(transcript, field.span)
            is_label = line.end + 1 == date.start and cue("when").match(transcript.folded, *line) and not heading
            if is_label or (entry.kind == "lone" and heading and heading is self._reader.page.headline):
                continue
            around = list(islice(transcript.holder(field.span).lineage(), 3))
            tests = {
                "field": True,
                f"role_{field.role.name.lower()}": True,
                "called_name": label("what").search(transcript.folded, max(line.start - 20, 0), field.span.start),
                "stated_venue": field.stated and field.role == Role.VENUE,
                "heading": heading,
                "link": field.link,
                "bold": any(node.tag in ("b", "strong") for node in around),
                "first": worded[:1] == [field],
                "only": worded == [field],
                "later_in_line": any(line.start <= each.span.start < field.span.start for each in worded),
                "before_date": field.span.start < date.start,
                "on_date_line": line.start <= date.start < line.end,
                "repeats": self._counts[field.text] > max(1, self._size / 3),
                "behind_name": any(each.span < field.span and (each.link or each.role == Role.NAME) for each in worded),
                "after_town": field in self._halls,
                "caption": heading
                and any(each.role == Role.NAME and each.link and each.span.start > line.end for each in worded)
                and not field.link,
                "tag": (len(worded) > 1 or (entry.row.shared and len(self._shared) > 1))
                and cue("types").fullmatch(fold(field.text)),
                "typed": not (heading or (entry.row.shared and len(self._shared) > 1))
                and cue("types", "occasions").search(fold(field.text))
                and worded == [field],
                "in_description": line.size > LONGEST_FIELD,
            }
            features = flags(tests) | self._columns[key]
            if self._is_subject(field.text):
                # On the page of one production or tour, every row repeats its name.
                features |= {"subject": 1.0, "repeats": 0.0, "column_constant": 0.0}
            elif any(self._is_subject(each.text) for each in worded):
                features["beside_subject"] = 1.0
            features["order"] = min(sum(each.span < field.span for each in worded), 4) / 4
            yield Name(_TWICE.sub(r"\1", field.text), features, field)
        if entry.kind == "prose":
            for quoted in islice(_QUOTED.finditer(transcript.text, *entry.span), 2):
                typed = transcript.says(cue("types", "occasions"), (quoted.start() - 30, quoted.start()))
                yield Name(quoted[1], flags({"quoted": True, "quoted_after_type": typed}))
            yield Name(transcript.of(entry.span)[:LONGEST_FIELD], {"sentence": 1.0})

    def _is_subject(self, text: str) -> bool:
        """Whether a row's text is what the page is about, by its headline."""
        headline = self._reader.headline or ""
        if self._size < 2 or is_generic(headline) or cue("venues").search(fold(text)):
            return False
        fewer, more = sorted((words_of(text), words_of(headline)), key=len)
        return bool(fewer) and fewer <= more and not cue("types", "programme").fullmatch(" ".join(fewer))

    def _from_around(self, entry: Entry) -> Iterator[Name]:
        """The page's headline and title, and the headings over the entry."""
        reader, transcript = self._reader, self._transcript
        headline = transcript.span(reader.page.headline) if reader.page.headline else None
        above = reader.headings_above(entry.dated.span.start)[:2]
        own = [field for _, field in self._fields[entry]]
        between = Span(headline.end if headline else 0, entry.span.start)
        apart = entry.kind == "row" or (entry.kind == "card" and reader.calendar.dates_within(between))
        context = flags(
            {
                "outer": True,
                "outer_of_programme": reader.is_programme,
                "outer_in_tour": self._is_tour,
                "outer_no_field": not any(field.role in (Role.NAME, Role.OPEN) for field in own),
                "outer_own_heading": apart and any(field.role == Role.NAME for field in own),
            }
        ) | {"outer_named_rows": self._named}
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
                            "title_no_heading": not seen,
                            "title_beside_section": len(title_parts(reader.page.title)) > len(reader.title_parts)
                            and self._halls,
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

    def _of_text(self, text: str) -> dict[str, float]:
        page, folded, words = self._reader.page, fold(text), text.count(" ") + 1
        title, squeezed = fold(page.title), re.sub(r"\W", "", folded)
        tests = {
            "generic": is_generic(text),
            "says_type": cue("types").search(folded),
            "says_venue": cue("venues").search(folded),
            "says_section": cue("programme", "news", "sections", "when").search(folded),
            "says_button": cue("buttons", "tickets", "price", "deadlines").match(folded),
            "lower": text[0].islower(),
            "opens_with_digit": text[0].isdigit(),
            "one_word": words == 1,
            "long": words > 12,
            "closed": text[-1] in ".!…:",
            "opens_title": title.startswith(folded[:30]),
            "in_title": folded in title,
            "site_name": len(squeezed) > 3 and squeezed in re.sub(r"\W", "", host_of(page.url)),
        }
        return flags(tests)
