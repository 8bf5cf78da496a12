"""Decides a product's links from all the evidence: its own pairings, the items tied to those, and their rivals."""

from collections.abc import Collection, Iterator, Mapping

import sqlalchemy as sa

from shopcrawl.base.messages import Message, joined, message
from shopcrawl.extraction.comparing import compare
from shopcrawl.extraction.comparing.features import pair_of
from shopcrawl.extraction.comparing.reasons import in_favour
from shopcrawl.extraction.findings import ANSWERED, TRUSTED
from shopcrawl.extraction.sites.local import LOCAL_ENDING
from shopcrawl.shop.matching.groups import Group, Neighbourhood
from shopcrawl.shop.matching.judging import is_weak, rival_doubt, speaks_against, why_of
from shopcrawl.shop.matching.offers import offers_of
from shopcrawl.store.shop import pairings
from shopcrawl.store.shop.marks import Step, take_marked
from shopcrawl.store.shop.matches import REJECTED, Match, candidate_of
from shopcrawl.store.shop.pairings import Face
from shopcrawl.store.shop.products import Product

_A_STEP = 500
_MOST_OPTIONS = 5
_WORTH_ASKING, _WORTH_SHOWING = 0.3, 0.1
"""Two products that fit an item equally have under a half each."""
_ONLY_NAMES = message("matching.only_names", "Only the names are similar.")
_SIBLINGS = message("matching.siblings", "Another page fits the product too.")
_LIKE_REJECTED = message("matching.like_rejected", "The page shares a code with one that a person has rejected.")
_BEST = message("matching.why.best", "No other product, and no other page of the site, fits as well.")


def link_some(connection: sa.Connection) -> bool:
    if not (ids := take_marked(connection, Step.LINK, _A_STEP)):
        return False
    around = Neighbourhood(connection, ids)
    found = [match for key in ids for match in _Linker(around, around.products[key]).matches()]
    pairings.write_matches(connection, ids, found)
    return True


def _adds_to(linked: Collection[Face], face: Face) -> bool:
    """A product that has a source is offered only the manufacturer's page, and a PDF that the shop has brought."""
    if face.domain.endswith(LOCAL_ENDING):
        return all(each.domain != face.domain for each in linked)
    return face.is_primary and not any(each.is_primary for each in linked)


