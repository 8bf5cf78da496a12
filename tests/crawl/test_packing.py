import gzip
import zlib
from random import Random

import brotli
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scrapy.exceptions import DownloadCancelledError

from shopcrawl.crawl.packing import BrokenBodyError, unpack, zstd
from tests.operating import product

PACKERS = [
    ("gzip", gzip.compress),
    ("deflate", zlib.compress),
    ("deflate", lambda body: zlib.compress(body, wbits=-15)),
    ("br", lambda body: brotli.compress(body, quality=1)),
    ("zstd", zstd.compress),
]


@given(st.sampled_from(PACKERS), st.integers(2, 50_000), st.integers(0, 200_000), st.data())
def test_a_body_comes_whole_or_not_at_all(packer, noise, spaces, data):
    (name, pack), body = packer, Random(0).randbytes(noise) + b" " * spaces
    packed = pack(body)
    assert unpack(packed, name, len(body)) == unpack(packed, name, 0) == body
    with pytest.raises(DownloadCancelledError):
        unpack(packed, name, len(body) - 1)
    with pytest.raises(BrokenBodyError):
        unpack(packed[: -data.draw(st.integers(1, len(packed)))], name, 0)


def test_gzip_may_come_in_parts_and_with_litter_after_it():
    assert unpack(gzip.compress(b"a") + gzip.compress(b"b") + b"\n<!-- cached -->", "gzip", 0) == b"ab"


def test_a_page_that_is_cut_short_is_tried_again_and_never_stored(operator, shop):
    def packed(name, pack, weight, cut=0):
        body = pack(product("A", "<p>Popis", Hmotnost=weight).encode())
        return 200, {"Content-Encoding": name}, body[: len(body) - cut]

    shop.stock({f"/{n}": [packed(*each, "9 kg", 4), packed(*each, "1 kg")] for n, each in enumerate(PACKERS)})
    operator.site(shop)
    operator.crawl()
    whole = {f"/{n}": 1000 for n in range(len(PACKERS))}
    assert operator.numbers() == whole

    shop.stock({f"/{n}": packed(*each, "9 kg", 4) for n, each in enumerate(PACKERS[:2])})
    assert "the answer broke off" in operator.crawl().stderr
    assert operator.numbers() == whole
    assert "the answer broke off" in operator.shopcrawl("extract", f"{shop.url}/0", status=1).stderr
