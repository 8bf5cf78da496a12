"""The rule of a series in words."""

import datetime as dt

from babel.dates import format_date, get_day_names

from shopcrawl.base.translation import screen_text
from shopcrawl.extraction.values.dates.rules import WEEKDAYS, parts_of, skipped_days


def series_text(rule: str, language: str = "en") -> str:
    """Such as "every week: Thu, until Apr 22, 2027"."""
    parts, names = parts_of(rule), get_day_names("abbreviated", locale=language)
    rhythm = "monthly" if parts["FREQ"] == "MONTHLY" else "fortnightly" if "INTERVAL" in parts else "weekly"

    def day(code: str) -> str:
        place = code[:-2] and screen_text(f"events.nth.n{code[:-2].replace('-1', '0')}", language)
        return f"{place} {names[WEEKDAYS.index(code[-2:])]}".strip()

    text = f"{screen_text(f'events.rhythms.{rhythm}', language)}: {', '.join(map(day, parts['BYDAY'].split(',')))}"
    last = [dt.date.fromisoformat(parts["UNTIL"])] if "UNTIL" in parts else []
    for word, days in (("events.until", last), ("events.except", skipped_days(rule))):
        if days:
            text += f", {screen_text(word, language)} {', '.join(format_date(each, locale=language) for each in days)}"
    return text