class _Linker:
    def __init__(self, around: Neighbourhood, product: Product) -> None:
        self._around, self._product, self._candidate = around, product, candidate_of(product)
        self._faces = around.faces
        self._own = {match.page_id: match for match in around.of_product[product.id]}
        self._found: dict[int, Match] = {}

    def matches(self) -> list[Match]:
        groups = list(dict.fromkeys(map(self._around.group, sorted(self._own))))
        proven = [group for group in groups if any(match.is_proven for match in self._on(group))]
        for group in proven:
            self._link(group, [self._proven(match) for match in self._on(group) if match.is_proven])
        free = [group for group in groups if self._may_be(group) and not any(map(group.excludes, proven))]
        asked = list(self._weigh([group for group in free if group not in proven]))
        if linked := [self._faces[key] for key in self._found if not self._faces[key].is_lost]:
            asked = [match for match in asked if _adds_to(linked, self._faces[match.page_id])]
        asked = sorted(asked, key=lambda match: -(match.probability or 0))[:_MOST_OPTIONS]
        doubted = list(self._doubted({face.domain for face in linked}))
        return list(({match.page_id: match for match in (*asked, *doubted)} | self._found).values())

    def _on(self, group: Group) -> list[Match]:
        return [self._own[key] for key in group.ids if key in self._own]

    def _may_be(self, group: Group) -> bool:
        """Whether names suggest it, and it is neither another product's nor has another barcode."""
        is_named = any(match.score is not None for match in self._on(group))
        return is_named and not group.owners and not group.contradicts(self._product.gtin)

    def _weigh(self, groups: list[Group]) -> Iterator[Match]:
        """Links the groups that clearly beat their rivals, and yields a proposal for each that stays open."""
        rivals = {group: self._around.rivals(group, self._product.id) for group in groups}
        odds = {group: group.odds[self._product.id] / (1 + sum(rivals[group].values())) for group in groups}
        standing = [group for group in groups if not self._rejected(group)]
        for group in groups:
            chance = odds[group] / (1 + odds[group] + sum(odds[each] for each in standing if group.excludes(each)))
            named = [match for match in self._on(group) if match.score is not None]
            named.sort(key=lambda match: -(match.score or 0))
            doubt, rejected = self._doubt(group, named[0]), self._rejected(group)
            if chance >= TRUSTED and not doubt:
                thing = self._faces[named[0].page_id].thing
                twins = (match for match in named if self._faces[match.page_id].thing == thing)
                self._link(group, [self._explained(match, chance) for match in twins])
            # One rejection may be of a page that has copied a code, so a sure group is asked about once more.
            elif chance >= (TRUSTED if rejected else _WORTH_SHOWING) and len(rejected) < 2:
                best = next((match for match in named if not self._faces[match.page_id].is_lost), None)
                if best and (cause := self._why_open(odds[group] / (1 + odds[group]), rivals[group])):
                    yield self._explained(best, chance, doubt or best.doubt or cause)

    def _why_open(self, chance: float, rivals: Mapping[int, float]) -> Message | None:
        """None where it is not worth a question. `chance` is that before the product's other candidates are heard."""
        rival = max(rivals, key=rivals.__getitem__, default=None)
        if rival and rivals[rival] >= 1 and _WORTH_ASKING <= chance < TRUSTED:
            return rival_doubt(self._around.products[rival].code)
        return _SIBLINGS if chance >= TRUSTED else _ONLY_NAMES if chance >= ANSWERED else None

    def _rejected(self, group: Group) -> set[str | int]:
        return {self._faces[match.page_id].thing for match in self._on(group) if match.method == REJECTED}

    def _doubt(self, group: Group, best: Match) -> Message | None:
        """What keeps a group from being linked by a name, however alike."""
        if best.doubt and not is_weak(best.doubt):
            return best.doubt
        if claimants := group.claimants - {self._product.id}:
            return rival_doubt(self._around.products[min(claimants)].code)
        return _LIKE_REJECTED if self._rejected(group) else None

    def _link(self, group: Group, anchors: list[Match]) -> None:
        """Links the anchors, and every item that a chain of shared codes leads to from them."""
        self._found |= {match.page_id: match for match in anchors}
        if group.owners - {self._product.id}:
            return
        for match in (reached := list(anchors)):
            for key, code in sorted(self._around.ties[match.page_id].items()):
                if key not in self._found and self._may_follow(key):
                    why = message(
                        "matching.why.tied",
                        "It shares the code {code} with {url}, which is of this product.",
                        code=code,
                        url=self._faces[match.page_id].url,
                    )
                    self._found[key] = Match(self._product.id, key, "tie", why=why, probability=match.probability)
                    reached.append(self._found[key])

    def _may_follow(self, key: int) -> bool:
        own = self._own.get(key)
        if own and (own.method == REJECTED or (own.doubt and not is_weak(own.doubt))):
            return False
        # Shops copy codes from one product to the next.
        if self._around.is_named_as_another(key, self._product.id):
            return False
        return not speaks_against(self._faces[key], self._candidate)

    def _doubted(self, served: Collection[str]) -> Iterator[Match]:
        """The addresses, codes and decisions that are in doubt. A site that has the product's page has no other."""
        for key, match in self._own.items():
            face = self._faces[key]
            if not match.doubt or match.method == "name" or face.is_lost:
                continue
            is_settled = is_weak(match.doubt) and self._around.group(key).owners
            if not is_settled and (match.method in ("url", "person") or face.domain not in served):
                yield match if match.method == "person" else self._proven(match)

    def _proven(self, match: Match) -> Match:
        return match._replace(why=why_of(match.method, self._candidate))

    def _explained(self, match: Match, chance: float, doubt: Message | None = None) -> Match:
        offers = offers_of(self._product, self._faces[match.page_id])
        why = joined(compare(*offers).reasons() if doubt else [*in_favour(pair_of(*offers)), _BEST])
        # Rounded down, so that a chance just under a threshold stays under it.
        return match._replace(method="name", doubt=doubt, why=why, probability=int(chance * 1000) / 1000)
