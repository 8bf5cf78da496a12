"""Decides which product a page or an item is of, given those that share a key with it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.comparing import compare
from shopcrawl.extraction.findings import ANSWERED
from shopcrawl.extraction.names import are_nested, name_of
from shopcrawl.shop.matching.faces import identity_of, name_on
from shopcrawl.shop.matching.keys import plain_code, plain_gtin
from shopcrawl.shop.matching.offers import described, differ
from shopcrawl.store.shop.decisions import Action, Decision
from shopcrawl.store.shop.matches import Candidate, Match, PageIdentity
from shopcrawl.store.shop.pairings import Face

_CHANGED = message(
    "matching.changed_since_decision", "The page or the product has changed since a person decided on this match."
)
_REDIRECTED = message("matching.redirected", "The given address redirects to this page.")
_UNSURE_BARCODE = message("matching.unsure_barcode", "The page's barcode is in doubt.")
_SELLERS_CODE = message(
    "matching.sellers_code", "The page gives the code as the seller's own, not as the manufacturer's."
)
_UNSURE_CODE = message("matching.unsure_code", "The page's code is in doubt.")
_UNSURE_BRAND = message("matching.unsure_brand", "The codes are equal, but the brand is not certain.")
_VARIANTS = message("matching.variants", "The names differ in a model number, a measure or a colour.")
ONE_LEFT = message("matching.one_variant_left", "The page had several variants, and the one left may be another.")
_NO_VARIANT = message("matching.no_variant_fits", "None of the page's variants fits the product.")
_STRANGERS = message("matching.unrelated_names", "The names have nothing in common.")


class _Case(NamedTuple):
    """What speaks for and against a page being of one product."""

    product: Candidate
    proofs: tuple[str, ...]
    """The methods (`url`, `gtin`, `code`) by which they match without a doubt."""
    method: str
    doubt: Message | None


def judge(
    page: PageIdentity,
    shared: Mapping[Candidate, set[str]],
    decided: Mapping[Candidate, Decision],
    items: Sequence[PageIdentity] = (),
) -> list[Match]:
    """The matches of a page or an item, sure and proposed.

    `shared` has, by product, the fields that share a key with it. `items` are those that the page lists.
    """
    cases = {product: case for product, fields in shared.items() if (case := _case(page, product, fields))}
    for product, each in cases.items():
        cases[product] = each._replace(doubt=each.doubt or _other_variant(page, items, each))
    confirmed = []
    for product, decision in decided.items():
        case, is_accepted = cases.pop(product, None), decision.action != Action.REJECTED
        if stands(decision, page, product):
            confirmed += [product] * is_accepted
        elif case and is_accepted and not case.doubt:
            cases[product] = case
        elif case or is_accepted:
            cases[product] = _Case(product, (), case.method if case else "person", _CHANGED)
    found = [Match(product.id, page.id, "person") for product in confirmed]
    for case in cases.values():
        # What variants share holds for each of the shop's products among them, so those are no rivals.
        doubt = case.doubt or (None if page.has_items else _rivalry(case, cases.values(), confirmed))
        found.append(Match(case.product.id, page.id, case.method, doubt))
    return found


def is_weak(doubt: Message | None) -> bool:
    """Whether it is only a lack of proof, which other evidence can make up for."""
    return doubt in (_UNSURE_BARCODE, _SELLERS_CODE, _UNSURE_CODE, _UNSURE_BRAND)


def is_excluded(page: PageIdentity, product: Candidate) -> bool:
    """Whether their codes or brands rule out that they are one, however alike their names."""
    return bool(differing_codes(page, product)) or _same_brand(page, product) is False


def speaks_against(face: Face, product: Candidate) -> bool:
    """The guards of a match by a code, for a page whose code the product has only from another page."""
    page = identity_of(face)
    return bool(contradiction(page, product) or _strangeness(page, product, ("gtin",)))


def rival_doubt(code: str) -> Message:
    return message("matching.rival", "The page also fits the product {code}.", code=code)


def why_of(method: str, product: Candidate) -> Message:
    if method == "gtin":
        return message("matching.why.gtin", "The page has the product's barcode {gtin}.", gtin=product.gtin)
    if method == "code":
        return message("matching.why.code", "The page has the product's manufacturer's code {code}.", code=product.mpn)
    if method == "url":
        return message("matching.why.url", "This address was imported for the product.")
    return message("matching.why.person", "A person has accepted the page for this product.")


def evidence_of(page: PageIdentity, product: Candidate) -> dict[str, Any]:
    """What a decision on a match remembers. It holds until one of these codes or model numbers changes."""
    return {
        "page_gtin": plain_gtin(page.sure.get("gtin")),
        "page_code": plain_code(page.sure.get("mpn")),
        "page_model": sorted(name_of(name_on(page)).numbers),
        "gtin": plain_gtin(product.gtin),
        "code": plain_code(product.mpn),
        "model": sorted(name_of(product.name).numbers),
        "has_items": page.has_items,
        "had_items": page.had_items,
    }


def stands(decision: Decision, page: PageIdentity, product: Candidate) -> bool:
    now, then = evidence_of(page, product), {"has_items": False, "had_items": False} | decision.evidence
    # Only the loss of variants matters: a page that has gained some gives no more than what they share.
    del now["has_items"]
    if decision.action == Action.REJECTED or (now["page_gtin"] and now["page_gtin"] == then["page_gtin"]):
        del now["had_items"]
    # A code that only one side has gained contradicts nothing.
    for key in ("gtin", "code"):
        pair = (key, f"page_{key}")
        if not all(now[each] for each in pair):
            then = then | {each: now[each] for each in pair if not then[each]}
    return all(not value or value == then[key] for key, value in now.items())


def _case(page: PageIdentity, product: Candidate, fields: set[str]) -> _Case | None:
    tried: list[tuple[str, Message | None]] = []
    if "url" in fields:
        tried.append(("url", None))
    elif "redirect" in fields:
        # Shops send the address of a discontinued product to its successor, whose name goes on: Z1 II, Z1 Pro.
        here, there = name_of(name_on(page)), name_of(product.name)
        shorter, longer = sorted((here.tokens, there.tokens), key=len)
        sure = shorter and longer[-len(shorter) :] == shorter and here.numbers == there.numbers
        tried.append(("url", None if sure else _REDIRECTED))
    if "gtin" in fields:
        tried.append(("gtin", None if "gtin" in page.sure else _UNSURE_BARCODE))
    if _same_brand(page, product) is not False:
        tried += [("code", _code_doubt(page, product, field)) for field in ("mpn", "sku") if field in fields]
    against = contradiction(page, product)
    if proofs := tuple(dict.fromkeys(method for method, doubt in tried if not doubt)):
        return _Case(product, proofs, proofs[0], against or _strangeness(page, product, proofs))
    # Short codes of different shops are equal by chance.
    is_chance = fields <= {"sku", "mpn"} and not _same_brand(page, product) and not _resembles(page, product)
    if not tried or is_chance or (against and "redirect" not in fields):
        return None
    method, doubt = tried[0]
    return _Case(product, (), method, against or doubt)


def _other_variant(page: PageIdentity, items: Sequence[PageIdentity], case: _Case) -> Message | None:
    """Doubts an address whose page may not list the product's variant, since what the rest share may not be its own."""
    if items and all(contradiction(item, case.product) for item in items):
        return _NO_VARIANT
    return ONE_LEFT if page.had_items and case.proofs == ("url",) else None


