"""Two processes match, learn and settle at the same time. Threads stand for them, held at the worst moment."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from shopcrawl.shop import refresh as refreshing
from shopcrawl.shop.learning import learner
from shopcrawl.store import Store, solitude
from shopcrawl.store.database import OutageError
from shopcrawl.workspace import Workspace
from tests.shop.learning.test_learned import WEIGHTS, crawl, last, right, sell


class Pause:
    """Holds the first caller of a function until another thread has ended, or has had to wait for it."""

    def __init__(self, monkeypatch, module, name):
        self.reached, self.over = threading.Event(), threading.Event()
        work, try_lock = getattr(module, name), solitude._try_lock

        def held(*arguments, **options):
            if not self.reached.is_set():
                self.reached.set()
                assert self.over.wait(60)
            return work(*arguments, **options)

        monkeypatch.setattr(module, name, held)
        monkeypatch.setattr(solitude, "_try_lock", lambda *given: try_lock(*given) or self.over.set())

    def between(self, first, second):
        with ThreadPoolExecutor(1) as thread:
            held = thread.submit(first)
            assert self.reached.wait(60)
            second()
            self.over.set()
            held.result()


def test_settling_does_not_clear_the_marks_that_another_is_to_learn_from(staff_anywhere, monkeypatch):
    staff, learn, settled = staff_anywhere, refreshing.learn, threading.Event()
    sell(staff)
    pause, second = Pause(monkeypatch, refreshing, "_settle_marked"), threading.current_thread()

    def learn_after_the_other(*arguments, **options):
        if threading.current_thread() is second:
            pause.over.set()
            assert settled.wait(60)
        learn(*arguments, **options)

    monkeypatch.setattr(refreshing, "learn", learn_after_the_other)
    pause.between(
        lambda: crawl(staff, Farbe=lambda _: "rot") or settled.set(),
        lambda: crawl(staff, "b.example", Schwerkraft=right),
    )

    assert last(staff) == WEIGHTS[-1]


def test_an_older_study_does_not_replace_a_newer_one(staff, monkeypatch):
    sell(staff)

    Pause(monkeypatch, learner, "_store").between(
        lambda: crawl(staff, Schwerkraft=right), lambda: crawl(staff, "b.example", Tíže=right)
    )

    assert staff.settled()["P11"] == (WEIGHTS[-1], "agreement")


def test_the_wait_has_an_end_and_keeps_no_writer_out(database_url, monkeypatch):
    monkeypatch.setattr(solitude, "LONGEST_WAIT_SECONDS", 0.1)
    with Store(database_url) as one, Store(database_url) as other:
        refused = pytest.raises(OutageError, match="another process")
        with solitude.alone(one.database), other.database.writing(), refused, solitude.alone(other.database):
            pass
        with solitude.alone(other.database):
            pass


def test_one_with_nothing_to_do_does_not_wait(staff):
    sell(staff)
    workspace = Workspace(staff.root)
    with Store(workspace.database_url) as store, solitude.alone(store.database):
        assert staff.settled()["P0"] == (WEIGHTS[0], "shop")
