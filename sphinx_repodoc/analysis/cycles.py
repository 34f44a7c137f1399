"""The shortest import cycle through each file, as far as a bounded search finds it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sphinx_repodoc.components import components

# Without these, the work would grow with the square of a cycle's size.
MAX_LENGTH = 50
MAX_STEPS = 20_000


class Cycle(NamedTuple):
    chain: tuple[str, ...]  # from the file round to the one that imports it; empty if not found
    tangle: int  # for want of a chain: how many files all reach each other, this one among them
    onward: str  # and the first of them that it imports


def find_cycles(paths: Sequence[str], imports: Sequence[Sequence[int]]) -> dict[str, Cycle]:
    cycles = {}
    for group in components(imports):
        members = set(group)
        inside = {file: [other for other in imports[file] if other in members] for file in group}
        importers: dict[int, set[int]] = {file: set() for file in group}
        for file in group:
            for other in inside[file]:
                importers[other].add(file)
        for file in group if len(group) > 1 else ():
            chain = tuple(paths[link] for link in _shortest(file, inside, importers[file]))
            cycles[paths[file]] = Cycle(chain, 0 if chain else len(group), paths[inside[file][0]])
    return cycles


def _shortest(start: int, imports: Mapping[int, Sequence[int]], ends: set[int]) -> list[int]:
    chains = {start: [start]}
    queue, steps = [start], 0
    for file in queue:
        if steps > MAX_STEPS or len(chains[file]) >= MAX_LENGTH:
            break
        for other in imports[file][:MAX_STEPS]:
            steps += 1
            if other not in chains:
                chains[other] = [*chains[file], other]
                if other in ends:
                    return chains[other]
                queue.append(other)
    return []
