"""Delays grow, and stay under their ceiling."""

from framelink import Backoff


def test_delays_stop_growing_at_the_ceiling():
    backoff = Backoff(first=1, ceiling=4, attempts=5)
    delays = list(backoff.delays())
    assert delays[0] <= 1
    assert all(2 <= delay <= 4 for delay in delays[2:])
