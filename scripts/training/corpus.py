"""Reads a corpus: a folder with `cases.jsonl` (or `.jsonl.gz`), and its documents in `pages/ID.html.gz`."""

import gzip
import json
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


def is_set_aside(site: str) -> bool:
    """A third of the sites, whose misses nobody reads, so that their figures hold for sites never met."""
    return zlib.crc32(site.removeprefix("www.").partition(".")[0].encode()) % 3 == 0
