"""The process that reads a PDF from its input and writes HTML to its output."""

import sys

from shopcrawl.extraction.pdf.envelope import document
from shopcrawl.extraction.pdf.marks import read_sheets
from shopcrawl.extraction.pdf.problems import MAX_MEMORY, MAX_SECONDS, UnreadableError
from shopcrawl.extraction.pdf.writing import write_html


def convert(body: bytes) -> str:
    try:
        return write_html(*read_sheets(body))
    except UnreadableError as error:
        return document("", (), error.args[0])


def _limit_resources() -> None:
    """A small file can unpack to gigabytes. The limit on CPU time ends a worker whose parent was killed."""
    if sys.platform == "linux":
        import resource

        for kind, most in ((resource.RLIMIT_AS, MAX_MEMORY), (resource.RLIMIT_CPU, 2 * MAX_SECONDS)):
            hard = resource.getrlimit(kind)[1]
            resource.setrlimit(kind, (most if hard == resource.RLIM_INFINITY else min(most, hard), hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


if __name__ == "__main__":
    _limit_resources()
    sys.stdout.buffer.write(convert(sys.stdin.buffer.read()).encode(errors="replace"))
