"""Ranges and lists: days that share a month, a year or a time."""

from dataclasses import dataclass, field

from shopcrawl.extraction.values.dates.clock import Clock, clock_after
from shopcrawl.extraction.values.dates.days import ORDINAL, Day, DayReader
from shopcrawl.extraction.values.dates.lexicon import DASH, GAP

_UNTIL = rf"(?:\s?{DASH}{{1,2}}\s?|,?\s?<<until>>:?\s?)"
_AND = rf"{GAP}?(?:[,+&/]|,? ?<<and>>\.?){GAP}?"
_JOINT = rf"(?:(?P<until>{_UNTIL})|{_AND})(?:<<fillers>> )?"
_DAY_BEFORE = (
    rf"(?:(?P<weekday><<weekday>>)\.?,? )?(?<![\w.,:/])(?P<day>\d\d?)(?P<dot>{ORDINAL})?"
    rf"(?P<joint>{_JOINT})(?:<<weekday>>\.?,? (?:<<fillers>> )?)?"
)
_DAY_AFTER = rf"{_JOINT}(?P<day>\d\d?)(?:<<ordinals>>)?(?![\w/]|[.:]\d| ?[ap]\.?m\b)"
_BETWEEN_DAYS = rf"\.?(?: <<fillers>>\.?)?{_JOINT}(?:<<this>> |<<on>> )?"
_LONGEST_LIST = 40


@dataclass(slots=True)
class Entry:
    """One day or one range."""

    first: Day
    last: Day | None = None
    clock: Clock | None = None

    @property
    def days(self) -> tuple[Day, ...]:
        return (self.first, self.last) if self.last else (self.first,)


@dataclass(slots=True)
class Series:
    """Entries that are printed as one list."""

    start: int
    end: int
    entries: list[Entry] = field(default_factory=list)


def read_series(reader: DayReader) -> list[Series]:
    days = list(reader)
    found: list[Series] = []
    for number, day in enumerate(days):
        limit = days[number + 1].start if number + 1 < len(days) else len(reader.folded)
        floor = found[-1].end if found else 0
        for each in (*_days_before(day, floor, reader), day, *_days_after(day, limit, reader)):
            _add(found, each, reader)
        series = found[-1]
        if clock := clock_after(reader.folded, series.end, max(limit, series.end), reader.words):
            series.entries[-1].clock = series.entries[-1].clock or clock
            series.end = clock.end
    return found


def _add(found: list[Series], day: Day, reader: DayReader) -> None:
    words, text = reader.words, reader.folded
    series = found[-1] if found else None
    joint = series and words.pattern(_BETWEEN_DAYS).fullmatch(text, series.end, day.start)
    # "Do" is a German Thursday and a Czech "until".
    until = series and day.start - series.end <= 1 and words.pattern("<<until>> ").match(text, day.start)
    full = series and len(series.entries) >= _LONGEST_LIST
    if not series or full or not (joint or until) or (day.loose and series.entries[-1].clock):
        found.append(Series(day.start, day.end, [Entry(day)]))
        return
    entry = series.entries[-1]
    ranges = not joint or joint["until"] or words.before("<<between>> ", text, entry.first.start)
    if ranges and not entry.last:
        entry.last = day
    else:
        series.entries.append(Entry(day))
    series.end = day.end


def _days_before(day: Day, floor: int, reader: DayReader) -> list[Day]:
    """The 12 of "12.–14. 6."."""
    days = [day]
    while not day.month_first and (match := reader.words.before(_DAY_BEFORE, reader.folded, days[-1].start, floor)):
        number, following = int(match["day"]), days[-1]
        # In "Praha 7 - 12. 6." the first number is no day.
        opens = reader.folded[match.start() - 1 : match.start()] in ("", "\n")
        tight = match["until"] and (
            len(match["joint"]) == 1 or (opens and "\n" not in match["joint"] and 0 < following.day - number < 4)
        )
        in_words = any(map(str.isalpha, match["joint"])) and match["until"]
        in_list = match["joint"].strip() != "," or len(days) > 1
        if not (match["dot"] or tight or in_words or (not day.dotted and in_list)) or day.loose:
            break
        month, year = following.month, following.year
        if number >= following.day:
            if not (match["until"] and match["dot"] and number - following.day > 20):
                break
            month, year = (month - 2) % 12 + 1, None
        if not 1 <= number <= 31:
            break
        end = match.start("joint")
        weekdays = reader.words.weekdays.get(match["weekday"], frozenset())
        days.append(Day(match.start(), end, number, month, year, weekdays))
        following.start = min(following.start, match.end("joint"))
    return days[:0:-1]


def _days_after(day: Day, limit: int, reader: DayReader) -> list[Day]:
    """The 14 of "June 12–14"."""
    days = [day]
    while day.month_first and not days[-1].year:
        match = reader.words.pattern(_DAY_AFTER).match(reader.folded, days[-1].end, limit)
        if not match or not days[-1].day < int(match["day"]) <= 31:
            break
        days.append(Day(match.start("day"), match.end(), int(match["day"]), day.month))
        reader.add_year(days[-1])
    return days[1:]
