"""The formats in which products and events come in and go out: sheets, feeds, calendars and SQL tables."""
