"""Taking a board away, as a link or as a picture."""

import pytest
from learner import go_to

LINK = "board=%5B%5B0,-5%5D,%5B%23,-1%5D%5D&cap=9"


def test_a_copied_link_holds_the_board_the_rules_and_the_view(page):
    page.visit(LINK)
    go_to(page, "play")
    page.click("#copy-link")
    assert page.text("#toast").startswith("Link copied.")
    assert page.clipboard() == page.address(f"{LINK}&view=play")


# MiniBrowser asks where to save, in a dialog that its driver cannot reach.
@pytest.mark.only_in("chromium", "firefox")
def test_a_picture_is_downloaded(page):
    page.visit(LINK)
    page.click("#download")
    file = page.engine.downloads / "route.svg"
    page.wait_until(lambda: file.exists() and file.read_bytes().endswith(b"</svg>\n"))
    assert b"<title>Least starting health: 7</title>" in file.read_bytes()
