"""The fields of a row or a headline: which is the name, the venue, the town, or nothing of note."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice, takewhile

from shopcrawl.base.locales import folded_words
from shopcrawl.extraction.events.cities import Cities
from shopcrawl.extraction.events.cues import cue, label
from shopcrawl.extraction.events.cutter import heading_of
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.tables import LONGEST_LABEL, head_of
from shopcrawl.extraction.events.transcript import HEADINGS, Transcript
from shopcrawl.extraction.page import Node
from shopcrawl.extraction.values import find_prices
from shopcrawl.extraction.values.dates import find_clocks, lexicon
from shopcrawl.extraction.values.places import Hint

LONGEST_FIELD = 160
_SEPARATOR = re.compile(r" ?(?P<hard>[|·•]|//| @ ) ?|,? [-–—/] |, |(?<=\w)- ")
_EDGES = " ,;:|/·•-–—@»«›>→*"
_STREET = re.compile(r"\D{3,40} (?!20\d\d\Z)\d{1,4}[a-z]?(?:/\d+[a-z]?)?\)?")
_REMARK = re.compile(r" \((?:[a-z]|[^()\d]*\d)[^()]*\)\Z")
_AROUND_TOWN = re.compile(
    r"(?:(?:[A-Z]-)?[\d -]*|(?:[A-Za-z][a-z]?|CZ|SK|DE|AT|PL) )"
    r"\|(?: ?\d+| ?\(.*\)| ?[-–]\w+| (?:im|am|an der) \w+)?\.?"
)
_CLASSES = {
    "VENUE": re.compile(r"venue|place(?!holder)|location|misto|(?:^|[ _-])(?:ort|club|klub)(?:$|[ _-])", re.IGNORECASE),
    "CITY": re.compile(r"(?<![a-z])city|town|mesto|locality", re.IGNORECASE),
    "NAME": re.compile(r"(?<!sub)(?<!sub-)title|name|nazev|nadpis|titel|headline|summary$", re.IGNORECASE),
    "NOISE": re.compile(r"categor|genre|badge|(?:^|[ _-])(?:tags?|btn|button|type)(?:$|[ _-])", re.IGNORECASE),
}
_NAME_NOTHING = ("buttons", "free", "cancelled", "postponed", "closed", "begins", "doors", "price", "since")
_LONGEST_VENUE_WORDS = 7
_FEWEST_CLAUSE_WORDS = 4


class Role(Enum):
    NAME = auto()
    VENUE = auto()
    CITY = auto()
    NOISE = auto()
    OPEN = auto()


_LABELS = {"what": Role.NAME, "where": Role.VENUE, "city": Role.CITY}
_OTHER_LABELS = ("when", "begins", "doors", "price", "organiser", "until", "published")


@dataclass(frozen=True, slots=True)
class Field:
    span: Span
    text: str
    role: Role
    stated: bool
    """Whether a label, a column's head or the markup gives the role, so that it is not guessed."""
    link: Node | None


