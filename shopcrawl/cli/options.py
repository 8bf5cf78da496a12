"""Arguments and options that several commands share."""

from typing import Annotated

import typer

Json = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
CsvEncoding = Annotated[
    str | None, typer.Option("--encoding", help="The CSV's encoding, such as windows-1252. By default it is detected.")
]
Domain = Annotated[str, typer.Argument(help="A site, as 'scrapy list' shows it.")]
