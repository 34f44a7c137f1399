"""How long to wait between attempts to reconnect."""

import random
from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Backoff:
    """Exponential delays with jitter, so that many clients do not retry in step."""

    first: float = 0.1
    ceiling: float = 5.0
    attempts: int = 6

    def delays(self) -> Iterator[float]:
        """Yield one delay in seconds for each attempt."""
        for attempt in range(self.attempts):
            limit = min(self.ceiling, self.first * 2**attempt)
            yield random.uniform(limit / 2, limit)
