"""A site's profile in words, with its evidence."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.profile.numbers import DECIMAL
from shopcrawl.extraction.profile.profile import Claim, Verdict
from shopcrawl.extraction.profile.vouching import FEWEST
from shopcrawl.store.database import Database
from shopcrawl.store.profiles import Redesign, last_redesign, learned_at, load_profile


@dataclass(frozen=True)
class ProfileReport:
    domain: str
    learned_at: datetime | None
    redesign: Redesign | None
    layouts: list[tuple[int, list[tuple[Verdict, Message]]]]
    """For each, how many products it was learned from, and its verdicts."""

    def plain(self) -> dict[str, Any]:
        return {
            "domain": self.domain,
            "learned_at": self.learned_at and self.learned_at.isoformat(),
            "redesign": self.redesign and {"at": self.redesign.at.isoformat(), "pages": self.redesign.pages},
            "layouts": [
                {"products": products, "verdicts": [_plain(*each) for each in verdicts]}
                for products, verdicts in self.layouts
            ],
        }


def profile_report(database: Database, domain: str) -> ProfileReport:
    layouts = [
        (layout.products, [(each, _worded(each)) for each in layout.verdicts])
        for layout in load_profile(database, domain).layouts
    ]
    return ProfileReport(domain, learned_at(database, domain), last_redesign(database, domain, FEWEST), layouts)


def _plain(verdict: Verdict, note: Message) -> dict[str, Any]:
    return {
        "kind": verdict.claim.value,
        "parameter": verdict.field or None,
        "place": verdict.place or None,
        "text": verdict.text or None,
        "products": verdict.products,
        "out_of": verdict.out_of,
        "note": note,
        "reason": note.reason(),
    }


def _worded(verdict: Verdict) -> Message:
    text, mark = verdict.text, verdict.place
    if verdict.claim is Claim.MARK:
        if verdict.value == DECIMAL:
            return message("profile.decimal", "In 1{mark}250 the mark is decimal.", mark=mark)
        return message("profile.grouping", "In 1{mark}250 the mark groups thousands.", mark=mark)
    return {
        Claim.PLACE: message("profile.place", "Sure pages have the value in one place."),
        Claim.RIVAL: message("profile.rival", "One place has another value than that of the sure pages."),
        Claim.FURNITURE: message("profile.furniture", "The template prints '{text}' for any product.", text=text),
        Claim.SAME: message("profile.the_same", "'{text}' does not tell the products apart.", text=text),
        Claim.DISTINCT: message("profile.distinct", "The hidden barcode is valid, and each product has its own."),
        Claim.OWN_BRAND: message("profile.own_brand", "The shop sells only its own brand, '{text}'.", text=text),
        Claim.MARKUP_AGREES: message("profile.markup_agrees", "The markup agrees with the text."),
        Claim.MARKUP_DIFFERS: message("profile.markup_differs", "The markup differs from the text."),
        Claim.BLOCK: message("profile.block", "Nearly every page repeats the rows from '{text}'.", text=text),
    }[verdict.claim]
