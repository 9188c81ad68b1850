"""Short runs of the long trials."""

import json

import pytest


@pytest.mark.starts_harness
def test_kills_freezes_and_accidents(iris):
    report = json.loads(iris("bench", "faults", "chaos", "--faults", 8, "--seed", 3, "--json").stdout)
    assert report["violations"] == []
    assert list(report["faults"].values()) == [1] * 8


@pytest.mark.starts_harness
def test_sessions_at_once_beside_a_deaf_client(iris):
    report = json.loads(iris("bench", "faults", "soak", "--sessions", 12, "--steps", 120, "--json").stdout)
    assert report["violations"] == []
    assert report["steps"] == 120
