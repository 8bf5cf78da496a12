"""Starts `shopcrawl` and `scrapy` for the tests as forks of a process that has imported their libraries already.

Imports take over a second, which is most of a small crawl. Each command is still a process of its own, with its own
environment, folder, output and exit status.
"""

import gc
import json
import os
import runpy
import signal
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

LONGEST_SECONDS = 300
# None of these reads the environment or installs Twisted's reactor as it is imported.
PRELOADED = (
    "alembic.command",
    "pint",
    "rich.console",
    "rich.table",
    "scrapy.cmdline",
    "shopcrawl.cli",
    "shopcrawl.pipelines.sql",
    "sqlalchemy.dialects.postgresql",
    "sqlalchemy.dialects.sqlite",
)
_idle = []


def run(command, folder, environment):
    """As `subprocess.run` with captured text. Threads may call it at once."""
    try:
        server = _idle.pop()
    except IndexError:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        server = subprocess.Popen([sys.executable, "-P", __file__], **pipes)
    with tempfile.TemporaryDirectory() as scratch:
        outputs = [Path(scratch, "stdout"), Path(scratch, "stderr")]
        print(json.dumps([command, folder, environment, outputs], default=str), file=server.stdin, flush=True)
        status = int(server.stdout.readline())
        _idle.append(server)
        return subprocess.CompletedProcess(command, status, *(path.read_text("utf-8") for path in outputs))


def _serve():
    """Returns a request only in the fork that is to carry it out. Ends when the tests close its input."""
    for module in PRELOADED:
        import_module(module)
    # Otherwise each fork's collector would go through all that was imported, and so copy its memory.
    gc.freeze()
    while request := sys.stdin.readline():
        if not (child := os.fork()):
            return json.loads(request)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
    sys.exit()


def _become(command, folder, environment, outputs):
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for descriptor, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND), descriptor)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    signal.alarm(LONGEST_SECONDS)
    sys.argv = command
    runpy.run_path(command[0], run_name="__main__")


if __name__ == "__main__":
    _become(*_serve())
