"""The shopcrawl command. Each command imports what it needs when it runs, so that --help is quick."""

import sys
from io import TextIOWrapper

import typer

from shopcrawl.base.errors import ShopcrawlError
from shopcrawl.base.terminal import say
from shopcrawl.cli import (
    catalog,
    category,
    demo,
    evaluate,
    event,
    event_answers,
    events,
    extract,
    feeds,
    learn,
    recording,
    repair,
    setup,
    shop,
    studio,
    suggest,
    unattended,
    values,
)

app = typer.Typer(
    help="Fills an e-shop's database with product parameters. Crawls run with 'scrapy crawl DOMAIN'.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.callback()(recording.record_edits)
for command in (
    setup.init,
    setup.add_site,
    feeds.add_feed,
    setup.check,
    learn.learn,
    extract.extract,
    evaluate.evaluate,
    repair.repair,
    repair.reextract,
    values.values,
    suggest.suggest,
    category.category,
    catalog.correct_unit,
    event.event,
    events.events,
    event_answers.event_answers,
    demo.demo,
):
    app.command()(command)
for name, command in (shop.COMMANDS | unattended.COMMANDS | studio.COMMANDS).items():
    app.command(name)(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows, or under cron, would otherwise get a code page that lacks the pages' letters.
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app()
    except (ShopcrawlError, OSError) as error:
        say(f"error: {error}", err=True)
        sys.exit(1)