class Fields:
    def __init__(self, transcript: Transcript, cities: Cities) -> None:
        self._transcript, self._cities = transcript, cities
        self._words = lexicon(transcript.page.language)
        self._town: str | None = None
        """The town in the current row's address. Another village's name in that row is then no place."""

    def read(self, span: Span, date: Span) -> list[Field]:
        fields: list[Field] = []
        labelled: Role | None = None
        address = self._cities.best(span, Hint.ADDRESS)
        self._town = address.name if address else None
        for line in self._transcript.lines(span):
            role, value = self._after_label(self._without_struck(self._without_button(line)))
            if labelled == Role.NOISE and heading_of(self._transcript, line):
                labelled = None
            if value.size <= 0:
                labelled = role
                continue
            for piece in (Span(value.start, min(value.end, date.start)), Span(max(value.start, date.end), value.end)):
                if 0 < piece.size <= LONGEST_FIELD:
                    fields += self._of_piece(piece, role or labelled, beside_date=piece != value)
            labelled = None
        return fields

    def _without_button(self, line: Span) -> Span:
        """A link such as "Buy tickets" may end the line of a venue or a name."""
        transcript = self._transcript
        last = transcript.holder((line.end - 1, line.end))
        link = transcript.span(last)
        is_button = (
            last.tag == "a" and link.start > line.start + 1 and cue("buttons").fullmatch(transcript.folded, *link)
        )
        return Span(line.start, link.start - (transcript.text[link.start - 1] == " ")) if is_button else line

    def _without_struck(self, line: Span) -> Span:
        """A changed programme strikes the old title out, and prints the new one beside it."""
        transcript = self._transcript
        if (old := struck_out(transcript, line.start)) and old.end < line.end:
            return self._trimmed(Span(old.end, line.end))
        if (old := struck_out(transcript, line.end - 1)) and old.start > line.start:
            return self._trimmed(Span(line.start, old.start))
        return line

    def _after_label(self, line: Span) -> tuple[Role | None, Span]:
        folded = self._transcript.folded
        for key in (
            (*_LABELS, *_OTHER_LABELS) if line.size < LONGEST_LABEL or ":" in folded[line.start : line.end] else ()
        ):
            if match := label(key).match(folded, *line):
                # Alone and without a colon, "Klub" or "Tickets" is a tag or a button.
                bare = match[0][-1].isalpha() and (key not in _LABELS or key == "what" or cue("venues").match(match[0]))
                return None if bare else _LABELS.get(key, Role.NOISE), Span(match.end(), line.end)
        if folded[line.end - 1] == ":" and line.size < LONGEST_LABEL and not folded[line.start].isdigit():
            return Role.NOISE, Span(line.end, line.end)
        return None, line

    def _of_piece(self, piece: Span, labelled: Role | None, beside_date: bool) -> Iterator[Field]:
        """Commas and dashes also stand inside names, so parts of one role stay together."""
        node = self._transcript.holder(self._trimmed(piece))
        # A heading that holds the date as well may go on with anything.
        if self._transcript.says(cue("free"), (piece.start, piece.start + 20)):
            return
        stated = labelled or (
            None if beside_date and node.start < self._transcript.on_page(piece.start) - 2 else self._stated(node)
        )
        link = next((each for each in node.lineage() if each.tag == "a"), None)
        runs: list[tuple[Span, Role]] = []
        joins = False
        parts = list(self._parts(piece))
        addressed = not (beside_date or stated) and self._is_address([part for part, _ in parts])
        for part, hard in parts:
            role = self._role(part, Role.VENUE if addressed else stated, runs[-1][1] if runs else None)
            if joins and runs[-1][1] == role and role != Role.CITY:
                runs[-1] = Span(runs[-1][0].start, part.end), role
            else:
                runs.append((part, role))
            joins = not hard
        for span, role in runs:
            if role != Role.NOISE:
                text = self._venue(span) if role == Role.VENUE else self._transcript.of(span)
                placed = role == Role.CITY and stated == Role.VENUE
                yield Field(span, text, role, role == stated or placed, link)

    def _is_address(self, parts: list[Span]) -> bool:
        """Whether the parts are a name, a street and a town."""
        if len(parts) != 3 or self._transcript.says(cue("types", "occasions"), parts[0]):
            return False
        return bool(_STREET.fullmatch(self._transcript.of(parts[1]))) and self._is_town(parts[2])

    def _venue(self, span: Span) -> str:
        """The venue's name alone: the hotel in "in the Hotel Slavie in Brno (see the map)"."""
        transcript = self._transcript
        town = next((place for place in self._cities.within(span) if place.hint == Hint.INSIDE), None)
        text = transcript.of((span.start, town.start)).rpartition(" ")[0] if town else ""
        first, _, rest = (text := text or transcript.of(span)).partition(" ")
        return _REMARK.sub("", rest if rest and first in folded_words("places", "inside") else text)

    def _parts(self, piece: Span) -> Iterator[tuple[Span, bool]]:
        text, start = self._transcript.text, piece.start
        for separator in (*_SEPARATOR.finditer(text, *piece), None):
            end = separator.start() if separator else piece.end
            if text.count("(", start, end) > text.count(")", start, end) and separator:
                continue
            if (part := self._without_clock(self._trimmed(Span(start, end)))).size > 0:
                yield part, bool(separator and separator["hard"])
            start = separator.end() if separator else end

    def _without_clock(self, part: Span) -> Span:
        for clock in find_clocks(self._transcript.folded, *part, self._words):
            if clock.start <= part.start:
                part = self._trimmed(Span(clock.end, part.end))
            elif clock.end >= part.end - 1:
                part = self._trimmed(Span(part.start, clock.start))
        return part

    def _trimmed(self, span: Span) -> Span:
        text = self._transcript.text[span.start : span.end]
        start = span.end - len(text.lstrip(_EDGES + ".)"))
        return Span(start, max(start, span.start + len(text.rstrip(_EDGES + "("))))

    def _role(self, part: Span, stated: Role | None, previous: Role | None) -> Role:
        transcript = self._transcript
        text, folded = transcript.text[part.start : part.end], transcript.folded[part.start : part.end]
        if self._is_town(part):
            return Role.CITY
        if self._is_noise(text, folded) and not (text.isdigit() and (stated == Role.NAME or self._is_title(part))):
            return Role.NOISE
        if previous == Role.CITY and folded in folded_words("places", "states"):
            return Role.NOISE
        if (
            previous in (Role.VENUE, Role.CITY)
            and _STREET.fullmatch(text)
            and (previous == Role.VENUE or not cue("venues").search(folded))
        ):
            return Role.NOISE
        short = folded.count(" ") < _LONGEST_VENUE_WORDS
        short = short and sum(1 for _ in takewhile(str.islower, text.split())) < _FEWEST_CLAUSE_WORDS
        venue = short and names_venue(folded) and not cue("types", "occasions").search(folded)
        venue = venue or (folded.count(" ") == 1 and bool(cue("rooms").search(folded)))
        # A heading names the event even if that is called after a bar, unless it names the bar's town too.
        overrules = stated == Role.NAME and (previous or self._cities.best(part))
        return Role.VENUE if venue and (overrules or not stated) else stated or Role.OPEN

    def _is_title(self, number: Span) -> bool:
        """Whether a number is an event's name, as a link that reads "1984" is."""
        return number.size > 2 and self._transcript.holder(number).tag == "a"

    def _is_town(self, part: Span) -> bool:
        text = self._transcript.text
        return any(
            place.hint != Hint.ADJECTIVE
            and (place.well_known or self._town in (None, place.name))
            and _AROUND_TOWN.fullmatch(f"{text[part.start : place.start]}|{text[place.end : part.end]}")
            for place in self._cities.within(part)[:1]
        )

    def _is_noise(self, text: str, folded: str) -> bool:
        if not any(map(str.isalpha, text)) or folded.rstrip(".") in self._words.weekdays:
            return True
        if cue(*_NAME_NOTHING).fullmatch(folded.rstrip(".!… ")):
            return True
        if self._words.pattern("<<this>>|<<on>>|<<at>>|<<fillers>>").fullmatch(folded):
            return True
        if cue("tickets").match(folded) and not cue("types").search(folded):
            return True
        prices = find_prices(text, self._transcript.page.language)
        return bool(prices) and (prices[0].start < 5 or bool(cue("price").match(folded)))

    def _stated(self, holder: Node) -> Role | None:
        for node in holder.lineage():
            if node.end - node.start > holder.end - holder.start + LONGEST_FIELD or node.tag in ("tr", "li"):
                break
            if node.tag == "td" and (role := self._column(node)):
                return role
            names = f"{node.get('class')} {node.get('itemprop')}".strip()
            if names and (key := next((key for key, pattern in _CLASSES.items() if pattern.search(names)), None)):
                return Role[key] if node.end - node.start <= holder.end - holder.start + 40 else None
            if node.tag in HEADINGS:
                return Role.NAME
        return None

    def _column(self, cell: Node) -> Role | None:
        head = head_of(self._transcript, cell)
        return next(
            (role for key, role in _LABELS.items() if head and cue(key).match(self._transcript.folded, *head)), None
        )


def struck_out(transcript: Transcript, offset: int) -> Span | None:
    """The struck-out text at the offset."""
    around = islice(transcript.holder((offset, offset + 1)).lineage(), 3)
    return next((transcript.span(node) for node in around if node.tag in ("s", "del", "strike")), None)


def names_venue(folded: str) -> bool:
    """Not where a word for one only tells where something is, as in "Roses at the Castle"."""
    word = cue("venues").search(folded)
    before = folded[: word.start()].split() if word else []
    return bool(word) and not (before[1:] and before[-1] in folded_words("places", "qualifiers"))
