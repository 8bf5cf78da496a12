"""Runs the conversion in a process of its own: pdfium is not thread-safe, and a bad file can hang or crash it."""

import logging
import os
import re
import subprocess
import sys

from shopcrawl.extraction.pdf.envelope import document
from shopcrawl.extraction.pdf.problems import MAX_BYTES, MAX_SECONDS

logger = logging.getLogger(__name__)
_HEADER = re.compile(rb"%PDF-\d\.\d")
_EDGE = 1024
"""Readers look this far for the header, and for the end mark."""


def is_pdf(body: bytes) -> bool:
    """By its content. A server's script may print something before the header, and a page may only quote one."""
    header = _HEADER.search(body, 0, _EDGE)
    return bool(header and (not body[: header.start()].strip(b"\xef\xbb\xbf \t\r\n") or b"%%EOF" in body[-_EDGE:]))


def pdf_to_html(body: bytes, seconds: float = MAX_SECONDS) -> str:
    """A file that cannot be read gives a document with no text, which `envelope.problem_of` explains."""
    if len(body) > MAX_BYTES:
        return document("", (), "too_large")
    command = [sys.executable, "-P", "-m", "shopcrawl.extraction.pdf.worker"]
    # Under Scrapyd the project is an egg that only this process's path knows.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    try:
        done = subprocess.run(command, input=body, capture_output=True, timeout=seconds, env=environment, check=False)
    except subprocess.TimeoutExpired:
        return document("", (), "too_slow")
    if done.returncode:
        logger.debug("The PDF reader ended with %s: %s", done.returncode, done.stderr.decode(errors="replace")[-2000:])
        return document("", (), "crashed")
    return done.stdout.decode()
