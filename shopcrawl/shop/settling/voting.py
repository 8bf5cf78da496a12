"""Turns claims into votes, and learns from all the votes how far to trust each source."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import sqlalchemy as sa

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.shop.settling.agreement import agree
from shopcrawl.shop.settling.trust import Trust, learn_trust
from shopcrawl.store.shop import ballots
from shopcrawl.store.shop.ballots import Camps, Likeness, Pair
from shopcrawl.store.shop.claims import Claim
from shopcrawl.store.shop.settled import Source


def voters(groups: Sequence[Sequence[Claim]], sources: Mapping[Any, Source], parameter: Parameter) -> Camps:
    """The sites behind each group. A value so rounded that it fits two groups speaks for neither."""
    leaders = [group[0] for group in groups]

    def is_telling(claim: Claim, own: Claim) -> bool:
        return not any(agree(claim, other, parameter) for other in leaders if other is not own)

    return tuple(
        tuple(sorted({sources[claim.page_id].domain for claim in group if is_telling(claim, group[0])}))
        for group in groups
    )


def joined_by(voter: str, claim: Claim, groups: Sequence[Sequence[Claim]], camps: Camps, parameter: Parameter) -> Camps:
    """The camps with one more vote, which is not a page's. It may be a camp of its own, the last."""
    fitting = [index for index, group in enumerate(groups) if agree(claim, group[0], parameter)]
    if not fitting:
        return (*camps, (voter,))
    return tuple((voter, *camp) if fitting == [index] else camp for index, camp in enumerate(camps))


def likeness_of(claims: Mapping[str, Sequence[Claim]], sources: Mapping[Any, Source]) -> dict[Pair, Likeness]:
    """For each two sites, how many of a product's rows they print in the same words."""
    rows: dict[str, dict[str, tuple[str, str]]] = defaultdict(dict)
    for key, each in claims.items():
        for claim in each if len(each) > 1 else ():
            if claim.label:
                rows[sources[claim.page_id].domain][key] = claim.label, claim.text
    found = {}
    for one, other in combinations(sorted(rows), 2):
        if shared := rows[one].keys() & rows[other].keys():
            same = sum(rows[one][key] == rows[other][key] for key in shared)
            found[one, other] = Likeness(len(shared), round(same / len(shared), 2))
    return found


def load_trust(connection: sa.Connection) -> Trust:
    return Trust(ballots.load_records(connection), ballots.load_copies(connection))


def trust_some(connection: sa.Connection) -> bool:
    """Learns the sources' records again if enough has changed, and returns whether it has."""
    if not ballots.has_enough_new(connection):
        return False
    relearn_trust(connection)
    return True


def relearn_trust(connection: sa.Connection) -> None:
    trust = learn_trust(ballots.take_ballots(connection))
    ballots.write_trust(connection, trust.records, trust.copies)
