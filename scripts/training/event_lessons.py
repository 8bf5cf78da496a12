"""Small generated pages with their events, for the layouts and the traps of which real pages have too few."""

import datetime as dt
import json
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

from scripts.training.corpus import Case
from shopcrawl.base.locales import fold

TODAY = dt.date(2027, 3, 10)
_WRITTEN = Path(__file__).parents[2] / "tests" / "extraction" / "events"
_TEXTS: dict[str, Any] = json.loads(Path(__file__).with_suffix(".json").read_text("utf-8"))
_Made = tuple[str, str, list[Case]]
"""A title, a body and its events."""


def written_pages() -> list[Case]:
    """The model-written pages of the tests, in five languages."""
    cases = []
    for path in sorted(_WRITTEN.glob("*/*.html")):
        head, _, html = path.read_text("utf-8").removeprefix("<!-- ").partition("-->")
        url, *lines = head.strip().splitlines()
        rows = [[part.strip() for part in line.split("|")] for line in lines]
        events = [{"date": row[0][:10], "names": [row[1]], "place": row[2] or None} for row in rows]
        cases.append({"site": path.stem, "url": url, "today": str(TODAY), "html": html, "events": events})
    return cases


def generated_page(seed: int) -> Case:
    lesson = _Lesson(seed)
    kinds: list[Callable[[], _Made]] = [lesson.programme] * 3 + [lesson.tour, lesson.production, lesson.single]
    kinds += [
        lesson.agency,
        lesson.sentence,
        lesson.sections,
        lesson.single,
        lesson.two_stops,
        lesson.touring,
        lesson.other_list,
        lesson.other_text,
        lesson.other_text,
    ]
    kinds += [lesson.cards] * 5 + [lesson.fixtures, lesson.sentence, lesson.single]
    title, body, events = kinds[seed % len(kinds)]()
    html = f'<html lang="cs"><title>{title}</title>{body}'
    own_host = events and seed % 2 and title.endswith(events[0]["names"][0])
    host = "".join(filter(str.isalpha, fold(events[0]["names"][0]))) if own_host and title.count(" – ") else "web"
    return {"site": str(seed), "url": f"https://{host}.example/", "today": str(TODAY), "html": html, "events": events}


