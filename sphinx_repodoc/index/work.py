"""Do many pieces of work, each with a record of its reads, on several cores where that pays.

Forks also keep the main process small: what they load is freed when they end.
"""

import contextlib
import gc
import time
from array import array
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from sphinx_repodoc.index.index import Index, Unready
from sphinx_repodoc.processes import forked_map, may_fork, usable_cores

WORTH_SHARING_SECONDS = 0.12
_SECONDS_TO_HAND_OVER = 35e-6  # for each piece
_SAMPLE = 40
_MIN_STEP = 16  # a few pieces may be large ones, and must not all go into the sample
_MAX_PROCESSES = 4  # each loads much of the repository
_SHARE = 16  # a batch takes this part of what is left

Result = TypeVar("Result")


def do_work(
    index: Index, keys: Sequence[str], work: Callable[[str], Result], label: str
) -> Iterator[tuple[str, Result, "array[int]"]]:
    def do(key: str) -> tuple[str, Result, "array[int]"]:
        with index.trace.recording() as reads:
            result = work(key)
        return key, result, array("q", reads)

    def do_what_is_ready(batch: Sequence[str]) -> list[tuple[str, Result, "array[int]"]]:
        # This fork ends with the table, and its work makes few cycles.
        gc.disable()
        done = []
        for key in batch:
            with contextlib.suppress(Unready):
                done.append(do(key))
        return done

    # A sample tells how long the rest would take. The results are the same either way.
    start = time.process_time()
    finished = {key: do(key) for key in keys[:: max(_MIN_STEP, len(keys) // _SAMPLE)]}
    rest = [key for key in keys if key not in finished]
    each = (time.process_time() - start) / (len(finished) or 1)
    seconds = max(each - _SECONDS_TO_HAND_OVER, 0) * len(rest)
    # Other processes see only what is committed, and a commit would lose the list of changes.
    can_commit = index.store.is_on_disk and not index.changed
    if rest and seconds >= WORTH_SHARING_SECONDS and can_commit and may_fork():
        index.store.commit()
        index.release()
        processes = min(usable_cores(), _MAX_PROCESSES)
        for done in forked_map(do_what_is_ready, list(_shrinking(rest)), processes):
            finished |= {result[0]: result for result in done}
            index.progress(label, len(finished), len(keys))
    shown = len(finished)
    for number, key in enumerate(keys, 1):
        yield finished.pop(key) if key in finished else do(key)
        if number > shown:
            index.progress(label, number, len(keys))


def _shrinking(keys: Sequence[str]) -> Iterator[Sequence[str]]:
    """Neighbours load the same records, so batches start large. Small ones even out the end."""
    while keys:
        size = 1 + len(keys) // _SHARE
        yield keys[:size]
        keys = keys[size:]
