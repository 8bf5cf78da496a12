"""An entry's own fields as its possible names. A template prints each name in one place, so columns are judged."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice

from shopcrawl.base.locales import fold
from shopcrawl.extraction.events.columns import in_columns
from shopcrawl.extraction.events.cues import cue, label
from shopcrawl.extraction.events.cutter import heading_of
from shopcrawl.extraction.events.entries import Entry, Group
from shopcrawl.extraction.events.fields import LONGEST_FIELD, Field, Role, names_venue
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.reader import Reader, flags, is_generic
from shopcrawl.extraction.names import words_of
from shopcrawl.extraction.page import Node
from shopcrawl.extraction.page.address import host_of

_OPENING = re.compile(r".{3,100}?(?= [-–—|] |[.!:] )")
_WORD = re.compile(r"[a-z]{3,}")
_MOST_FIELDS = 12
_MOST_NODES = 80
_LONGEST_TITLE_WORDS = 12
_LEAST_HOUSED = 0.2
_OWN_SHARE = 0.25
"""What a field's own looks count for; its column's have the rest."""


class NameFields:
    def __init__(self, reader: Reader, group: Group) -> None:
        self._reader, self._transcript, self._size = reader, reader.transcript, len(group)
        self._cells = {entry: self._slotted(entry) for entry in group}
        self._in_sections = len({entry.row.shared for entry in group}) > 1
        columns: dict[object, list[Field]] = defaultdict(list)
        for cells in self._cells.values():
            for key, field in cells:
                columns[key].append(field)
        self.halls = {field for cells in self._cells.values() for field in self._after_town(cells)}
        self.is_tour = len({field.text for each in columns.values() for field in each if field.role == Role.CITY}) > 1
        self._most_housed = max(map(self._housed, columns.values()), default=0.0)
        self._columns = {key: self._of_column(fields) for key, fields in columns.items()}
        self.named = max((each.get("column_names", 0.0) for each in self._columns.values()), default=0.0)
        """How much the best column looks like one of names."""
        self._looks = {entry: list(self._of_row(entry)) for entry in group}
        self._usual: dict[object, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        counts = Counter(key for looks in self._looks.values() for key, _, _ in looks)
        for looks in self._looks.values():
            for key, _, features in looks:
                for name, value in features.items():
                    self._usual[key][name] += value / counts[key]
        self.stand_out = any(each.keys() & {"heading", "link", "bold", "role_name"} for each in self._usual.values())
        """Whether any field is marked as more than plain text."""

    def fields(self, entry: Entry) -> list[Field]:
        return [field for _, field in self._cells[entry]]

    def of(self, entry: Entry) -> Iterator[tuple[Field, dict[str, float]]]:
        for key, field, own in self._looks[entry]:
            usual = self._usual[key]
            features = {name: usual[name] + _OWN_SHARE * (own.get(name, 0) - usual[name]) for name in usual}
            features |= self._columns[key]
            if self._size > 1:
                features["column_outdone"] = self.named - features["column_names"]
            if "subject" in own:
                # On the page of one production or tour, every row repeats its name.
                features |= {"column_constant": 0.0, "column_outdone": 0.0}
            yield field, features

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

    def _housed(self, fields: list[Field]) -> float:
        """The share of rows that have a venue in this column."""
        return (
            sum(each.role == Role.VENUE or each in self.halls or names_venue(fold(each.text)) for each in fields)
            / self._size
        )

    def _of_column(self, fields: list[Field]) -> dict[str, float]:
        """A name differs from row to row, where a button, a genre or a hall repeats."""
        if self._size < 2:
            return {}
        roles, texts = Counter(field.role for field in fields), {each.text for each in fields}
        filled, varied = len(fields) / self._size, (len(texts) - 1) / max(len(fields) - 1, 1)
        placed = (roles[Role.VENUE] + roles[Role.CITY] + len(self.halls.intersection(fields))) / len(fields)
        lower = sum(each.text[0].islower() or not each.text[0].isalnum() for each in fields) / len(fields) / 2
        tagged = sum(bool(cue("genres").fullmatch(fold(each.text))) for each in fields) / len(fields)
        # A tour prints few of its clubs with a word for one. A column of names has words for events instead.
        typed = sum(bool(cue("types", "occasions").search(fold(each.text))) for each in fields) / len(fields)
        housed = self._housed(fields)
        toured = (
            self.is_tour
            and housed >= max(self._most_housed, _LEAST_HOUSED)
            and housed * self._size > typed * len(fields)
        )
        return {
            "column_of_tour": toured,
            "column_gaps": 1 - filled,
            "column_varied": varied,
            "column_constant": len(fields) > 1 and not varied,
            "column_opens_alike": len(texts) > 1
            and len({text.lstrip("0123456789. ").partition(" ")[0] for text in texts}) == 1,
            "column_places": placed,
            "column_names": filled * varied * max(1 - 2 * max(placed - _OWN_SHARE, 0) - tagged - toured - lower, 0),
        }

    def _of_row(self, entry: Entry) -> Iterator[tuple[object, Field, dict[str, float]]]:
        transcript, date = self._transcript, entry.dated.span
        cells = [(key, field) for key, field in self._cells[entry] if field.role != Role.CITY]
        worded = [field for _, field in cells if field.role in (Role.NAME, Role.OPEN) and not is_generic(field.text)]
        headings = {field: heading_of(transcript, field.span) for _, field in cells}
        date_line = transcript.line(date.start)
        top = min(
            (
                each.tag
                for field in worded
                if (each := headings[field]) and not date_line.start <= field.span.start < date_line.end
            ),
            default="",
        )
        # A link around a whole card marks none of its fields.
        linked = [
            field
            for _, field in cells
            if field.link and "\n" not in transcript.text[slice(*transcript.span(field.link))]
        ]
        spelled, in_section = _spelled(entry), entry.row.shared and self._in_sections
        subjects = [field for _, field in cells if self._is_subject(field.text)]
        for key, field in cells:
            line, heading, folded = transcript.line(field.span.start), headings[field], fold(field.text)
            is_label = line.end + 1 == date.start and cue("when").match(transcript.folded, *line) and not heading
            if is_label or (entry.kind == "lone" and heading and heading is self._reader.page.headline):
                continue
            around, words = islice(transcript.holder(field.span).lineage(), 3), set(_WORD.findall(folded))
            earlier = [each for each in worded if each.span < field.span]
            tests = {
                "field": True,
                f"role_{field.role.name.lower()}": True,
                "called_name": label("what").search(transcript.folded, max(line.start - 20, 0), field.span.start),
                "stated_venue": field.stated and field.role == Role.VENUE,
                "heading": heading and (heading.tag <= top or not top) and not line.start <= date.start < line.end,
                "under_heading": top and not (heading and heading.tag <= top),
                "link": field in linked,
                "spelled": words and 3 * len(words & spelled) >= 2 * len(words),
                "bold": any(node.tag in ("b", "strong") for node in around),
                "capitals": len(field.text) > 5 and field.text.isupper(),
                "first": worded[:1] == [field],
                "only": worded == [field],
                "later_in_line": any(each.span.start >= line.start for each in earlier),
                "before_date": self._size == 1 and field.span.start < date.start,
                "on_date_line": line.start <= date.start < line.end,
                "behind_name": any(_leads(each, headings[each], linked, top) for each in earlier),
                "after_town": field in self.halls,
                "caption": heading
                and field not in linked
                and any(each.role == Role.NAME and each in linked and each.span.start > line.end for each in worded),
                "tag": (len(worded) > 1 or in_section) and cue("types", "genres").fullmatch(folded),
                "typed": not (heading or in_section) and cue("types", "occasions").search(folded) and worded == [field],
                "in_description": line.size > LONGEST_FIELD,
                "subject": field in subjects,
                "beside_subject": field not in subjects and any(each in worded for each in subjects),
            }
            yield key, field, flags(tests) | of_text(self._reader, field.text) | {"order": min(len(earlier), 4) / 4}

    def _is_subject(self, text: str) -> bool:
        """Whether a row's text is what the page is about, by its headline."""
        headline = self._reader.headline or ""
        if self._size < 2 or is_generic(headline) or cue("venues").search(fold(text)):
            return False
        fewer, more = sorted((words_of(text), words_of(headline)), key=len)
        return bool(fewer) and fewer <= more and not cue("types", "programme").fullmatch(" ".join(fewer))


