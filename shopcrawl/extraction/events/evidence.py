"""What the model `event` knows about a dated thing. News, reviews, deliveries and contracts have dates too."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice, pairwise

from shopcrawl.base.locales import fold
from shopcrawl.extraction.events.cues import cue, label, names_events
from shopcrawl.extraction.events.entries import Entry, Group
from shopcrawl.extraction.events.facts import read_start
from shopcrawl.extraction.events.fields import LONGEST_FIELD
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.reader import Reader
from shopcrawl.extraction.events.roles import words_before
from shopcrawl.extraction.page.markup import Markup, text_of
from shopcrawl.extraction.values import find_prices
from shopcrawl.extraction.values.places import Hint, find_places

_WORDS = ("types", "occasions", "happens", "tickets", "venues", "news", "published", "unrelated", "goods", "notices")
_SECTIONS = ("notices", "unrelated", "deadlines", "comments", "programme", "news", "types", "price")
_CLASSES = {
    "class_event": re.compile(r"(?<!pr)event|akce|calend|kalend|program|termin|[ck]oncert|veranst", re.IGNORECASE),
    "class_post": re.compile(r"news|aktual|novink|blog|post(?!er)|clan[ek]|comment|review|document", re.IGNORECASE),
}
_TOLD_BY_ROW = ("wordless", "notices", "unrelated", "deadline")
_TOLD_IN_PROSE = ("happens", "coming", "types", "no_event_word", "coming_placed", "ranged")
_OF_POSTS = (
    "news",
    "published",
    "by_author",
    "class_post",
    "under_news",
    "page_news",
    "page_article",
    "odd_minute",
    "file",
)
_TOLD_BY_LIST = ("coming", "timed", "town_field", "under_events", "class_event", "venues", "ranged", "types")
_FILE = re.compile(r"\b(?:pdf|docx?|xlsx?)\b|\d ?[km]b\b")
_LETTER = re.compile(r"[^\W\d_]")
_MOST_READ, _MOST_NODES = 800, 80
_DELIVERY_DAYS = 7


class Evidence:
    def __init__(self, reader: Reader, groups: list[Group]) -> None:
        self._reader, self._transcript = reader, reader.transcript
        self._alone = [group[0] for group in groups if len(group) == 1]
        self._rows = [entry for group in groups if len(group) > 1 for entry in group]
        self._days = Counter(entry.dated.mention.start for entry in self._alone)
        self._listed_days = {entry.dated.mention.start for entry in self._rows}

    def of(self, group: Group) -> list[dict[str, float]]:
        """A list is judged by the share of its rows that have each feature. Few features set one row apart."""
        own = [_with_pairs({*self._of_date(entry), *self._of_text(entry)}) for entry in group]
        shared = dict.fromkeys(("bias", *self._of_page, *self._of_section(group[0])), 1.0)
        shared |= {name: count / len(group) for name, count in Counter(chain(*map(sorted, own))).items()}
        shared |= _of_order(group) if len(group) > 1 else dict.fromkeys(self._of_position(group[0]), 1.0)
        shared[f"is_{group[0].kind}"] = 1.0
        shared = _in_context(shared)
        return [shared | {f"own_{name}": 1.0 for name in _TOLD_BY_ROW if name in features} for features in own]

    def _of_date(self, entry: Entry) -> Iterator[str]:
        reader, mention = self._reader, entry.dated.mention
        written = reader.calendar.written if entry.kind == "prose" else reader.today
        ahead = ((mention.end or mention.start) - written).days
        lone = entry.kind == "lone"
        start = (
            None if mention.time else read_start(self._transcript, entry.lines, entry.dated.span, labelled_only=lone)
        )
        time = mention.time or (start.time if start else None)
        before = words_before(self._transcript, entry.dated.span)
        tests = {
            "coming": ahead > 0,
            "recent": -60 < ahead <= 0 and not mention.end,
            "today": mention.start == reader.today and not (mention.end or time),
            "old": ahead < -365,
            "history": ahead < -25 * 365,
            "timed": time and not time.minute % 5 and (time.hour or time.minute),
            "odd_minute": mention.time and mention.time.minute % 5 and not mention.end,
            "ranged": mention.end,
            "bare_past": ahead <= 0 and not (time or mention.end),
            "weekday": mention.weekdays,
            "loose": (mention.loose or mention.relative) and not time,
            "labelled": before.size <= 40 and self._transcript.says(cue("when"), before),
            "since": self._transcript.says(cue("since"), (before.end - 4, before.end)) and not mention.end,
            "published_day": mention.start == reader.calendar.published,
            "declared": str(mention.start) in self._declared,
        }
        return (name for name, holds in tests.items() if holds)

    def _of_text(self, entry: Entry) -> Iterator[str]:
        transcript, date = self._transcript, entry.dated.span
        lines = [line for line in entry.lines if line.start < entry.span.start + _MOST_READ]
        short = [line for line in lines if line.size <= LONGEST_FIELD or entry.kind == "prose"]
        text = "\n".join(transcript.text[slice(*line)] for line in short)
        folded = "\n".join(transcript.folded[slice(*line)] for line in short)
        # "Order" on a button tells of no delivery.
        told = "\n".join(line for line in folded.split("\n") if not cue("buttons").fullmatch(line))
        said = [key for key in _WORDS if cue(key).search(folded if key == "tickets" else told)]
        around = list(islice(transcript.holder(date).lineage(), 7))
        names = " ".join(f"{node.get('class')} {node.get('id')}" for node in around if node.depth > 1)
        letters = len(_LETTER.findall(text)) - len(_LETTER.findall(transcript.of(date)))
        ahead = (entry.dated.mention.start - self._reader.today).days
        priced = find_prices(text, transcript.page.language)
        hints = {place.hint for place in find_places(text, transcript.page.language)}
        tests = {
            "town": max(hints, default=Hint.DOUBTFUL) >= Hint.FIELD,
            "town_field": hints & {Hint.FIELD, Hint.ADDRESS},
            "where": label("where", "city").search(folded),
            "deadline": any(
                line.end < date.start and transcript.says(cue("deadlines"), line) and transcript.says(cue("when"), line)
                for line in short
            ),
            "linked": entry.kind == "row"
            and any(node.tag == "a" for node in islice(entry.row.node.subtree(), _MOST_NODES)),
            "file": _FILE.search(folded),
            "priced": priced,
            "soon_for_fee": priced and 0 <= ahead <= _DELIVERY_DAYS,
            "described": ahead <= 0 and len(short) < len(lines),
            "wordless": letters < 3 and not entry.dated.mention.time,
            "teaser": entry.kind != "row" and any(node.tag == "a" for node in around),
            **{name: pattern.search(names) for name, pattern in _CLASSES.items()},
        }
        return iter([*said, *(name for name, holds in tests.items() if holds)])

    def _of_section(self, entry: Entry) -> Iterator[str]:
        """What the nearest telling heading or caption calls it."""
        transcript = self._transcript
        start = transcript.line(entry.row.span.start if entry.kind == "row" else entry.dated.span.start).start
        above = transcript.line(max(start - 1, 0))
        holder = transcript.holder(above)
        heads_column = holder.tag in ("td", "th") and holder.index > 0
        other = heads_column or transcript.is_furniture(holder) or self._reader.calendar.dates_within(above)
        captions = [above] if above.size < 40 and not other else []
        texts = [transcript.folded[slice(*each)] for each in captions + self._reader.headings_above(start)]
        for text in (*texts, fold(self._reader.page.title)):
            keys = [key for key in _SECTIONS if cue(key).search(text)]
            if keys:
                named = names_events(text)
                yield from (f"under_{key}" for key in keys if not (named and key in ("notices", "price")))
                yield from ["under_events"] * named
                yield from ["under_archive"] * (named and bool(cue("archive").search(text)))
                return

    def _of_position(self, entry: Entry) -> Iterator[str]:
        reader, transcript, mention = self._reader, self._transcript, entry.dated.mention
        line = transcript.line(entry.dated.span.start)
        distance = line.start - self._headline.end if self._headline else None
        leading = self._leading
        differs = leading is not None and leading.dated.mention.start != mention.start
        tests = {
            "by_headline": distance is not None and -150 < distance < 400,
            "before_headline": distance is not None and distance <= -150,
            "far_from_headline": distance is not None and distance > 2500,
            "leading": leading is not None and not differs,
            "other_leads": differs,
            "repeated": self._days[mention.start] > 1,
            "only_day": len(self._days) == 1 and not self._rows,
            "many_days": len(self._days) > 4,
            "beside_list": len(self._rows) > 2,
            "listed_day": mention.start in self._listed_days,
            "within_row": reader.is_listed(line.start),
            "by_author": transcript.says(cue("published"), (line.start - 40, min(line.end, line.start + 80) + 40)),
            "line_unrelated": transcript.says(
                cue("unrelated", "closed", "shopping"), transcript.sentence(mention.span)
            ),
        }
        return (name for name, holds in tests.items() if holds)

    @cached_property
    def _headline(self) -> Span | None:
        headline = self._reader.page.headline
        return self._transcript.span(headline) if headline else None

    @cached_property
    def _leading(self) -> Entry | None:
        """The date that a page about one event would be about: the fullest, and of those the nearest the headline."""
        at = self._headline.start if self._headline else 0

        def fullness(entry: Entry) -> float:
            mention = entry.dated.mention
            told: float = bool(mention.time or mention.end) + (mention.start > self._reader.calendar.written)
            told += (self._days[mention.start] > 1) + (entry.kind != "prose") / 2
            return told - math.log1p(abs(mention.span[0] - at) / 300)

        return max(self._alone, key=fullness, default=None)

    @cached_property
    def _declared(self) -> set[str]:
        return {text_of(thing.get("startDate"))[:10] for thing in self._reader.page.once(Markup).things()}

    @cached_property
    def _of_page(self) -> list[str]:
        reader, markup = self._reader, self._reader.page.once(Markup)
        tests = {
            "page_programme": reader.is_programme,
            "page_event": reader.is_about_event,
            "page_venue": cue("venues").search(fold(reader.page.title)),
            "page_news": cue("news").search(fold(reader.page.title)),
            "page_article": reader.calendar.published,
            "page_product": markup.things("Product") and not (reader.is_programme or reader.is_about_event),
            "page_shop": cue("shopping").search(self._transcript.folded),
        }
        return [name for name, holds in tests.items() if holds]


def _with_pairs(own: set[str]) -> set[str]:
    """What two features say together, and neither alone."""
    placed = not own.isdisjoint(("town", "venues", "where"))
    tests = {
        "placed": placed,
        "no_event_word": own.isdisjoint(("types", "occasions", "happens", "tickets")),
        "no_sign": own.isdisjoint(("types", "happens", "tickets"))
        and ("coming" in own) + placed + ("timed" in own) < 2,
        "coming_timed": {"coming", "timed"} <= own,
        "coming_placed": placed and "coming" in own,
        "admission": {"priced", "timed"} <= own and not own.isdisjoint(("venues", "tickets")),
        "timed_placed": placed and "timed" in own,
        "typed_with_hours": "types" in own and not own.isdisjoint(("timed", "ranged")),
        "just_posted": "recent" in own and own.isdisjoint(("venues", "where", "tickets", "labelled", "happens")),
    }
    return own - {"recent", "priced"} | {name for name, holds in tests.items() if holds}


def _in_context(features: dict[str, float]) -> dict[str, float]:
    """Weakens the features that others explain away."""
    share = defaultdict(float, features)
    kept: dict[str, float] = {
        # Nothing is posted on a coming day, or for a range of days.
        **dict.fromkeys(_OF_POSTS, 1 - max(share["coming"], share["ranged"])),
        "under_price": share["ranged"] * (1 - share["placed"]),  # Bare periods under "Tickets" are bands of prices.
        "no_sign": 1 - share["is_row"] * max(share["under_events"], share["town_field"]),
        # An archive of events runs backward too, but has their hours or places.
        **dict.fromkeys(
            ("backward", "none_coming"), 1 - max(share["timed"], share["town_field"]) * (1 - share["under_news"])
        ),
        "unrelated": 1 - share["timed_placed"],
        "soon_for_fee": 1 - share["timed"],
        "just_posted": 1 - max(share["is_row"] * share["timed"], share["forward"], share["declared"]),
        "page_shop": 1 - share["timed"],  # Theatres have baskets and discounts too.
        "no_event_word": 0,
        "placed": 0,
        "linked": 0,
    }
    in_prose = {f"prose_{name}": share[name] * share["is_prose"] for name in _TOLD_IN_PROSE}
    listed = share["is_row"] * (1 - share["under_notices"])
    # Half of a list's rows show what the list is.
    for name in ("backward", "none_coming", "bare_past", "just_posted"):
        kept[name] = kept.get(name, 1) * (1 - share["under_archive"])
    together = {f"list_{name}": min(2 * share[name], 1) * listed for name in _TOLD_BY_LIST}
    together["list_linked"] = share["linked"] * share["under_events"] * listed
    together["list_announced"] = together["list_coming"] * share["under_events"]
    together["page_subject"] = (
        share["by_headline"] * share["leading"] * max(share["timed"], share["ranged"], share["labelled"])
    )
    return {name: value * kept.get(name, 1) for name, value in (features | in_prose | together).items()}


def _of_order(group: Group) -> dict[str, float]:
    """A programme runs forward, and news backward."""
    days = [entry.dated.mention.start for entry in group]
    ahead = [((entry.dated.mention.end or entry.dated.mention.start) - group[0].reader.today).days for entry in group]
    steps = [later > earlier for earlier, later in pairwise(days) if earlier != later]
    return {
        "rows": min(math.log2(len(group)), 5) / 5,
        "forward": sum(steps) / (len(steps) + 1),
        "backward": (len(steps) - sum(steps)) / (len(steps) + 1),
        "none_coming": max(ahead) <= 0,
        "within_week": min(ahead) >= 0 and max(ahead) <= 7,
    }
