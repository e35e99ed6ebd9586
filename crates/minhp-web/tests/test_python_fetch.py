"""Fetching Python, from a server on this computer that is slow, hangs or alters a byte."""

import contextlib
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from coder import check, choose_language, packed_python, verdict
from command import ROOT

PINS = ROOT / "crates/minhp-web/page/code/pyodide"
PATIENCE_SECONDS = 3
PIECES = 8


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        server, name = self.server, self.path[1:]
        server.asked.append(name)
        way = server.way if name == "python_stdlib.zip" else "sound"
        body = bytearray((packed_python("pyodide") / name).read_bytes())
        if way == "hangs up":
            return
        if way == "alters":
            body[len(body) // 2] ^= 1
        size = len(body) // PIECES + 1
        pause = {"slow": PATIENCE_SECONDS / 6, "hangs": None}.get(way, 0)
        with contextlib.suppress(ConnectionError):
            self.send_response(200)
            self.send_header("Access-Control-Allow-Origin", "*")
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            for start in range(0, len(body), size):
                self.wfile.write(body[start : start + size])
                server.closing.wait(pause)

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(page):
    """The server, which the page under test now names in place of the public one."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.asked, server.closing = [], threading.Event()
        threading.Thread(target=server.serve_forever).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        text = page.playground.read_text(encoding="utf-8")
        text = text.replace((PINS / "address.txt").read_text().strip(), address)
        text = re.sub(r'(?<=patience-seconds=")\d+', str(PATIENCE_SECONDS), text)
        assert f"connect-src blob: {address};" in text
        page.playground.write_text(text, encoding="utf-8")
        page.expected_complaints += [address, "blob:"]
        yield server
        server.closing.set()
        server.shutdown()


def test_python_is_fetched_only_when_asked_and_run_only_as_pinned(page, mirror):
    page.visit("view=code")
    choose_language(page, "Python")
    assert check(page, "def calculateMinimumHP(board): return 1") == ""
    names = (PINS / "digests.txt").read_text().split()[1::2]
    size = sum((packed_python("pyodide") / name).stat().st_size for name in names)
    assert f"{size / 1e6:.1f} MB" in page.text(".fetch")
    assert mirror.asked == []

    for mirror.way, words in [
        ("hangs up", "there is no network"),
        ("alters", "did not match its pinned digest"),
        ("hangs", f"sent nothing for {PATIENCE_SECONDS} seconds"),
    ]:
        page.click(".fetch button")
        assert verdict(page) == "No verdict"
        assert words in page.text("#code .result")
        assert page.text("#code").count("With no network") == 1

    page.click(".fetch button")
    page.wait_until(
        lambda: re.search(r"[1-9][\d.]+ MB so far", page.text("#code .step"))
    )
    page.click("#code .stop")
    assert verdict(page) == "Stopped"

    mirror.way = "slow"
    page.click(".fetch button")
    assert verdict(page) == "Wrong answer", page.text("#code .result")
