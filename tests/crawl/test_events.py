import json
from datetime import date

from icalendar import Calendar

YEAR = date.today().year + 1
EVENTS = "SELECT name, city, price, status FROM shopcrawl_events ORDER BY name"


def publish(shop, *events):
    """A programme, and a page for each (name, day of April, city, price)."""
    shop.pages, cards = {}, ""
    for name, day, city, price in events:
        facts = f"<p>Kdy: {day}. 4. {YEAR} 19:00<p>Kde: Klub Kotel, {city}<p>Vstupné: {price} Kč"
        shop.pages[f"/{name}"] = f'<html lang="cs"><title>{name}</title><h1>{name}</h1>{facts}'
        cards += f'<article><h2><a href="/{name}">{name}</a></h2><p>{day}. 4. {YEAR}<p>{city}</article>'
    shop.pages["/"] = f'<html lang="cs"><h1>Koncerty</h1>{cards}'


def test_a_programme_is_stored_once_and_kept_up_to_date(operator, shop, database_url):
    operator.env["SHOPCRAWL_DATABASE_URL"] = database_url
    operator.site(shop, "")
    publish(shop, ("Duha", 14, "Brno", 300), ("Mlha", 15, "Praha", 200), ("Rosa", 16, "Zlín", 100))
    assert "3 events" in operator.crawl().stderr
    uids = operator.sql("SELECT uid FROM shopcrawl_events ORDER BY name")

    publish(shop, ("Duha", 21, "Brno", 350), ("Mlha", 15, "Praha", 200))
    assert "2 events" in operator.crawl().stderr

    assert operator.sql(EVENTS) == [
        ("Duha", "Brno", 350, "accepted"),
        ("Mlha", "Praha", 200, "accepted"),
        ("Rosa", "Zlín", 100, "review"),
    ]
    assert operator.sql("SELECT uid FROM shopcrawl_events ORDER BY name") == uids
    [moved] = Calendar.from_ical(operator.shopcrawl("events", "--city", "v Brně", "--ical").stdout).events
    assert moved.start.isoformat() == f"{YEAR}-04-21T19:00:00+02:00"


def test_a_crawl_keeps_the_events_that_it_is_asked_for(operator, shop):
    operator.site(shop, "")
    publish(shop, ("Duha", 14, "Brno", 300), ("Mlha", 14, "Praha", 200), ("Rosa", 16, "Brno", 100))
    assert "not a day in the calendar" in operator.crawl("-a", "date=31.4.2027", status=1).stderr
    assert not shop.hits

    operator.crawl("-a", "city=brno", "-a", f"date=14. dubna {YEAR}", "-o", "items.jsonl")

    items = map(json.loads, operator.read("items.jsonl").splitlines())
    assert [(each["name"], each["start"]) for item in items for each in item["events"]] == [
        ("Duha", f"{YEAR}-04-14")
    ] * 2
    [event] = operator.json("events", "--domain", f"{shop.url}/", "--from", f"14.4.{YEAR}", "--to", f"{YEAR}-04-14")
    assert (event["url"], event["time"], event["price"]) == (f"{shop.url}/Duha", "19:00", 300)
    assert operator.sql(EVENTS) == [("Duha", "Brno", 300, "accepted")]
    assert [each["name"] for each in operator.json("extract", shop.url)["events"]] == ["Duha", "Mlha", "Rosa"]


def test_events_are_confirmed_and_rejected_on_the_command_line(operator, shop):
    operator.site(shop, "")
    publish(shop, ("Duha", 14, "Brno", 300), ("Mlha", 15, "Praha", 200), ("Rosa", 16, "Zlín", 100))
    operator.crawl()
    publish(shop, ("Duha", 14, "Brno", 300), ("Mlha", 15, "Praha", 250))
    operator.crawl()
    [rosa] = operator.json("events", "--status", "review")
    duha = operator.shopcrawl("events", "--city", "Brno").stdout.splitlines()[-1].split()[0]

    assert "either" in operator.shopcrawl("events", "--confirm", duha, "--reject", rosa["id"], status=1).stderr
    assert "Confirmed 1 event as jana" in operator.shopcrawl("events", "--confirm", rosa["id"], "--by", "jana").stdout
    assert operator.json("events", "--reject", duha, "--by", "petr")["events"] == 1
    assert "has been decided" in operator.shopcrawl("events", "--confirm", duha, status=1).stderr
    publish(shop, ("Duha", 14, "Brno", 350), ("Mlha", 15, "Praha", 250))
    operator.crawl()

    assert [(each["name"], each["status"]) for each in operator.json("events")] == [
        ("Mlha", "accepted"),
        ("Rosa", "confirmed"),
    ]
    [gone] = Calendar.from_ical(operator.shopcrawl("events", "--status", "rejected", "--ical").stdout).events
    assert (gone["summary"], gone["status"]) == ("Duha", "CANCELLED")
    assert operator.sql("SELECT decided_by FROM shopcrawl_event_decisions ORDER BY id") == [("jana",), ("petr",)]


def test_the_contact_page_gives_a_series_its_town(operator, shop):
    operator.site(shop, "")
    facts = f"<p>Kdy: každý čtvrtek od 1. 4. do 30. 6. {YEAR} v 19:00<p>Kromě 1. 5. – 7. 5."
    shop.pages = {
        "/": '<html lang="cs"><a href="/kurz">Kurz</a> <a href="/kontakt">Kontakt</a>',
        "/kurz": f'<html lang="cs"><title>Kurz tance</title><h1>Kurz tance</h1>{facts}<p>Kde: Velký sál<p>Cena: 90 Kč',
        "/kontakt": '<html lang="cs"><title>Kontakt | Klub Kotel</title><p>Klub Kotel, Lipová 3, 586 01 Jihlava',
    }
    operator.crawl()
    assert operator.sql(EVENTS) == [("Kurz tance", "Jihlava", 90, "accepted")]
    assert ", except May" in operator.shopcrawl("events").stdout
    assert f"EXDATE;TZID=Europe/Prague:{YEAR}05" in operator.shopcrawl("events", "--ical").stdout
