"""Note what each piece of work reads, so that it is redone exactly when one of the answers changes.

A *question* is a number that stands for one thing that can be asked, such as "what does pool.py
define under the name `get`?". Its high bits name the table that answers it. Two questions may
share a number, which only costs needless work.
"""

import contextlib
import hashlib
from collections.abc import Callable, Hashable, Iterator
from operator import attrgetter
from typing import Any, Generic, TypeVar, TypeVarTuple

KEY_BITS = 47
MAX_DEPTH = 100
"""Re-exports, aliases and bases are followed this far; Python's own stack is the reason."""

_MAX_REMEMBERED = 130_000
_OF_ONE_PIECE = ("reads", "open", "top", "doubtful", "depth", "peak", "cycles", "cuts")
_STATE = attrgetter(*_OF_ONE_PIECE)

Arguments = TypeVarTuple("Arguments")
Answer = TypeVar("Answer")


class _Bits(dict[object, int]):
    """Faster than `lru_cache`, which also writes to its memory on every hit."""

    def __missing__(self, key: object) -> int:
        if len(self) > _MAX_REMEMBERED:
            self.clear()
        digest = hashlib.blake2b(str(key).encode("utf-8", "surrogatepass"), digest_size=6).digest()
        bits = self[key] = int.from_bytes(digest) >> 48 - KEY_BITS
        return bits


bits_of: Callable[[object], int] = _Bits().__getitem__
"""Gives the low bits of a question. Those of several keys are combined with `^`."""


class Trace:
    """The state of the piece of work that is under way."""

    __slots__ = ("memos", "remembered", *_OF_ONE_PIECE)

    def __init__(self) -> None:
        self.memos: list[dict[Any, Any]] = []
        self.remembered = 0
        self._begin()

    def _begin(self) -> None:
        self.reads: set[int] = set()
        self.open: set[object] = set()  # answers that are being worked out
        self.top: object = None  # the innermost of them
        self.doubtful: dict[object, object] = {}  # answers that hold for this piece of work alone
        self.depth = self.peak = 0
        self.cycles = self.cuts = 0  # how often a search met itself, or the limit on depth

    @contextlib.contextmanager
    def recording(self) -> Iterator[set[int]]:
        """Start a piece of work, and give the set that collects its reads."""
        outer = _STATE(self)
        self._begin()
        try:
            yield self.reads
        finally:
            for name, value in zip(_OF_ONE_PIECE, outer, strict=True):
                setattr(self, name, value)
            if self.remembered > _MAX_REMEMBERED:
                self.forget()

    def forget(self) -> None:
        """Empty every memo, to bound the memory. No answer depends on what they hold."""
        self.remembered = 0
        for known in self.memos:
            known.clear()


class Memo(Generic[*Arguments, Answer]):
    """Remembers a function's answers in memory, and whoever gets one has read all that it read.

    A plain cache would hide those reads from its second user.

    A function that may come back to itself needs a *fallback*, its answer within a cycle or past
    `MAX_DEPTH`. What rests on a fallback depends on where the search began. So it is not shared
    with other pieces of work, and the order in which they are done changes nothing.
    """

    __slots__ = ("_compute", "_fallback", "_known", "_trace")

    def __init__(
        self,
        trace: Trace,
        compute: Callable[[*Arguments], Answer],
        fallback: Callable[[*Arguments], Answer] | None = None,
    ) -> None:
        self._trace = trace
        self._compute = compute
        self._fallback = fallback
        self._known: dict[Hashable, tuple[Answer, tuple[int, ...], int]] = {}
        trace.memos.append(self._known)

    def get(self, *arguments: *Arguments) -> Answer:
        trace = self._trace
        known = self._known.get(arguments)
        if known is not None:
            answer, reads, height = known
            reach = trace.depth + height
            if reach <= MAX_DEPTH:
                trace.reads.update(reads)
                if reach > trace.peak:
                    trace.peak = reach
                return answer
        mark, depth = (self, arguments), trace.depth
        if doubtful := trace.doubtful:
            if mark in doubtful:
                trace.cycles += 1
                return doubtful[mark]  # type: ignore[return-value]
            if (mark, depth) in doubtful:
                trace.cuts += 1
                return doubtful[mark, depth]  # type: ignore[return-value]
        if self._fallback:
            if mark in trace.open:
                # An answer that asks for itself directly does so wherever the search began.
                trace.cycles += mark != trace.top
                return self._fallback(*arguments)
            if depth >= MAX_DEPTH:
                trace.cuts += 1
                return self._fallback(*arguments)
            trace.open.add(mark)
            trace.depth += 1
        outer, top, peak, cycles, cuts = (
            trace.reads,
            trace.top,
            trace.peak,
            trace.cycles,
            trace.cuts,
        )
        own = trace.reads = set()
        trace.top, trace.peak = mark, trace.depth
        try:
            answer = self._compute(*arguments)
        finally:
            height = trace.peak - depth
            outer |= own
            trace.reads, trace.top, trace.depth = outer, top, depth
            if peak > trace.peak:
                trace.peak = peak
            trace.open.discard(mark)
        if trace.cuts != cuts:
            doubtful[mark, depth] = answer
        elif trace.cycles != cycles:
            doubtful[mark] = answer
        else:
            self._known[arguments] = (answer, tuple(own), height)
            trace.remembered += 1
        return answer
