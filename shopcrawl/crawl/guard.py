"""Tells an outage from products that have really gone.

A stored page that is not what it was is a *loss*, and is held back. A known page that still gives its product or
events is a *witness* that the site works. A loss is confirmed by this order of answers: the loss, a witness, the same
loss at a second look, another witness. Where no witness comes by itself, a *control* request asks for one.
Confirmed losses are stored when the crawl ends, unless they are too many.
"""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from shopcrawl.base.messages import Message, message
from shopcrawl.crawl.fetch import Fetch
from shopcrawl.crawl.losses import Loss, Spool, are_too_many, is_unsteady
from shopcrawl.crawl.stakes import Stake, Stakes
from shopcrawl.crawl.summary import Summary
from shopcrawl.store.batch import Batch
from shopcrawl.store.crawls.journal import Link
from shopcrawl.store.crawls.outages import Outage

MOST_CONTROLS = 5
"""In a row, with no witness among them."""
CONTROL_AFTER = 10
STOP_AFTER = 50
"""Both count the losses that wait for a witness."""
_RECENT_WITNESSES = 3


class Guard:
    def __init__(self, summary: Summary) -> None:
        self.stakes, self.spool = Stakes(), Spool()
        self.accepted: Outage | None = None
        """What a person has called a real change."""
        self._summary = summary
        self._requests = 0
        self._losses: dict[str, Loss] = {}
        self._names: Counter[str | None] = Counter()
        # By the stake that their witness must have, the oldest first.
        self._waiting: dict[Stake, deque[Loss]] = {Stake.EVENTS: deque(), Stake.PRODUCT: deque()}
        self._second_looks: deque[Loss] = deque()
        self._witnesses: dict[Stake, deque[str]] = {each: deque(maxlen=_RECENT_WITNESSES) for each in self._waiting}
        self._controls: list[str] = []
        self._control_is_out = False
        self._sound: Counter[Stake] = Counter()
        self._returned = self._renamed = 0

    @property
    def is_on(self) -> bool:
        return self.stakes.highest >= Stake.EVENTS

    @property
    def has_no_hope(self) -> bool:
        """Whether the crawl may stop: it would only collect more pages of the outage."""
        spent = len(self._controls) >= MOST_CONTROLS and not self._control_is_out
        return spent and self._count_waiting() - 2 * self._renamed >= STOP_AFTER and self.accepted is not Outage.WHOLE

    def first_look(self, link: Link) -> Fetch:
        self._requests += 1
        return Fetch(link, self._requests)

    def repeat(self, *, idle: bool) -> Fetch | None:
        """A second look or a control, if one is due. `idle` says that no other request is under way."""
        if self._second_looks:
            loss = self._second_looks.popleft()
            return replace(self.first_look(loss.link), first_look=loss)
        due = self._count_waiting() >= (1 if idle else CONTROL_AFTER) and (idle or not self._control_is_out)
        if due and len(self._controls) < MOST_CONTROLS and (url := self._control_address()):
            self._controls.append(url)
            self._control_is_out = True
            return replace(self.first_look(Link(url)), is_control=True)
        return None

    def resembles_a_loss(self, name: str) -> bool:
        return self._names[name] > 0

    @property
    def holds_pages(self) -> bool:
        return any(self._names.values())

    def sound(self, fetch: Fetch, url: str, stake: Stake) -> None:
        """The request has led to the page at `url`, which is as it should be."""
        self.no_evidence(fetch)
        if fetch.first_look and fetch.first_look.stake is self.stakes.highest:
            self._returned += 1
        self._sound[stake] += not fetch.is_control
        if stake >= Stake.EVENTS and not fetch.vouched:
            self._witness(fetch, url, stake)

    def no_evidence(self, fetch: Fetch) -> None:
        """The request is over, and has shown neither a loss nor a witness."""
        self._control_is_out &= not fetch.is_control
        if first := fetch.first_look:
            self._losses.pop(first.link.url, None)
            self._names[first.name] -= first.name is not None

    def lost(self, fetch: Fetch, loss: Loss) -> None:
        self.no_evidence(fetch)
        if fetch.is_control:
            return
        if first := fetch.first_look:
            loss.looked_twice = True
            loss.is_whole_product &= first.is_whole_product and first.name == loss.name
        self._hold(loss)

    def unlinked(self, url: str) -> None:
        """No page links to a stored one. There is nothing to look at again, but a witness must follow."""
        self._hold(Loss(Link(url), self.stakes.of(url), missing={url: True}, looked_twice=True))

    def close(self, *, reached_end: bool) -> Iterator[Batch]:
        """Judges the crawl, and gives what may be stored. The rest is asked for again by the next crawl."""
        losses = list(self._losses.values())
        renamed = [loss for loss in losses if loss.is_whole_product and loss.looked_twice and self._is_unique(loss)]
        # An outage does not give each address a whole product of its own.
        if len(renamed) > max(1, sum(loss.stake is Stake.PRODUCT for loss in losses) / 2):
            for loss in losses:
                loss.confirmed = True
        if self.is_on and self.accepted is not Outage.WHOLE:
            self._judge(losses, {loss.link.url for loss in renamed if loss.confirmed}, reached_end=reached_end)
            losses = [] if self._summary.outage else [loss for loss in losses if loss.confirmed]
            self._summary.complete &= not self._summary.outage
        return self.spool.batches(losses)

    def _judge(self, losses: list[Loss], renamed: set[str], *, reached_end: bool) -> None:
        summary, stake = self._summary, self.stakes.highest
        lost = [loss for loss in losses if loss.stake is stake and loss.link.url not in renamed]
        among = min(len(lost) + len(renamed) + self._sound[stake] + summary.resumed, self.stakes.counts[stake])
        unconfirmed = [loss for loss in losses if not loss.confirmed]
        # A limit may end a healthy crawl between a loss and its witness.
        is_judged = reached_end or len(self._controls) >= MOST_CONTROLS
        too_many = are_too_many(lost, among) or (lost and is_unsteady(self._returned, among))
        if unconfirmed and (is_judged or (too_many and not self._sound[stake])):
            example = max(unconfirmed, key=lambda loss: loss.stake).link.url
            summary.outage = Outage.WHOLE, _whole_outage(stake, example, summary.site.domain)
        elif too_many and not self.accepted:
            summary.outage = Outage.PART, _partial_outage(len(lost), among, lost[0].link.url, summary.site.domain)

    def _hold(self, loss: Loss) -> None:
        loss.noted_after = self._requests
        self._losses[loss.link.url] = loss
        self._names[loss.name] += loss.name is not None
        if not self.is_on:
            return
        is_renamed = loss.is_whole_product and self._is_unique(loss)
        self._renamed += is_renamed and loss.looked_twice
        # Where every product has a new name, no witness would ever come.
        if is_renamed and not loss.looked_twice:
            self._second_looks.append(loss)
        else:
            self._waiting[max(loss.stake, Stake.EVENTS)].append(loss)

    def _witness(self, fetch: Fetch, url: str, stake: Stake) -> None:
        if stake >= self._stake_needed():
            self._controls.clear()
        for needed, waiting in self._waiting.items():
            if stake < needed:
                continue
            if url not in self._witnesses[needed]:
                self._witnesses[needed].appendleft(url)
            # An answer to an earlier request may have left the site before it broke down.
            while waiting and waiting[0].noted_after < fetch.number:
                loss = waiting.popleft()
                loss.confirmed = loss.looked_twice
                if not loss.confirmed:
                    self._second_looks.append(loss)

    def _control_address(self) -> str | None:
        needed = self._stake_needed()
        urls = chain(self._witnesses[needed], self.stakes.examples(needed))
        fresh = (url for url in urls if url not in self._losses and url not in self._controls)
        return next((url for url in fresh if not self._summary.site.skips(url)), None)

    def _stake_needed(self) -> Stake:
        return Stake.PRODUCT if self._waiting[Stake.PRODUCT] else Stake.EVENTS

    def _count_waiting(self) -> int:
        return sum(map(len, self._waiting.values()))

    def _is_unique(self, loss: Loss) -> bool:
        return self._names[loss.name] == 1


def _whole_outage(stake: Stake, url: str, domain: str) -> Message:
    things = message("run.products", "products") if stake is Stake.PRODUCT else message("run.events", "events")
    return message(
        "run.outage",
        "the site seems to be out of order: its known pages do not give their {things}, such as {url}; {advice}",
        things=things,
        url=url,
        advice=outage_advice(domain),
    )


def _partial_outage(lost: int, among: int, url: str, domain: str) -> Message:
    return message(
        "run.partial_outage",
        "the site seems to be out of order: {lost} of {among} known pages are not what they were, such as {url}; "
        "{advice}",
        lost=lost,
        among=among,
        url=url,
        advice=outage_advice(domain),
    )


def outage_advice(domain: str) -> Message:
    return message(
        "run.outage_advice",
        "nothing was withdrawn. If the change is real, run 'shopcrawl accept-changes {domain}' and crawl again",
        domain=domain,
    )
