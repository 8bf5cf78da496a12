"""Commands that keep running, and a shop whose crawl can be held at a known point."""

import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import psutil

from tests.operating import product

YEARLY = "schedule: yearly\nrules:\n  weight: {label: Hmotnost}\n"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.1)
    return result


class Gate(dict):
    """A shop's pages. Once `after` products have been asked for, the others wait until it opens."""

    def __init__(self, pages, after):
        super().__init__(pages)
        self.left, self.reached, self.opened = after, threading.Event(), threading.Event()

    def get(self, path, default):
        self.left -= path.startswith("/p")
        if self.left < 0:
            self.reached.set()
            self.opened.wait(120)
        return super().get(path, default)


def stocked(shop, count, unit="g"):
    """Returns the weights that a crawl should store."""
    shop.stock({f"/p{n}": product(f"Foto {n}", Hmotnost=f"{100 + n} {unit}") for n in range(count)})
    return {f"/p{n}": 100 + n for n in range(count)}


def kill_with_children(process):
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(process.pid)
        for each in [parent, *parent.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                each.kill()
    process.wait()


@contextmanager
def running(operator, program, *arguments):
    """The process has `output()`, which gives what it has printed so far."""
    log = operator.root / f"{uuid4().hex}.log"
    with log.open("w") as out:
        command = [Path(sys.executable).parent / program, *arguments]
        process = subprocess.Popen(command, cwd=operator.root, env=operator.env, stdout=out, stderr=out)
    process.output = log.read_text
    try:
        yield process
    finally:
        if process.poll() is None:
            kill_with_children(process)
        print(process.output())
    assert "Traceback" not in process.output()