def _leads(field: Field, heading: Node | None, linked: list[Field], top: str) -> bool:
    """Whether a field looks like a name, as a small heading over a greater one does not."""
    return heading.tag <= top if heading and top else field in linked or field.role == Role.NAME


def _spelled(entry: Entry) -> set[str]:
    """The words in the address that a row links to most, and in its pictures' descriptions."""
    nodes = list(islice(entry.row.node.subtree(), _MOST_NODES)) if entry.kind != "lone" else []
    links = Counter(node.get("href") for node in nodes if node.tag == "a").most_common(2)
    main = (
        [links[0][0].rstrip("/").rpartition("/")[2]] if len(links) == 1 or (links and links[0][1] > links[1][1]) else []
    )
    return set(_WORD.findall(fold(" ".join([*main, *(node.get("alt") for node in nodes if node.tag == "img")]))))


def of_text(reader: Reader, text: str) -> dict[str, float]:
    """What the words themselves say, wherever they stand."""
    page, folded, words = reader.page, fold(text), text.count(" ") + 1
    title, squeezed = fold(page.title), re.sub(r"\W", "", folded)
    tests = {
        "generic": is_generic(text),
        "says_type": words <= _LONGEST_TITLE_WORDS and cue("types").search(folded),
        "says_venue": cue("venues").search(folded),
        "says_section": cue("programme", "news", "sections", "when").search(folded),
        "says_button": cue("buttons", "tickets", "price", "deadlines").match(folded),
        "says_person": cue("degrees").match(folded),
        "lower": text[0].islower(),
        "opens_with_digit": text[0].isdigit(),
        "one_word": words == 1,
        "long": words > _LONGEST_TITLE_WORDS,
        "closed": text[-1] in ".!…:",
        "opens_title": title.startswith(folded[:30]),
        "in_title": folded in title,
        "site_name": len(squeezed) > 3 and squeezed in re.sub(r"\W", "", host_of(page.url)),
        "says_owner": cue("municipal").match(folded) and words < 5,
    }
    return flags(tests)
