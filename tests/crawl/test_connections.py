"""Each way in which a connection fails, on loopback, as a crawl and as the studio tell it."""

import socket
import ssl
import subprocess
import time
from contextlib import ExitStack
from http.cookiejar import CookieJar

import pytest

from shopcrawl.base.translation import translate
from shopcrawl.store import Store
from shopcrawl.store.watch.runs import past_runs
from shopcrawl.studio.fetching import FetchError
from shopcrawl.studio.fetching.download import download
from tests.operating import Shop


def secured(shop, folder, names):
    make = f"openssl req -x509 -newkey ed25519 -nodes -subj /CN=x -addext subjectAltName={names}"
    key, certificate = folder / "key.pem", folder / "cert.pem"
    subprocess.run([*make.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    shop.socket = context.wrap_socket(shop.socket, server_side=True)
    return shop


@pytest.fixture
def broken(tmp_path):
    """The start of each address's cause in Czech."""
    with ExitStack() as stack:
        signed, foreign = (secured(Shop(), tmp_path, names) for names in ("IP:127.0.0.1", "DNS:jiny.example"))
        signed, foreign, plain, mute = map(stack.enter_context, (signed, foreign, Shop(), Shop()))
        mute.process_request = lambda request, _: mute.shutdown_request(request)
        # Bound, so that the port is ours, but not listening.
        closed = stack.enter_context(socket.socket())
        closed.bind(("127.0.0.1", 0))
        yield {
            f"https://127.0.0.1:{signed.server_port}/": "certifikát webu",
            f"https://127.0.0.1:{foreign.server_port}/": "certifikát webu",
            f"https://127.0.0.1:{plain.server_port}/": "nepodařilo se navázat zabezpečené spojení",
            f"{mute.url}/": "spojení s webem selhalo",
            f"http://127.0.0.1:{closed.getsockname()[1]}/": "web spojení odmítl",
        }


def test_a_crawl_tells_why_a_connection_failed(operator, broken):
    operator.write("rules/127.0.0.1.yaml", f"start_urls: {list(broken)}\npace: {{delay: 0}}\n")

    told = operator.crawl("-s", "RETRY_TIMES=0", status=1).stderr

    with Store(operator.database_url) as store, store.database.reading() as connection:
        errors = [each for each in next(past_runs(connection)).errors if each.url in broken]
    assert len(errors) == len(set(broken.values())), told
    for each in errors:
        assert broken[each.url] in translate(each.cause, "cs")
    assert not any(word in told.lower() for word in ("twisted", "openssl", "<")), told


def test_the_studio_tells_the_same(broken):
    for url, cause in broken.items():
        with pytest.raises(FetchError) as failure:
            download(url, CookieJar(), time.monotonic() + 60, private=True)
        assert translate(failure.value.cause, "cs").startswith(cause)
