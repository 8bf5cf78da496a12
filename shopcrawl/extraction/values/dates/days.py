"""Single printed days, and the numbers that only look like one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from shopcrawl.extraction.values.dates.clock import clock_after
from shopcrawl.extraction.values.dates.lexicon import DASH, GAP, Lexicon
from shopcrawl.extraction.values.dates.model import calendar_day

_ROMAN = {numeral: number for number, numeral in enumerate("I II III IV V VI VII VIII IX X XI XII".split(), 1)}  # noqa: SIM905
_NUMBER = re.compile(r"(?<!\d)(?:\d\d?|[12]\d{3}(?=[-/.]\d))(?!\d)")
_PART_OF_CODE = re.compile(r"(?:\d[.,:/]|[a-z_#§=+$£€]|[a-z]/)\Z")
_YEAR_FIRST = re.compile(r"(?P<year>(?:19|20)\d\d)([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)(?!\d|[-/.]\d\b)")
_DOTTED = re.compile(rf"(?P<day>\d\d?){GAP}?\.(?P<gap>\s?)(?P<month>\d\d?)(?![\d:]|,\d)(?P<dot>{GAP}?\.)?")
_SLASHED = re.compile(
    rf"(?P<day>\d\d?)(?P<mark>{GAP}/{GAP}|[-/])(?P<month>\d\d?)(?:(?P=mark)(?P<year>(?:19|20)?\d\d))?(?![\w/]|[.,]\d)"
)
ORDINAL = r"(?:\.|<<ordinals>>)"
_NAMED = rf"(?P<day>\d\d?)(?P<dot>{ORDINAL})?(?P<gap>\s?|[-/]| \. )(?:<<of>> )?(?P<month>[a-z]{{1,12}})(?![a-z])"
_MONTH_BEFORE = re.compile(r"(?<![a-z])(?P<month>[a-z]{3,12})[.,]?(?P<gap>\s)(?:the )?\Z")
_DAY_AFTER = r"(?P<day>\d\d?)(?:<<ordinals>>)?(?![\w%]|[.,:]\d\d?\b)"
_MEASURE = rf"{GAP}?(?:<<measures>>(?!\.)|[€$£%\"]|,{DASH})"
_YEAR = rf"(?:\.?,?\s?(?:<<fillers>>\.? )?|[-/])(?P<year>1[5-9]\d\d|20\d\d)(?!\d|/\d|{_MEASURE})"
_SHORT_YEAR = rf"(?P<gap>{GAP}?['’]|{GAP}|-|)(?P<year>\d\d)(?![\w/]|[:,]\d|\.{GAP}?\d|{_MEASURE}|{GAP}?<<hours>>)"
_HOUSE_NUMBER = rf"{GAP}(?:c\.{GAP}?(?:p\.{GAP}?)?)?\d{{1,4}}[a-z]?(?:/\d|,(?![-–\d])|\.?(?:\n|\Z)| \d{{3}} ?\d\d\b)"
_WEEKDAY_BEFORE = rf"(?P<name><<weekday>>)\.?,?\s?(?:{DASH} |<<fillers>> |<<on>> )?"
_WEEKDAY_AFTER = rf"\.?(?:,|{GAP}?{DASH}|{GAP}[|/])?{GAP}?(?P<open>\()?(?P<name><<weekday>>)(?(open)\.?\))"
_RELEASE = re.compile(r"[1-9]\.[1-9]\d?\.[1-9]\d")
_AMERICAN_YEAR = re.compile(r", (?:19|20)\d\d(?!\d)")
_SENTENCE = re.compile(r" [^\W\d_]+,? (?P<second>[^\W\d_])")
_SHORTEST_WEEKDAY = 4


@dataclass(slots=True)
class Day:
    start: int
    end: int
    day: int
    month: int
    year: int | None = None
    weekdays: frozenset[int] = frozenset()
    dotted: bool = True
    month_first: bool = False
    loose: bool = False


class DayReader:
    def __init__(self, text: str, folded: str, words: Lexicon, this_year: int) -> None:
        self.text, self.folded, self.words, self.this_year = text, folded, words, this_year
        self._free = 0

    def __iter__(self) -> Iterator[Day]:
        for number in _NUMBER.finditer(self.folded):
            at = number.start()
            if at < self._free or self._continues_code(at):
                continue
            day = self._year_first(at) or self._dotted(at) or self._named(at) or self._month_first(at)
            day = day or self._slashed(at)
            if day and 1 <= day.day <= 31 and 1 <= day.month <= 12 and not self._names_something_else(day):
                self._add_weekday(day)
                self._free = day.end
                yield day

    def _continues_code(self, at: int) -> bool:
        follows_day = self._free > 0 and at - self._free <= 1
        return not follows_day and bool(_PART_OF_CODE.search(self.folded, max(at - 2, 0), at))

    def _year_first(self, at: int) -> Day | None:
        match = _YEAR_FIRST.match(self.folded, at)
        return match and Day(at, match.end(), int(match["day"]), int(match["month"]), int(match["year"]))

    def _dotted(self, at: int) -> Day | None:
        if not (match := _DOTTED.match(self.folded, at)):
            return None
        day = Day(at, match.end(), int(match["day"]), int(match["month"]))
        if self.add_year(day, short=bool(match["dot"])):
            day.loose = (not match["dot"] and len(match["month"]) == 1 and not match["gap"]) or self._is_release(day)
            return day
        if self.folded[day.end : day.end + 1].isalnum() and not self._has_time(day):
            # 6.5.1, but in 2.10.Koncert the dot has closed the date.
            return day if match["dot"] and self.folded[day.end].isalpha() else None
        if self.words.pattern(_MEASURE).match(self.folded, day.end):
            return None
        if match["gap"] == "\n":
            day.loose = True
        elif not match["dot"]:
            introduced = self.words.before(r"<<on>>:? ", self.folded, at)
            day.loose = not (introduced or self._has_time(day))
        elif not match["gap"] and "0" not in (match["day"][0], match["month"][0]):
            day.loose = self._numbers_a_paragraph(day)
        return day

    def _is_release(self, day: Day) -> bool:
        """Whether it is a version, as in "Editor 1.5.10": after a name, unpadded, and years from now."""
        if not _RELEASE.fullmatch(self.folded, day.start, day.end) or abs((day.year or 0) - self.this_year) < 3:
            return False
        name = self.text[max(day.start - 20, 0) : day.start].split(" ")[-2:-1]
        return bool(name) and name[0].isalpha() and not name[0].islower()

    def _numbers_a_paragraph(self, day: Day) -> bool:
        sentence = _SENTENCE.match(self.text, day.end)
        opens = sentence and self.text[day.end + 1].isupper() and sentence["second"].islower()
        return bool(opens) and day.day <= 15 and self._opens_line(day.start) and not self._has_time(day)

    def _slashed(self, at: int) -> Day | None:
        match = _SLASHED.match(self.folded, at)
        if not match or (match["mark"] == "-" and len(match["year"] or "") != 4):
            return None
        day = Day(at, match.end(), int(match["day"]), int(match["month"]), dotted=False)
        padded = len(match["day"]) == len(match["month"]) == 2
        if match["year"]:
            day.year = self._full_year(match["year"])
            day.loose = len(match["year"]) == 2 and not (padded or abs(day.year - self.this_year) <= 1)
        elif not (padded and self.add_year(day)):
            day.loose = not self._has_time(day)
        if day.month > 12:
            day.loose |= self.words.dayfirst and len(match["year"] or "") != 4
            day.day, day.month = day.month, day.day
        elif not self.words.dayfirst and day.day <= 12 and self._is_american(day):
            day.day, day.month = day.month, day.day
        return day

    def _is_american(self, day: Day) -> bool:
        """English has both orders; a weekday tells, or else the 24-hour clock."""
        self._add_weekday(day)
        year = day.year or self.this_year
        fits = [
            (read := calendar_day(year, *order)) and read.weekday() in day.weekdays
            for order in ((day.day, day.month), (day.month, day.day))
        ]
        if any(fits):
            return bool(fits[0])
        clock = clock_after(self.folded, day.end, len(self.folded), self.words)
        return not (clock and clock.time.hour > 12 and str(clock.time.hour) in self.folded[clock.start : clock.end])

    def _named(self, at: int) -> Day | None:
        if not (match := self.words.pattern(_NAMED).match(self.folded, at)):
            return None
        printed = self.text[match.start("month") : match.end()]
        month = self.words.month(match["month"]) or _ROMAN.get(printed)
        if not month or (match["gap"] == "\n" and not self._stands_alone(at)):
            return None
        day = Day(at, match.end(), int(match["day"]), month, dotted=match["dot"] == ".")
        if self.add_year(day, short=match["gap"] == "-" or self.folded.startswith((" '", " ’"), day.end)):
            day.loose = match["month"] in self.words.everyday and self._is_model_name(day, printed)
        elif self._is_followed_by_day(day, match["month"]):
            return None
        elif printed in _ROMAN:
            day.loose = not (day.dotted and self.folded.startswith(".", day.end))
            return None if day.loose and len(printed) == 1 else day
        elif day.dotted and self.words.pattern(_HOUSE_NUMBER).match(self.folded, day.end):
            return None
        elif match["month"] in self.words.everyday:
            day.loose = self._is_everyday_word(day, printed)
        return day

    def _is_followed_by_day(self, day: Day, month: str) -> bool:
        """In "Room 5 June 12, 2027" the first number is something else."""
        following = self.words.pattern(r" \d\d?(?:<<ordinals>>|(?=,? \d{4}))").match(self.folded, day.end)
        return bool(following) and not day.dotted and month in self.words.leading

    def _is_model_name(self, day: Day, printed: str) -> bool:
        """Whether the "month" is part of a product's name, as in "Phone 15 Pro 2023"."""
        plain = day.dotted or printed.islower() or printed.lower() in self.words.leading
        return not (plain or self._opens_line(day.start) or self._has_time(day))

    def _is_everyday_word(self, day: Day, printed: str) -> bool:
        if printed.lower() in self.words.leading:
            return printed.islower()
        after = self.text[day.end : day.end + 2]
        closed = after[:1] in ("", "\n", ".") or (printed.istitle() and after[1:].isupper())
        return not (self._has_time(day) or (closed and (day.dotted or self._opens_line(day.start))))

    def _month_first(self, at: int) -> Day | None:
        before = _MONTH_BEFORE.search(self.folded, max(self._free, at - 18), at)
        month = before and self.words.month(before["month"])
        if not (before and month and (match := self.words.pattern(_DAY_AFTER).match(self.folded, at))):
            return None
        # Calendar leaves put the month above the day in any language.
        leaf = self._stands_alone(before.start()) and self.folded[match.end() : match.end() + 1] in ("", "\n")
        # Blog software puts any language's months into the American order.
        leads = before["month"] in self.words.leading or _AMERICAN_YEAR.match(self.folded, match.end())
        if not leaf and (before["gap"] == "\n" or not leads):
            return None
        day = Day(before.start(), match.end(), int(match["day"]), month, dotted=False, month_first=True)
        if not self.add_year(day) and not leaf:
            if "," in before[0] or self.words.pattern(_MEASURE).match(self.folded, day.end):
                return None
            day.loose = before["month"] in self.words.everyday and self.text[day.start].islower()
        return day

    def add_year(self, day: Day, short: bool = False) -> bool:
        match = self.words.pattern(_YEAR).match(self.folded, day.end)
        if match and "\n" in match[0] and self.folded[match.end() : match.end() + 1].strip():
            return False
        if match and "\n" in match[0] and not self._stands_alone(day.start):
            return False
        if not match and short and (match := self.words.pattern(_SHORT_YEAR).match(self.folded, day.end)):
            ahead = self._full_year(match["year"]) - self.this_year
            if match["gap"].isspace() and abs(ahead) > 1 and match["year"][0] != "0":
                return False
            if not -30 < ahead < 4 and not re.fullmatch(r"\d\d\.\d\d\.", self.folded[day.start : day.end]):
                return False
        if match:
            day.year, day.end = self._full_year(match["year"]), match.end()
        return bool(match)

    def _full_year(self, digits: str) -> int:
        latest = self.this_year + 15
        return int(digits) if len(digits) == 4 else latest - (latest - int(digits)) % 100

    def _names_something_else(self, day: Day) -> bool:
        """Whether the word before makes it a version, a paragraph of a contract, or a street."""
        if day.year and str(day.year) in self.folded[day.start : day.end]:
            return False
        named = any(map(str.isalpha, self.folded[day.start : day.end]))
        lead = r"<<streets>>\.? ?" if named else r"(?:<<numbered>>\.?:?|§) ?"
        return bool(self.words.before(lead, self.folded, day.start))

    def _add_weekday(self, day: Day) -> None:
        if day.weekdays:
            return
        before = self.words.before(_WEEKDAY_BEFORE, self.folded, day.start, self._free)
        after = self.words.pattern(_WEEKDAY_AFTER).match(self.folded, day.end)
        if before and self._is_weekday(before) and ("\n" not in before[0] or self._opens_line(before.start())):
            day.start, day.weekdays = before.start(), self.words.weekdays[before["name"]]
            day.loose = day.loose and len(before["name"]) < _SHORTEST_WEEKDAY and self.text[day.start].islower()
        elif after and self._is_weekday(after) and not self._leads_next_day(after):
            day.end, day.weekdays, day.loose = after.end(), self.words.weekdays[after["name"]], False

    def _is_weekday(self, match: re.Match[str]) -> bool:
        """Short ones are also words: "po" is "after", "so" is "with"."""
        name = match["name"]
        printed = self.text[match.start("name") : match.end("name")]
        if len(name) >= _SHORTEST_WEEKDAY or printed.lower() != name or "(" in match[0]:
            return True
        if match.start("name") > match.start():
            return self.folded[match.end() : match.end() + 2].strip(" .,")[:1] in "\n0123456789"
        return not printed.islower() or self._opens_line(match.start())

    def _leads_next_day(self, weekday: re.Match[str]) -> bool:
        following = (
            r"\.?,? (?:<<fillers>> )?(?:\d\d?(?:\.(?!\d\d\b(?!\.))|/|<<ordinals>>| [a-z])|[a-z]+\.? \d\d?\b(?![:.]))"
        )
        match = self.words.pattern(following).match(self.folded, weekday.end())
        return bool(match) and not clock_after(self.folded, weekday.end(), len(self.folded), self.words)

    def _has_time(self, day: Day) -> bool:
        clock = clock_after(self.folded, day.end, len(self.folded), self.words)
        return clock is not None and (clock.announced or ":" in self.folded[clock.start : clock.end])

    def _opens_line(self, at: int) -> bool:
        return at == 0 or self.folded[at - 1] == "\n"

    def _stands_alone(self, at: int) -> bool:
        """Whether nothing precedes it on its line but a weekday or the first day of a range."""
        lead = rf"(?:\A|\n)(?:<<weekday>>\.?,? ?|\d\d?\.? ?{DASH} ?)"
        return self._opens_line(at) or bool(self.words.before(lead, self.folded, at))
