"""Merges what the pages of one batch yielded with the values that are stored for them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from shopcrawl.base.messages import message
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import ABSENT, ANSWERED, Finding, Status
from shopcrawl.extraction.lessons import unlearned
from shopcrawl.extraction.page.pictures import is_picture_address, same_picture
from shopcrawl.extraction.reading import Reading
from shopcrawl.store import models
from shopcrawl.store.answers import StandingAnswers, to_read_again
from shopcrawl.store.columns import storable_text
from shopcrawl.store.conversion import CORRECTED, is_bare, refit
from shopcrawl.store.definitions import Definitions
from shopcrawl.store.handover import Handover
from shopcrawl.store.items import Findings, Listing, item_ids, save_items
from shopcrawl.store.pages import Visit
from shopcrawl.store.prices.points import write_history
from shopcrawl.store.rows import save_rows
from shopcrawl.store.shop.bulk import chunks
from shopcrawl.store.value import Presence, Value, alternative, write_values
from shopcrawl.store.watch.suspects import SuspectFinder

CHANGED_SINCE_DECISION = message(
    "value.changed_since_decision", "The printed text has changed since a person decided on it."
)
UNIT_IN_DOUBT = message("value.unit_changed", "The page prints no unit, and the parameter's unit has changed.")


class Sighted(NamedTuple):
    """Where and when an item was read."""

    page_id: int
    language: str | None
    snapshot_id: int
    run_id: int
    at: datetime


def save_values(connection: sa.Connection, run_id: int, visits: Sequence[Visit], snapshot_ids: dict[str, int]) -> None:
    known, listings = item_ids(connection, {visit.page_id for visit in visits}), []
    for visit in visits:
        listings.append(listing := save_items(connection, visit.page_id, visit.reading, known[visit.page_id]))
        known[visit.page_id] = list(listing.findings)[1:]
    save_rows(connection, {row_id: rows for each in listings for row_id, rows in each.rows.items()})
    stored = _load(connection, list({row_id for each in listings for row_id in each.findings}))
    before = {(row_id, key) for row_id, values in stored.items() for key in values}
    keys = {key for _, key in before} | {key for each in listings for own in each.findings.values() for key in own}

    merge = _Merge(connection, Definitions(connection, keys), run_id, snapshot_ids)
    for visit, listing in zip(visits, listings, strict=True):
        merge.visit(visit, listing, stored)
    visited = {
        row_id: visit.reading.fetched_at if visit.reading else None
        for visit, listing in zip(visits, listings, strict=True)
        for row_id in listing.findings
    }
    write_values(connection, (value for values in stored.values() for value in values.values()), visited)
    if retired := [{"row": row_id, "key": key} for row_id, key in before if key not in stored[row_id]]:
        own = (models.values.c.page_id == sa.bindparam("row")) & (models.values.c.parameter == sa.bindparam("key"))
        connection.execute(sa.delete(models.values).where(own), retired)
    write_history(connection, merge.history)


def _load(connection: sa.Connection, ids: list[int]) -> dict[int, dict[str, Value]]:
    stored: dict[int, dict[str, Value]] = defaultdict(dict)
    for some in chunks(ids):
        for row in connection.execute(sa.select(models.values).where(models.values.c.page_id.in_(some))).mappings():
            stored[row["page_id"]][row["parameter"]] = Value.from_row(row)
    return stored


class _Merge:
    def __init__(
        self, connection: sa.Connection, definitions: Definitions, run_id: int, snapshot_ids: dict[str, int]
    ) -> None:
        self._definitions, self._run_id, self._snapshot_ids = definitions, run_id, snapshot_ids
        self.history: list[dict[str, Any]] = []
        self._suspects = SuspectFinder(connection, self.history)
        self._answers = StandingAnswers(connection)

    def visit(self, visit: Visit, listing: Listing, stored: dict[int, dict[str, Value]]) -> None:
        handover = Handover(visit.page_id, listing, stored)
        if visit.reading and listing.listed:
            self._keep_shared(visit.page_id, listing, stored[visit.page_id], visit.reading)
        for row_id, yielded in listing.findings.items():
            self._merge_row(visit, row_id, stored[row_id], yielded, handover)

    def _keep_shared(self, page_id: int, listing: Listing, values: dict[str, Value], reading: Reading) -> None:
        """Moves to the history those values of a page's own row that are now its items' own. They are not missing."""
        of_items = {key for row_id in listing.listed for key in listing.findings[row_id]}
        for key in of_items & values.keys():
            found, old = listing.findings[page_id].get(key), values[key]
            is_shared = found and (found[0].relevance >= ANSWERED or old.relevance < ANSWERED)
            # What a person decided for a single product does not hold for all of its variants.
            if not is_shared or (page_id in listing.ended and old.decision):
                self.history.append(values.pop(key).row() | {"replaced_at": reading.fetched_at, "alternatives": []})

    def _merge_row(
        self, visit: Visit, row_id: int, values: dict[str, Value], yielded: Findings, handover: Handover
    ) -> None:
        reading = visit.reading
        for key in values | yielded:
            if self._definitions.is_retired(visit.category, key):
                continue
            parameter, old = self._definitions.definition(visit.category, key), values.get(key)
            if old and parameter and self._has_moved(visit, key):
                refit(old, parameter)
            findings = yielded.get(key)
            if reading and old and (_was_furniture(old, reading, findings) or _is_refused(old, findings or [])):
                if old.decision:
                    continue
                self.history.append(values.pop(key).row() | {"replaced_at": reading.fetched_at, "alternatives": []})
                old = None
            if reading and findings and findings[0].text.strip():
                # A lesson does not replace a text that a person has decided on.
                if old and old.decision and any(each.text == old.text for each in unlearned(findings)[:1]):
                    findings = findings if findings[0].text == old.text else unlearned(findings)
                snapshot_id = self._snapshot_ids[reading.page.html]
                place = Sighted(row_id, reading.page.language, snapshot_id, self._run_id, reading.fetched_at)
                new = observed(place, key, findings, parameter)
                old = old or handover.inherited(new)
                values[key] = self._successor(old, new, parameter, findings) if old else new
                if values[key] is new:
                    self._suspects.check(new, old, reading, parameter)
                    new.reopened = new.reopened or handover.doubt(new)
                self._answers.apply(values[key], reading.domain, parameter)
            elif old:
                _miss(old)

    def _has_moved(self, visit: Visit, key: str) -> bool:
        """Whether the page is now in a category that defines the parameter differently."""
        if visit.category == visit.previous_category:
            return False
        now, before = (self._definitions.definition(each, key) for each in (visit.category, visit.previous_category))
        return now != before

    def _successor(self, old: Value, new: Value, parameter: Parameter | None, findings: list[Finding]) -> Value:
        """The value that stays current: the old one brought up to date, or the new one if it is a change."""
        stored, old = old, to_read_again(old) if new.relevance >= ANSWERED else old
        if _is_same_picture(old, new):
            old.text, old.value = new.text, old.value if old.read_type == CORRECTED else new.value
        same_print = (old.text, old.label) == (new.text, new.label)
        unit_in_doubt = parameter is not None and is_bare(replace(new, read_unit=old.read_unit), parameter)
        unchanged = (old.text, old.meaning) == (new.text, new.meaning)
        # The same print keeps its meaning where a person has vouched for it, or only the catalog gives it another.
        unchanged |= same_print and (unit_in_doubt or (old.decision is not None and old.misfit is None))
        unchanged |= old.decision == Status.REJECTED and old.text == new.text

        only_suggested = new.relevance < ANSWERED and old.status is not Status.SUGGESTED
        if only_suggested and not (unchanged and old.decision):
            _miss(old)
            old.alternatives = [alternative(finding) for finding in findings]
            return old
        if unchanged:
            _see_again(old, new)
            return old
        self.history.append(stored.row() | {"replaced_at": new.found_at, "alternatives": []})
        new.reopened = CHANGED_SINCE_DECISION if old.decision else old.reopened
        if unit_in_doubt and new.relevance >= ANSWERED:
            new.reopened = UNIT_IN_DOUBT
        return new


def observed(place: Sighted, key: str, findings: list[Finding], parameter: Parameter | None) -> Value:
    best, *others = findings
    value = Value(
        page_id=place.page_id,
        parameter=key,
        text=storable_text(best.text),
        label=best.label and storable_text(best.label),
        language=place.language,
        read_type=parameter.type.value if parameter else None,
        read_unit=best.unit,
        relevance=best.relevance,
        method=best.method,
        rule=best.rule,
        note=best.note,
        alternatives=[alternative(finding) for finding in others],
        snapshot_id=place.snapshot_id,
        run_id=place.run_id,
        found_at=place.at,
        seen_at=place.at,
        pdf_page=best.pdf_page,
    )
    value.take_meaning(best)
    # The catalog has changed since the text was read.
    if parameter and parameter.unit and parameter.unit != best.unit:
        refit(value, parameter)
    return value


def _is_same_picture(old: Value, new: Value) -> bool:
    """Whether the address of a picture has changed only in its cache-buster."""
    is_picture = new.parameter == "image" or is_picture_address(new.text)
    return is_picture and old.text != new.text and same_picture(old.text, new.text)


def _was_furniture(old: Value, reading: Reading, findings: list[Finding] | None) -> bool:
    """Whether the site's profile has withdrawn a value. The page has not lost it, so nobody need be asked."""
    if not reading.evidence or (old.label, old.text) not in reading.evidence.withdrawn:
        return False
    return not findings or (findings[0].relevance < ANSWERED and old.status is not Status.SUGGESTED)


def _is_refused(old: Value, findings: list[Finding]) -> bool:
    """Whether a negative example has withdrawn a value. A person has spoken, so nobody need be asked."""
    is_refused = any(each.method == ABSENT for each in findings) and findings[0].relevance < ANSWERED
    return is_refused and old.status is not Status.SUGGESTED


def _miss(value: Value) -> None:
    if value.presence == Presence.PRESENT:
        value.presence = Presence.MISSING


def _see_again(old: Value, new: Value) -> None:
    """The value keeps the run and time of its first finding, and the page that a person decided on."""
    if not old.decision:
        old.snapshot_id = new.snapshot_id
    old.seen_at, old.presence, old.alternatives = new.seen_at, Presence.PRESENT, new.alternatives
    old.relevance, old.method, old.rule, old.note = new.relevance, new.method, new.rule, new.note
    old.pdf_page = new.pdf_page
    if old.meaning == new.meaning:
        old.label, old.language, old.read_type, old.read_unit = new.label, new.language, new.read_type, new.read_unit
        # A confirmation from before the catalog changed does not vouch for the new meaning.
        if old.decision != Status.CONFIRMED:
            old.misfit = new.misfit
