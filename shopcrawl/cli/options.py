"""Arguments and options that several commands share."""

from typing import Annotated

import typer

Json = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
CsvEncoding = Annotated[
    str | None, typer.Option("--encoding", help="The CSV's encoding, such as windows-1252. By default it is detected.")
]
Category = Annotated[str | None, typer.Option(help="Only this category and those under it.")]
Where = Annotated[list[str] | None, typer.Option(help='Only products with such a value: "weight<0,5 kg". Repeatable.')]
Words = Annotated[str | None, typer.Option("--text", help="Only products with these words in the name or the codes.")]
Domain = Annotated[str, typer.Argument(help="A site, as 'scrapy list' shows it.")]
