"""Time and peak memory of a run over a generated Heureka feed, served on loopback. Arguments: [ITEMS]"""

import resource
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from subprocess import run

from shopcrawl.workspace import Workspace
from tests.operating import PROGRAMS, Operator

SHOP_SHARE = 20
"""The shop sells one item in so many."""
DESCRIPTION = "Spolehlivý pomocník do dílny i na zahradu. " * 12


def ean(number):
    digits = f"859{number:08}1"
    return digits + str(-sum(int(digit) * (3 if at % 2 else 1) for at, digit in enumerate(digits)) % 10)


def item(number):
    rows = {"Hmotnost": f"{900 + number % 700} g", "Barva": "černá", "Šířka": f"{10 + number % 9} cm", "Řada": "Profi"}
    parameters = "".join(
        f"<PARAM><PARAM_NAME>{name}</PARAM_NAME><VAL>{text}</VAL></PARAM>" for name, text in rows.items()
    )
    return (
        f"<SHOPITEM><ITEM_ID>A{number}</ITEM_ID><PRODUCTNAME>Vrtačka Zorvex V{number}</PRODUCTNAME>"
        f"<EAN>{ean(number)}</EAN><MANUFACTURER>Zorvex</MANUFACTURER><PRICE_VAT>{990 + number % 5000}</PRICE_VAT>"
        f"<DESCRIPTION>{DESCRIPTION}</DESCRIPTION>{parameters}</SHOPITEM>\n"
    )


def main(count):
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        Workspace(root).create()
        operator = Operator(root)
        with (root / "feed.xml").open("w", encoding="utf-8") as file:
            file.write("<SHOP>\n")
            file.writelines(map(item, range(count)))
            file.write("</SHOP>\n")
        own = (f"P{number};Vrtačka Zorvex V{number};{ean(number)}\n" for number in range(0, count, SHOP_SHARE))
        operator.write("own.csv", "Kód;Název;EAN\n" + "".join(own))
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        operator.write("rules/big.feed.yaml", f"feed: {{url: 'http://127.0.0.1:{server.server_port}/feed.xml'}}\n")
        command = partial(run, cwd=root, env=operator.env, check=True)
        command([PROGRAMS / "shopcrawl", "import", "own.csv"])

        started, before = time.monotonic(), resource.getrusage(resource.RUSAGE_CHILDREN)
        command([PROGRAMS / "scrapy", "crawl", "big.feed"])
        seconds, usage = time.monotonic() - started, resource.getrusage(resource.RUSAGE_CHILDREN)

        [(settled,)] = operator.sql("SELECT count(*) FROM shopcrawl_settled_values WHERE origin = 'feed'")
        cpu = usage.ru_utime + usage.ru_stime - before.ru_utime - before.ru_stime
        print(f"{count} items, {(root / 'feed.xml').stat().st_size / 1e6:.0f} MB of XML, {settled} values settled")
        print(f"{seconds:.0f} s, {cpu:.0f} s of CPU, peak {usage.ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
