"""What a crawl is asked for with -a."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from shopcrawl.base.errors import InputError, did_you_mean
from shopcrawl.base.messages import message
from shopcrawl.extraction.page.address import typed_url
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.wanted import EVERYTHING, Wanted

ARGUMENTS = ("url", "known", "city", "date")
_SWITCH = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


@dataclass(frozen=True)
class Job:
    url: str | None = None
    known: bool = False
    """Only the pages of the shop's products."""
    wanted: Wanted = EVERYTHING

    @classmethod
    def of(cls, site: Site, arguments: Mapping[str, str]) -> Self:
        # Scrapyd adds arguments of its own, such as _job.
        for name in (name for name in arguments if name not in ARGUMENTS and not name.startswith("_")):
            hint = did_you_mean(name, ARGUMENTS)
            raise InputError(message("run.unknown_argument", "-a {name} is unknown{hint}", name=name, hint=hint))
        url = typed_url(arguments["url"]) if "url" in arguments else None
        if url and not site.holds(url):
            raise InputError(
                message(
                    "run.foreign_url", "{url} is not on the site {domain}", url=arguments["url"], domain=site.domain
                )
            )
        known = _SWITCH.get(arguments.get("known", "0").lower())
        if known is None:
            raise InputError(message("run.bad_known", "-a known is 1 or 0"))
        if known and url:
            raise InputError(message("run.url_and_known", "give -a url or -a known, not both"))
        return cls(url, known, Wanted.typed(arguments.get("city"), arguments.get("date"), arguments.get("date")))

    @property
    def follows_links(self) -> bool:
        return not (self.url or self.known)

    @property
    def is_partial(self) -> bool:
        return self != Job()
