"""Keeps a site's profile up to date during a run, and the stored pages in step with it."""

from itertools import islice

from shopcrawl.crawl.summary import Summary
from shopcrawl.extraction.profile.advice import advise
from shopcrawl.extraction.profile.learning import learn_profile
from shopcrawl.extraction.profile.profile import Profile
from shopcrawl.extraction.profile.vouching import FEWEST
from shopcrawl.shop.rereading import PAGES_A_BATCH, reread_pages
from shopcrawl.store import profiles
from shopcrawl.store.batch import Batch
from shopcrawl.store.database import Database

_FIRST_LOOK, _GROWTH = 20, 4


class Profiling:
    def __init__(self, database: Database, summary: Summary) -> None:
        self._database, self._summary, self._site = database, summary, summary.site
        self._read, self._next_look = 0, _FIRST_LOOK
        self._site.profile = profiles.load_profile(database, self._site.domain)

    def note(self, batch: Batch) -> None:
        """Learns early and then ever more seldom, so that most pages of a first crawl are read only once."""
        self._read += sum(each.evidence is not None for each in batch.readings)
        if self._read >= self._next_look:
            self._next_look = _GROWTH * self._read
            self._learn()

    def finish(self, run_id: int) -> None:
        """Learns from all that is stored, and reads again the pages of which that makes something else."""
        self._learn()
        database, profile = self._database, self._site.profile
        for pages in profiles.read_with_others(database, self._site.domain, profile.digest):
            due = {each.id: each for each in pages if advise(profile, each.signs).digest != each.advice}
            profiles.mark_in_step(database, [each.id for each in pages if each.id not in due], profile.digest)
            waiting = iter(due.values())
            while batch := list(islice(waiting, PAGES_A_BATCH)):
                self._read_again(run_id, batch)
        redesign = profiles.last_redesign(database, self._site.domain, FEWEST)
        self._summary.redesigned = redesign.pages if redesign and redesign.run_id == run_id else 0

    def _learn(self) -> None:
        site = self._site
        profile = learn_profile(profiles.sample_signs(self._database, site.domain)) if site.file.profile else Profile()
        if profile != site.profile:
            profiles.save_profile(self._database, site.domain, profile)
            site.profile = profile

    def _read_again(self, run_id: int, pages: list[profiles.SignedPage]) -> None:
        database, known = self._database, self._site.catalog.categories
        ids = [each.id for each in pages]
        counted = profiles.seen_in(database, ids, run_id)
        before = profiles.shown_statuses(database, counted)
        wanted = [(each.url, each.category if each.category in known else None) for each in pages]
        readings = reread_pages(database, self._site, run_id, ids, wanted)
        self._summary.recount(len(readings), before, profiles.shown_statuses(database, counted))
