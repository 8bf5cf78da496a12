"""Arguments and options that several commands share."""

from typing import Annotated

import typer

Json = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Domain = Annotated[str, typer.Argument(help="A site, as 'scrapy list' shows it.")]
