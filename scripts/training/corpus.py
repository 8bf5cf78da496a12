"""Reads a corpus: a folder with `cases.jsonl` (or `.jsonl.gz`), and its documents in `pages/ID.html.gz`."""

import gzip
import json
import re
import unicodedata
import zlib
from pathlib import Path
from typing import Any

Case = dict[str, Any]


def read_cases(folder: Path) -> list[Case]:
    packed = folder / "cases.jsonl.gz"
    lines = gzip.decompress(packed.read_bytes()) if packed.exists() else (folder / "cases.jsonl").read_bytes()
    return [json.loads(line) for line in lines.splitlines() if line]


def read_body(folder: Path, case: Case) -> bytes:
    if "html" in case:
        return str(case["html"]).encode(case.get("encoding", "utf-8"))
    return gzip.decompress((folder / "pages" / f"{case['id']}.{case.get('type', 'html')}.gz").read_bytes())


def site_of(case: Case) -> str:
    """One name for a shop in all the corpora, so that it is left out of fitting whole."""
    return re.split("[.@]", case.get("site", case["id"]).removeprefix("www."))[0]


def plain(text: str) -> str:
    """Without the spaces, capitals and closing marks that make no difference to a printed text."""
    return "".join(unicodedata.normalize("NFKC", text).split()).strip(":,;.").casefold()


def is_set_aside(site: str) -> bool:
    """A third of the sites, whose misses nobody reads, so that their figures hold for sites never met."""
    return zlib.crc32(site.removeprefix("www.").partition(".")[0].encode()) % 3 == 0
