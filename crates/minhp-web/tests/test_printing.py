"""A teacher's handouts, as the browser prints them."""

import base64
import json
import re
import zlib

import pytest
from command import minhp
from selenium.webdriver.common.print_page_options import PrintOptions

SIZES = [(4, 4), (1, 1), (40, 2), (2, 40), (12, 12)]


@pytest.mark.only_in("chromium", "firefox")
@pytest.mark.parametrize("show", ["blank", "needs"])
def test_each_board_prints_on_one_page_of_a4_or_letter(page, show):
    boards = "\n".join(json.dumps([[-3000] * cols] * rows) for rows, cols in SIZES)
    title, file = "A title that goes on and on. " * 20, page.folder / "handout.html"
    flags = ["--case=all", "--show", show, "--cap=999999", "--title", title]
    minhp("explain", *flags, "-o", file, stdin=boards)
    page.open(file)
    for paper in (PrintOptions.A4, PrintOptions.LETTER):
        options = PrintOptions()
        options.set_page_size(paper)
        pdf = base64.b64decode(page.driver.print_page(options))
        assert count_pages(pdf) == len(SIZES), paper


def count_pages(pdf: bytes) -> int:
    # Firefox keeps the list of pages in a compressed stream.
    streams = re.findall(rb"/ObjStm.*?stream\r?\n(.*?)endstream", pdf, re.DOTALL)
    whole = pdf + b"".join(
        zlib.decompressobj().decompress(stream) for stream in streams
    )
    return len(re.findall(rb"/Type\s*/Page\b", whole))