def _code_doubt(page: PageIdentity, product: Candidate, field: str) -> Message | None:
    if field == "sku" and not page.is_primary:
        return _SELLERS_CODE
    if field not in page.sure:
        return _UNSURE_CODE
    return None if _same_brand(page, product) else _UNSURE_BRAND


def _resembles(page: PageIdentity, product: Candidate) -> bool:
    is_long = len(plain_code(product.mpn)) > 7
    return is_long or compare(described(name_on(page)), described(product.name)).probability >= ANSWERED


def _same_brand(page: PageIdentity, product: Candidate) -> bool | None:
    """None where either brand is unknown."""
    own, theirs = name_of(product.brand).words, name_of(page.sure.get("brand")).words
    if own and theirs:
        # Canon is also Canon Inc.
        return are_nested(own, theirs) or plain_code(product.brand) == plain_code(page.sure["brand"])
    # In another shop's headline, a brand may be the one that an accessory fits.
    named = name_of(name_on(page)).words | name_of(page.item.parent if page.item else None).words
    return True if own and page.is_primary and own <= named else None


def contradiction(page: PageIdentity, product: Candidate) -> Message | None:
    if differing := differing_codes(page, product):
        return differing
    return _VARIANTS if differ(name_on(page), product.name) else None


def differing_codes(page: PageIdentity, product: Candidate) -> Message | None:
    gtin, code = page.sure.get("gtin"), page.sure.get("mpn")
    if gtin and product.gtin and plain_gtin(gtin) != plain_gtin(product.gtin):
        return message(
            "matching.barcodes_differ",
            "The page has the barcode {page}, and the product {product}.",
            page=gtin,
            product=product.gtin,
        )
    theirs, own = plain_code(code), plain_code(product.mpn)
    # Sellers add and drop regional endings.
    if theirs not in own and own not in theirs:
        return message(
            "matching.codes_differ",
            "The page has the manufacturer's code {page}, and the product {product}.",
            page=code,
            product=product.mpn,
        )
    return None


def _strangeness(page: PageIdentity, product: Candidate, proofs: tuple[str, ...]) -> Message | None:
    """Doubts a match whose names share no word, since a barcode may be mistyped or made up.

    An address was chosen by a person, so it is doubted only if the brands differ too.
    """
    same_brand = _same_brand(page, product)
    if same_brand or ("url" in proofs and same_brand is None):
        return None
    one, other = name_of(page.sure.get("name")), name_of(product.name)
    # One word alone may be a mere kind of thing.
    have_words = min(len(one.words - one.numbers), len(other.words - other.numbers)) > 1
    return _STRANGERS if have_words and one.words.isdisjoint(other.words) else None


def _rivalry(case: _Case, cases: Iterable[_Case], confirmed: list[Candidate]) -> Message | None:
    """Of two products that fit, one wins only with every proof of the other and one more."""
    rivals = (each.product for each in cases if each is not case and not each.doubt and not _beats(case, each))
    rival = next(iter(confirmed), None) or next(rivals, None)
    return rival_doubt(rival.code) if rival else None


def _beats(one: _Case, other: _Case) -> bool:
    return set(one.proofs) > set(other.proofs)
