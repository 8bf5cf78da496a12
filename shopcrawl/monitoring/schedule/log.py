from datetime import datetime
from textwrap import indent

from shopcrawl.base.terminal import say


def note(line: str, details: str = "") -> None:
    """One write, so that the lines of crawls that end together do not mix."""
    stamped = f"{datetime.now().astimezone():%Y-%m-%d %H:%M:%S%z} {line}"
    say(f"{stamped}\n{indent(details, '    ')}".rstrip())
