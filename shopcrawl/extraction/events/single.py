"""An event that is in no list: the subject of its page, or one that a sentence announces."""

import re
from dataclasses import replace

from shopcrawl.base.locales import fold
from shopcrawl.extraction.events.calendar import Dated
from shopcrawl.extraction.events.cues import cue, label, type_of
from shopcrawl.extraction.events.doubts import unproven
from shopcrawl.extraction.events.facts import Start, read_cost, read_start
from shopcrawl.extraction.events.fields import LONGEST_FIELD, Field, Role
from shopcrawl.extraction.events.model import Event, Span
from shopcrawl.extraction.events.reader import Found, Reader, is_generic
from shopcrawl.extraction.events.roles import is_prose
from shopcrawl.extraction.events.standing import with_standing
from shopcrawl.extraction.values.places import Hint, Place

_QUOTED = re.compile(r"[„“\"»]([^„“”\"«»\n]{3,80})[“”\"«]")
_NEXT_WORD = re.compile(r" ([\w-]+)")
_REACH = 4000
_NEAR = 250
_LONGEST_WITH_HOUR = 7
_LONGEST_BADGE = 30
_NOWHERE = Span(0, 0)


class Single:
    """`main` is the event that the page is about: facts from anywhere outside the lists are its own."""

    def __init__(self, reader: Reader, dated: Dated, main: bool, taken: list[Span]) -> None:
        self.reader, self.transcript, self.dated, self.main = reader, reader.transcript, dated, main
        self.prose = is_prose(self.transcript, dated)
        self.sentence = self.transcript.sentence(dated.span)
        self.lines = self._lines(taken) if main else [self.sentence]
        """The lines that may hold the event's facts, those after the date first."""
        self.near = [line for line in self.lines if -_NEAR < line.start - self.sentence.start < _NEAR]

    def found(self) -> Found:
        transcript, date = self.transcript, self.dated.span
        name, sure_name = self._name()
        place = self._place()
        venue = self._venue()
        town = place or self.reader.cities.of_page
        start = None if self.dated.mention.time else self._start()
        cost = read_cost(transcript, self.lines, labelled_only=True)
        cost = cost or (None if self.prose else read_cost(transcript, self.near))
        spans = [self.sentence, *(each.span for each in (start, cost) if each)]
        spans += [
            transcript.sentence(each) for each in (venue and venue.span, place and (place.start, place.end)) if each
        ]
        text = " | ".join(dict.fromkeys(transcript.of(span) for span in sorted(spans)))
        event = self.reader.event(
            self.dated, name, text if name in text else f"{name} | {text}", town.name if town else None
        )
        event = replace(
            event,
            type=type_of(name, transcript.of(self.sentence)),
            time=event.time or (start.time if start else None),
            venue=venue.text if venue else None,
            price=cost.amount if cost else None,
            currency=cost.currency if cost else None,
        )
        span = Span(date.start - _REACH, date.end + _REACH) if self.main else transcript.line(date.start)
        doubts = unproven(event=False, day=self.dated.is_certain, city=self._is_placed(event), name=sure_name)
        core = Span(min(self.near, default=date).start, max(self.near, default=date).end)
        found = Found(event, span, core, doubts, self.dated.sure_year, own_city=place is not None)
        return with_standing(found, transcript, self._badges())

    def _is_placed(self, event: Event) -> bool:
        """Whether the page proves the city: by a labelled place, else by what stands near the date."""
        value = self._value_of("where", "city")
        spans = [value] if value else self.near
        fields = [field for span in spans for field in self.reader.fields.read(span, self.dated.span)]
        return self.reader.placing.is_proven(event, fields, spans)

    def _badges(self) -> list[Span]:
        """The headline, and short lines near the date. Longer ones may be terms of sale."""
        headline = self.reader.page.headline
        short = [line for line in self.near if line.size <= _LONGEST_BADGE]
        return [*short, self.transcript.span(headline)] if self.main and headline else short

    def _lines(self, taken: list[Span]) -> list[Span]:
        transcript, at = self.transcript, self.transcript.line(self.dated.span.start).start
        reach = Span(transcript.line(max(at - _REACH, 0)).start, at + _REACH)
        rows = [row for row in taken if row.end > reach.start and row.start < reach.end]
        lines = [
            line
            for line in transcript.lines(reach)
            if not transcript.is_furniture(transcript.holder(line))
            and not any(row.start <= line.start < row.end for row in rows)
        ]
        return sorted(lines, key=lambda line: (line.start < at, abs(line.start - at)))

    def _start(self) -> Start | None:
        date = self.dated.span
        labelled = read_start(self.transcript, self.lines, date, labelled_only=True)
        mention = self.dated.mention
        # The hours beside something that runs for weeks are its opening hours.
        if mention.end and (mention.end - mention.start).days > _LONGEST_WITH_HOUR:
            return labelled
        return labelled or read_start(self.transcript, [self.sentence] if self.prose else self.near, date)

    def _name(self) -> tuple[str, bool]:
        transcript = self.transcript
        quoted = _QUOTED.search(transcript.text, *self.sentence) if self.prose else None
        if quoted and transcript.says(cue("types", "occasions"), (quoted.start() - 30, quoted.start())):
            return quoted[1], False
        if not self.main:
            own = "" if self.prose else self._named(self.sentence)
            return own or transcript.of(self.sentence)[:LONGEST_FIELD], False
        if labelled := self._labelled("what", Role.NAME):
            return labelled.text, True
        name, sure = self._name_of_page()
        # An article's headline is seldom the name of the event that it tells of.
        return name or transcript.of(self.sentence)[:LONGEST_FIELD], sure and not self.prose

    def _name_of_page(self) -> tuple[str, bool]:
        reader, transcript = self.reader, self.transcript
        parts = reader.title_parts
        heads = [transcript.span(reader.page.headline)] if reader.page.headline else []
        heads = [span for span in (*heads, *reader.headings_above(self.dated.span.start)) if self._named(span)]
        # The site's name ends the title, and many sites put it in their h1.
        subject = fold(parts[0]) if parts else ""
        for span in heads:
            name = self._named(span)
            if subject and (fold(name) in subject or subject in fold(transcript.of(span))):
                return name, True
        if len(parts) > 1 and subject in transcript.folded:
            return parts[0], True
        before = [span for span in heads if span.start <= self.dated.span.start]
        if before:
            return self._named(before[0]), not parts and transcript.of(before[0]) == reader.headline
        worded = (
            line
            for line in transcript.lines((0, self.sentence.start))
            if line.size < 80 and transcript.says(cue("types"), line)
        )
        return next(iter([*parts, *map(transcript.of, worded)]), ""), False

    def _named(self, heading: Span) -> str:
        """The event's name from a heading, without the date, town and venue that the heading may add."""
        fields = self.reader.fields.read(heading, next(iter(self.reader.calendar.dates_within(heading)), _NOWHERE))
        name = next((field.text for field in fields if field.role in (Role.NAME, Role.OPEN)), "")
        return "" if is_generic(name) else name

    def _place(self) -> Place | None:
        cities, headline = self.reader.cities, self.reader.page.headline
        dates = self.reader.calendar.dates_within(self.sentence)
        towns = [place for place in cities.within(self.sentence) if place.hint >= Hint.NAMED]
        if len(dates) == len(towns) > 1 and self.dated.span in dates:
            return towns[dates.index(self.dated.span)]
        value = self._value_of("where", "city")
        spans = [(value, Hint.NAMED), (self.sentence, Hint.FIELD)]
        spans += [] if self.prose else [(line, Hint.FIELD) for line in self.near if line.size <= LONGEST_FIELD]
        spans += [(self.sentence, Hint.NAMED)]
        if self.main and headline:
            spans.append((self.transcript.span(headline), Hint.NAMED))
        spans += [(self.transcript.line(self.sentence.start), Hint.INSIDE), (self.sentence, Hint.ADJECTIVE)]
        remarked = None
        for span, weakest in spans:
            if span and (place := cities.best(span, weakest)) and not self._is_organisers(place):
                own = self.sentence.start <= place.start < self.sentence.end
                if own or not cities.is_in_remark(place):
                    return place
                remarked = remarked or place
        home = cities.of_page
        return None if home and home.sure else remarked

    def _is_organisers(self, place: Place) -> bool:
        line = self.transcript.line(place.start)
        return line.size <= LONGEST_FIELD and bool(
            self.transcript.says(cue("organiser"), (line.start - 40, place.start))
        )

    def _venue(self) -> Field | None:
        if labelled := self._labelled("where", Role.VENUE):
            return labelled
        if self.prose:
            return self._venue_in_sentence()
        fields = (field for line in self.near for field in self.reader.fields.read(line, self.dated.span))
        return next((field for field in fields if field.role == Role.VENUE and field.text[0].isupper()), None)

    def _venue_in_sentence(self) -> Field | None:
        """A word such as "club" with the capitalised words after it, in the case in which they are printed."""
        transcript = self.transcript
        for word in cue("venues").finditer(transcript.folded, *self.sentence):
            end = word.end()
            while (following := _NEXT_WORD.match(transcript.text, end, self.sentence.end)) and following[1][
                0
            ].isupper():
                end = following.end()
            if end > word.end():
                span = Span(word.start(), end)
                return Field(span, transcript.of(span), Role.VENUE, stated=False, link=None)
        return None

    def _labelled(self, key: str, role: Role) -> Field | None:
        value = self._value_of(key)
        fields = self.reader.fields.read(value, self.dated.span) if value else []
        return next((field for field in fields if field.role == role and field.stated), None)

    def _value_of(self, *keys: str) -> Span | None:
        """A label with its value, and the lines of an address after it."""
        transcript = self.transcript
        for line in self.lines:
            match = label(*keys).match(transcript.folded, *line)
            if not match or transcript.holder(line).tag == "a":
                continue
            end = line.end if match.end() < line.end else transcript.line(line.end + 1).end
            for following in list(transcript.lines((end, end + LONGEST_FIELD)))[:2]:
                if following.size > 60 or ":" in transcript.of(following):
                    break
                end = following.end
            return Span(line.start, end)
        return None
