from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def at_the_top_of_the_repository(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[3])
