"""Decides which product a page is of, given those that share a key with it."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from shopcrawl.extraction.names import are_nested, name_of
from shopcrawl.shop.matching.keys import plain_code, plain_gtin
from shopcrawl.shop.matching.names import resemblance
from shopcrawl.shop.matching.variants import are_strangers, are_variants
from shopcrawl.store.shop.decisions import Action, Decision
from shopcrawl.store.shop.matches import Candidate, Match, Sheet

_MOST_SIMILAR = 3
_CHANGED = "The page or the product has changed since a person decided on this match."


class _Case(NamedTuple):
    product: Candidate
    proofs: tuple[str, ...]
    """The methods that hold."""
    method: str
    doubt: str | None


def judge(sheet: Sheet, shared: Mapping[Candidate, set[str]], decided: Mapping[Candidate, Decision]) -> list[Match]:
    """`shared` says for each product where on the page the common keys are from."""
    cases = {product: case for product, fields in shared.items() if (case := _case(sheet, product, fields))}
    confirmed = []
    for product, decision in decided.items():
        case, is_accepted = cases.pop(product, None), decision.action != Action.REJECTED
        if _stands(decision, evidence_of(sheet, product)):
            confirmed += [product] * is_accepted
        elif case and is_accepted and not case.doubt:
            cases[product] = case
        elif case or is_accepted:
            cases[product] = _Case(product, (), case.method if case else "person", _CHANGED)
    found = [Match(product.id, sheet.id, "person") for product in confirmed]
    for case in cases.values():
        doubt = case.doubt or _rivalry(case, cases.values(), confirmed)
        found.append(Match(case.product.id, sheet.id, case.method, doubt))
    return found


def similar(sheet: Sheet, products: Iterable[Candidate]) -> list[Match]:
    name = name_of(name_on(sheet))
    scored = sorted(
        (-score, product.id)
        for product in products
        if (score := resemblance(name, name_of(product.name)))
        and not _contradiction(sheet, product)
        and _same_brand(sheet, product) is not False
    )
    # Beside the very same name, one that only resembles it is not worth a question.
    best = [key for score, key in scored if score == -1] or [key for _, key in scored]
    return [Match(key, sheet.id, "name", "Only the names are similar.") for key in best[:_MOST_SIMILAR]]


def name_on(sheet: Sheet) -> str | None:
    return sheet.sure.get("name") or sheet.doubtful.get("name")


def evidence_of(sheet: Sheet, product: Candidate) -> dict[str, Any]:
    """A decision on a match holds while none of these turns into something else."""
    return {
        "page_gtin": plain_gtin(sheet.sure.get("gtin")),
        "page_code": plain_code(sheet.sure.get("mpn")),
        "page_model": sorted(name_of(name_on(sheet)).numbers),
        "gtin": plain_gtin(product.gtin),
        "code": plain_code(product.mpn),
        "model": sorted(name_of(product.name).numbers),
    }


def _stands(decision: Decision, now: dict[str, Any]) -> bool:
    then = decision.evidence
    # A code that only one side has gained contradicts nothing.
    for key in ("gtin", "code"):
        pair = (key, f"page_{key}")
        if not all(now[each] for each in pair):
            then = then | {each: now[each] for each in pair if not then[each]}
    return all(not value or value == then[key] for key, value in now.items())


def _case(sheet: Sheet, product: Candidate, fields: set[str]) -> _Case | None:
    tried: list[tuple[str, str | None]] = []
    if "url" in fields:
        tried.append(("url", None))
    elif "redirect" in fields:
        # Shops send the address of a discontinued product to its successor, whose name goes on: Z1 II, Z1 Pro.
        here, there = name_of(name_on(sheet)), name_of(product.name)
        shorter, longer = sorted((here.tokens, there.tokens), key=len)
        sure = shorter and longer[-len(shorter) :] == shorter and here.numbers == there.numbers
        tried.append(("url", None if sure else "The given address redirects to this page."))
    if "gtin" in fields:
        tried.append(("gtin", None if "gtin" in sheet.sure else "The page's barcode is in doubt."))
    if _same_brand(sheet, product) is not False:
        tried += [("code", _code_doubt(sheet, product, field)) for field in ("mpn", "sku") if field in fields]
    contradiction = _contradiction(sheet, product)
    if proofs := tuple(dict.fromkeys(method for method, doubt in tried if not doubt)):
        return _Case(product, proofs, proofs[0], contradiction or _strangeness(sheet, product, proofs))
    # Short codes of different shops are equal by chance.
    is_chance = fields <= {"sku", "mpn"} and not _same_brand(sheet, product) and not _resembles(sheet, product)
    if not tried or is_chance or (contradiction and "redirect" not in fields):
        return None
    return _Case(product, (), tried[0][0], contradiction or tried[0][1])


def _code_doubt(sheet: Sheet, product: Candidate, field: str) -> str | None:
    if field == "sku" and not sheet.is_primary:
        return "The page gives the code as the seller's own, not as the manufacturer's."
    if field not in sheet.sure:
        return "The page's code is in doubt."
    return None if _same_brand(sheet, product) else "The codes are equal, but the brand is not certain."


def _resembles(sheet: Sheet, product: Candidate) -> bool:
    return bool(resemblance(name_of(name_on(sheet)), name_of(product.name))) or len(plain_code(product.mpn)) > 7


def _same_brand(sheet: Sheet, product: Candidate) -> bool | None:
    """None where it cannot be told."""
    own, theirs = name_of(product.brand).words, name_of(sheet.sure.get("brand")).words
    if own and theirs:
        # Canon is also Canon Inc.
        return are_nested(own, theirs) or plain_code(product.brand) == plain_code(sheet.sure["brand"])
    # In another shop's headline, a brand may be the one that an accessory fits.
    return True if own and sheet.is_primary and own <= name_of(name_on(sheet)).words else None


def _contradiction(sheet: Sheet, product: Candidate) -> str | None:
    gtin, code = sheet.sure.get("gtin"), sheet.sure.get("mpn")
    if gtin and product.gtin and plain_gtin(gtin) != plain_gtin(product.gtin):
        return f"The page has the barcode {gtin}, and the product {product.gtin}."
    theirs, own = plain_code(code), plain_code(product.mpn)
    # Sellers add and drop regional endings.
    if theirs not in own and own not in theirs:
        return f"The page has the manufacturer's code {code}, and the product {product.mpn}."
    if are_variants(name_of(name_on(sheet)), name_of(product.name)):
        return "The names differ in a model number, a measure or a colour."
    return None


def _strangeness(sheet: Sheet, product: Candidate, proofs: tuple[str, ...]) -> str | None:
    """A barcode may be mistyped or made up. A person chose the address, so only another brand speaks against that."""
    same_brand = _same_brand(sheet, product)
    if same_brand or ("url" in proofs and same_brand is None):
        return None
    is_strange = are_strangers(name_of(sheet.sure.get("name")), name_of(product.name))
    return "The names have nothing in common." if is_strange else None


def _rivalry(case: _Case, cases: Iterable[_Case], confirmed: list[Candidate]) -> str | None:
    """Of two products that fit, one wins only with every proof of the other and one more."""
    rivals = (each.product for each in cases if each is not case and not each.doubt and not _beats(case, each))
    rival = next(iter(confirmed), None) or next(rivals, None)
    return f"The page also fits the product {rival.code}." if rival else None


def _beats(one: _Case, other: _Case) -> bool:
    return set(one.proofs) > set(other.proofs)