class _Lesson:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.home, self.venue, self.name = self.pick("towns"), self.pick("venues"), self.pick("names")
        self.form, self.events = self.pick("dates"), list[Case]()
        # Past events count too, where the page prints their year.
        is_archive = "ear" in self.form and self.random.random() < 0.3
        self.opening = TODAY - dt.timedelta(self.random.randrange(100, 600) * is_archive)

    def pick(self, key: str) -> str:
        return str(self.random.choice(_TEXTS[key]))

    def maybe(self, text: str, chance: float = 0.5) -> str:
        return text if self.random.random() < chance else ""

    def fill(self, template: str, day: dt.date, **given: str) -> str:
        town = self.random.choice(_TEXTS["inside"])
        past = TODAY - dt.timedelta(self.random.randrange(1, 9))
        values = {
            key: self.pick(f"{key}s")
            for key in (
                "name",
                "town",
                "venue",
                "hour",
                "remark",
                "post",
                "type",
                "pub",
                "author",
                "genre",
                "blurb",
                "badge",
                "note",
                "stage",
                "guest",
            )
        }
        values |= {"date": self.form.format(d=day), "past": self.form.format(d=past), "inside": town[0]}
        values["later"] = self.form.format(d=day + dt.timedelta(self.random.randrange(2, 25)))
        values["soon"] = self.form.format(d=TODAY + dt.timedelta(self.random.randrange(1, 4)))
        return template.format(**values | given)

    def days(self) -> list[dt.date]:
        return [
            self.opening + dt.timedelta(n) for n in sorted(self.random.sample(range(2, 90), self.random.randint(2, 5)))
        ]

    def rows(self, layouts: str, told: Callable[[], tuple[str, str | None, dict[str, str]]]) -> str:
        """`told` gives each row's right name and town, and the texts that it prints."""
        box, row = self.random.choice(_TEXTS[layouts])
        rows = []
        for day in sorted(self.days(), reverse=self.opening < TODAY and self.random.random() < 0.7):
            name, town, texts = told()
            rows.append(self.fill(row, day, **texts))
            self.events.append({"date": str(day), "names": [name], "place": town})
        return f"<{box}>{''.join(rows)}</{box}>"

    def footer(self) -> str:
        return f"<footer>{self.venue}, Polní 8, 500 02 {self.home}</footer>"

    def programme(self) -> _Made:
        own = self.random.random() < 0.4

        def told() -> tuple[str, str, dict[str, str]]:
            name, town = self.pick("names"), self.pick("towns") if own else self.home
            name += "" if own else self.maybe(f" ({self.pick('towns')})", 0.15)
            place = f"{self.maybe(self.pick('venues') + ', ', 0.7)}{town}" if own else self.maybe("Malý sál", 0.3)
            if own and self.random.random() < 0.15:
                return name, "online", {"name": name, "place": self.pick("online")}
            return name, town, {"name": name, "place": place}

        body = self.maybe(f"<h1>{self.pick('programmes')}</h1>", 0.7) + self.rows("rows", told)
        title = self.pick("titles") if own else self.random.choice([f"{self.venue} {self.home}", self.venue, "Web"])
        return title, body + self.maybe(self.footer(), 0.4 if own else 1), self.events

    def cards(self) -> _Made:
        """A template of its own: fields in any order and any markup, of which the name's stands out most."""
        rank = self.random.randrange(len(_TEXTS["emphases"]))
        fields = [("date", self.random.uniform(-1, 1)), ("name", 0.0)]
        fields += [
            (key, self.random.uniform(-1, 0) if self.random.random() < early else self.random.uniform(0, 3))
            for key, (chance, early) in _TEXTS["card_fields"].items()
            if self.random.random() < chance
        ]
        cell, box = self.random.choice([("div", "div"), ("p", "article"), ("span", "li"), ("td", "tr")])
        plainer = [each for level in _TEXTS["emphases"][rank + 1 :] for each in level] + ["{}"] * 6
        card = ""
        for number, (key, _) in enumerate(sorted(fields, key=lambda each: each[1])):
            text = "{date}" + self.maybe(" {hour}", 0.7) if key == "date" else f"{{{key}}}"
            text = self.pick("constants") if key == "constant" else text
            form = self.random.choice(_TEXTS["emphases"][rank] if key == "name" else plainer)
            form = form.replace("SLUG", "{slug}" if key == "name" else f"{key}/1").replace("{}", text)
            card += f"<{cell} class={'abcdefghijk'[number]}>{form}</{cell}>"
        if box != "tr" and "<a" not in card:
            card = self.random.choice(_TEXTS["card_links"]).replace("{}", card)
        spelled, names = self.random.random() < 0.6, self.random.sample(_TEXTS["names"], 8)
        rows, capitals = "", rank > 3 and self.random.random() < 0.3
        for day, name in zip(sorted({*self.days(), *self.days()}), names, strict=False):
            town = self.pick("towns") if "{town}" in card else self.home
            name = name.upper() if capitals else name
            slug = "-".join(fold(name).split()) if spelled else str(day.toordinal())
            rows += self.fill(f"<{box}>{card}</{box}>", day, name=name, town=town, slug=slug)
            self.events.append({"date": str(day), "names": [name], "place": town})
        around = {"tr": "table", "li": "ul"}.get(box, "div")
        headline = self.pick("archives" if self.opening < TODAY else "programmes")
        body = self.maybe(f"<h1>{headline}</h1>", 0.8) + f"<{around}>{rows}</{around}>"
        title = self.pick("titles") if "{town}" in card else self.pick("owners").format(town=self.home)
        return title, body + self.maybe(self.footer(), 0.6), self.events

    def fixtures(self) -> _Made:
        def told() -> tuple[str, None, dict[str, str]]:
            home, away = self.random.sample(_TEXTS["teams"], 2)
            return f"{home} – {away}", None, {"home": home, "away": away}

        return self.pick("teams"), f"<h1>Zápasy</h1>{self.rows('fixtures', told)}", self.events

    def agency(self) -> _Made:
        """The only towns are the seller's seat, a box office and a guest's home."""

        def told() -> tuple[str, str | None, dict[str, str]]:
            name = self.pick("names")
            return name, self.maybe(self.home, 0.3) or None, {"name": name, "place": self.fill(place, TODAY)}

        place = self.pick("no_places")
        seat = f"<footer>Agentura Lyra s.r.o., Polní 8, 500 02 {self.home}</footer>"
        return "Agentura Lyra", f"<h1>{self.pick('programmes')}</h1>{self.rows('rows', told)}{seat}", self.events

    def tour(self) -> _Made:
        def told() -> tuple[str, str | None, dict[str, str]]:
            town = self.pick("towns") if self.random.random() < 0.75 else self.maybe(self.pick("villages"))
            return self.name, town or None, {"town": town}

        body = f"{self.maybe(self.pick('tour_headlines'), 0.7)}{self.rows('tours', told)}{self.maybe(self.footer())}"
        return self.maybe("Koncerty – ", 0.7) + self.name, body, self.events

    def touring(self) -> _Made:
        """One show in many towns. The rows repeat its name, or leave it to the headline."""

        def told() -> tuple[str, str, dict[str, str]]:
            town = self.pick("towns")
            return self.name, town, {"name": self.name, "town": town}

        headline = self.name if self.random.random() < 0.8 else "Výsledky hledání"
        rows = self.rows("stops" if headline != self.name or self.random.random() < 0.7 else "tours", told)
        return f"{headline} | Vstupenky", f"<h1>{headline}</h1>{rows}", self.events

    def production(self) -> _Made:
        if self.random.random() < 0.5:
            rows = self.rows("showings", lambda: (self.name, self.home, {}))
            body = f"<h1>{self.name}</h1>{self.maybe(self.pick('captions'), 0.7)}{rows}"
            return self.random.choice([self.name, "Web"]), body + self.footer(), self.events
        body = f"<h1>{self.random.choice([f'{self.venue} {self.home}', 'Naše nabídka'])}</h1>"
        for name in self.random.sample(_TEXTS["names"], 2):
            body += f"<div><h2>{name}</h2>{self.rows('showings', lambda name=name: (name, self.home, {}))}</div>"  # type: ignore[misc]
        return "Web", body + self.footer(), self.events

    def single(self) -> _Made:
        day = self.days()[0]
        owner = self.pick("owners").format(town=self.home).rpartition(" | ")[2]
        headed = self.random.random() < 0.3
        body = f"<h1>{owner}</h1><h2>{self.name}</h2>" if headed else f"<h1>{self.name}</h1>"
        body += self.fill(self.pick("singles"), day, town=self.home) + self.maybe(
            self.fill(self.pick("appendices"), day)
        )
        seat = self.fill("<footer>Pořadatel: Lyra s.r.o., Polní 8, 500 02 {town}</footer>", day)
        event = {"date": str(day), "names": [self.name], "place": self.home}
        if self.random.random() < 0.3:
            body += f"<h2>{self.pick('others')}</h2><section>{self.rows('rows', self.elsewhere)}</section>"
        title = self.random.choice([self.name, f"{self.name} | {owner}", f"{owner} - {self.name}", "Web"][: 4 - headed])
        return title, body + self.maybe(seat), [event, *self.events]

    def elsewhere(self) -> tuple[str, str, dict[str, str]]:
        name, town = self.pick("names"), self.pick("towns")
        return name, town, {"name": name, "place": town}

    def sections(self) -> _Made:
        """Each town heads its own rows."""

        def told() -> tuple[str, str, dict[str, str]]:
            name = self.pick("names")
            return name, self.home, {"name": name, "place": ""}

        body = ""
        for town in self.random.sample(_TEXTS["towns"], 2):
            self.home = town
            body += f"<h2>{self.home}</h2>{self.rows('rows', told)}"
        return self.pick("titles"), body, self.events

    def sentence(self) -> _Made:
        day, (inside, town), template = self.days()[0], self.random.choice(_TEXTS["inside"]), self.pick("sentences")
        headline = self.pick("posts") if "{name}" in template else self.name
        body = f"<h1>{headline}</h1><p>{self.fill(template, day, name=self.name, inside=inside)}</p>"
        return "Web", body + self.maybe(self.footer()), [{"date": str(day), "names": [self.name], "place": town}]

    def two_stops(self) -> _Made:
        """Two days and two towns on one line: in a sentence, or in the rows of a list."""
        in_sentence, lines = self.random.random() < 0.5, []
        for _ in range(1 if in_sentence else 3):
            name = self.name if in_sentence else self.pick("names")
            stops = list(zip(self.days(), self.random.sample(_TEXTS["inside"], 2), strict=False))
            self.events += [{"date": str(day), "names": [name], "place": town} for day, (_, town) in stops]
            told = [f"{self.form.format(d=day)} {inside if in_sentence else town}" for day, (inside, town) in stops]
            lines.append(
                f"Soubor vystoupí {' a pak také '.join(told)}." if in_sentence else f"{name} - {', '.join(told)}"
            )
        body = "".join(f"<p>{line}</p>" for line in lines)
        return "Web", f"<h1>{self.name if in_sentence else 'Naše nabídka'}</h1><div>{body}</div>", self.events

    def other_list(self) -> _Made:
        heading, row = self.random.choice(_TEXTS["other_lists"])
        rows = "".join(self.fill(row, day) for day in self.days())
        return self.random.choice([heading, "Web"]), f"<h1>{heading}</h1><ul>{rows}</ul>{self.maybe(self.footer())}", []

    def other_text(self) -> _Made:
        return "Web", self.fill(self.pick("other_texts"), self.days()[0]), []
