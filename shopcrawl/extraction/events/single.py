"""The hour, venue and price of an event that is in no list: the subject of its page, or one in a sentence."""

import re
from dataclasses import replace

from shopcrawl.extraction.events.cues import cue, label, type_of
from shopcrawl.extraction.events.entries import NEAR, Entry
from shopcrawl.extraction.events.facts import Start, read_cost, read_start
from shopcrawl.extraction.events.fields import LONGEST_FIELD, Field, Role
from shopcrawl.extraction.events.model import Event, Span
from shopcrawl.extraction.events.naming import Name

_NEXT_WORD = re.compile(r" ([\w-]+)")
_REACH = 4000
_LONGEST_WITH_HOUR = 7
_LONGEST_BADGE = 30


class SingleFacts:
    """Facts from anywhere outside the lists belong to the `main` event, which the page is about."""

    def __init__(self, entry: Entry, name: Name) -> None:
        self.reader, self.transcript, self.dated = entry.reader, entry.reader.transcript, entry.dated
        date = self.dated.span
        self.prose = entry.kind == "prose"
        self.main = name.is_of_page or not self.prose
        self.sentence = self.transcript.sentence(date)
        self.span = Span(date.start - _REACH, date.end + _REACH) if self.main else self.transcript.line(date.start)
        self.lines = self._lines() if self.main else [self.sentence]
        """The lines that may hold the event's facts, those after the date first."""
        self.near = [line for line in self.lines if -NEAR < line.start - self.sentence.start < NEAR]
        self.badges = self._badges()

    def filled(self, event: Event) -> Event:
        transcript, venue = self.transcript, self._venue()
        start = None if event.time else self._start()
        cost = read_cost(transcript, self.lines, labelled_only=True)
        cost = cost or (None if self.prose else read_cost(transcript, self.near))
        spans = [self.sentence, *(each.span for each in (start, cost) if each)]
        spans += [transcript.sentence(each) for each in (venue and venue.span, self._town(event.city)) if each]
        text = " | ".join(dict.fromkeys(transcript.of(span) for span in sorted(spans)))
        return replace(
            event,
            type=type_of(event.name, transcript.of(self.sentence)),
            time=start.time if start else event.time,
            venue=venue.text if venue else None,
            price=cost.amount if cost else None,
            currency=cost.currency if cost else None,
            text=text if event.name in text else f"{event.name} | {text}",
        )

    def _town(self, city: str | None) -> Span | None:
        """Where the text about the event prints its town."""
        spans = filter(None, (self._value_of("where", "city"), self.sentence, *self.near))
        places = (place for span in spans for place in self.reader.cities.within(span) if place.name == city)
        return next((Span(place.start, place.end) for place in places), None)

    def _badges(self) -> list[Span]:
        """The headline, and short lines near the date. Longer ones may be terms of sale."""
        headline = self.reader.page.headline
        short = [line for line in self.near if line.size <= _LONGEST_BADGE]
        return [*short, self.transcript.span(headline)] if self.main and headline else short

    def _lines(self) -> list[Span]:
        at = self.transcript.line(self.dated.span.start).start
        lines = self.reader.free_lines(Span(self.transcript.line(max(at - _REACH, 0)).start, at + _REACH))
        return sorted(lines, key=lambda line: (line.start < at, abs(line.start - at)))

    def _start(self) -> Start | None:
        date = self.dated.span
        labelled = read_start(self.transcript, self.lines, date, labelled_only=True)
        mention = self.dated.mention
        # The hours beside something that runs for weeks are its opening hours.
        if mention.end and (mention.end - mention.start).days > _LONGEST_WITH_HOUR:
            return labelled
        return labelled or read_start(self.transcript, [self.sentence] if self.prose else self.near, date)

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
