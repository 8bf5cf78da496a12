"""`shopcrawl studio`, started and entered as a person does."""

import re
import signal
import subprocess
from contextlib import contextmanager

import pytest

PASSWORD = "příliš žluťoučký kůň"


@contextmanager
def served(operator, *options):
    """The command as a process of its own, and the addresses that it has printed."""
    command = [operator.programs / "shopcrawl", "studio", "--port", "0", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=operator.root, env=operator.env, **pipes) as process:
        try:
            printed = ""
            while "Ctrl+C" not in printed:
                printed += process.stdout.readline() or pytest.fail(process.stderr.read())
            yield re.findall(r"http://127.0.0.1:\S+", printed)
        finally:
            process.send_signal(signal.SIGTERM)
        assert "Traceback" not in process.stderr.read()


def set_up(client, link, **headers):
    form = client.get(link, headers=headers)
    fields = {"csrf": re.search(r'name="csrf" value="(\w+)"', form.text)[1], "name": "správa", "password": PASSWORD}
    return client.post(link, data=fields, headers=headers | {"Cookie": form.headers["set-cookie"].partition(";")[0]})
