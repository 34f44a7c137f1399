"""Which files depend on which: directly, transitively and in cycles."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from sphinx_repodoc.analysis.links import FileLinks, Resolvers, each_link
from sphinx_repodoc.linking.catalog import Catalog, File


class Edge(NamedTuple):
    file: int  # the other end
    line: int  # of the import, in the file that has it


class Graph:
    """All lists are indexed by file id."""

    def __init__(self, catalog: Catalog, links: Sequence[FileLinks], resolvers: Resolvers) -> None:
        files = catalog.files
        self.imports: list[dict[int, int]] = [{} for _ in files]  # imported file to line
        self.importers: list[list[Edge]] = [[] for _ in files]
        self.referrers: list[list[Edge]] = [[] for _ in files]
        self._eager: list[list[int]] = [[] for _ in files]
        for file in files:
            self._add_imports(file, links[file.id])
            if resolvers(file).links_are_dependencies:
                self._add_links(file, links[file.id])
            for other, line in self.imports[file.id].items():
                self.importers[other].append(Edge(file.id, line))

    def _add_imports(self, file: File, links: FileLinks) -> None:
        referred: dict[int, int] = {}
        for found, located in zip(file.outline.imports, links.imports, strict=True):
            for other in located.files:
                if other == file.id:
                    continue
                if found.is_reference:
                    referred.setdefault(other, found.line)
                    continue
                self.imports[file.id].setdefault(other, found.line)
                if not found.deferred:
                    self._eager[file.id].append(other)
        for other, line in referred.items():
            self.referrers[other].append(Edge(file.id, line))

    def _add_links(self, file: File, links: FileLinks) -> None:
        imports = self.imports[file.id]
        for link in each_link(file, links):
            if link.target.file != file.id and link.target.file not in imports:
                imports[link.target.file] = file.record.lines.line_of(link.start)

    @cached_property
    def dependents(self) -> list[int]:
        """For each file, all the others that reach it, as a set of bits by file id."""
        importers = [[edge.file for edge in edges] for edges in self.importers]
        reach = [0] * len(importers)
        for component in _components(importers):
            bits = 0
            for member in component:
                for other in importers[member]:
                    bits |= reach[other] | 1 << other
            for member in component:
                reach[member] = bits
        return [bits and bits & ~(1 << file) for file, bits in enumerate(reach)]

    @cached_property
    def _cycle_members(self) -> dict[int, frozenset[int]]:
        groups = (frozenset(group) for group in _components(self._eager) if len(group) > 1)
        return {member: group for group in groups for member in group}

    def cycle(self, start: int) -> list[int]:
        """Return the shortest chain of imports from *start* back to itself, or nothing."""
        members = self._cycle_members.get(start, frozenset())
        came_from: dict[int, int] = {}
        queue = deque([start] if members else [])
        while queue:
            file = queue.popleft()
            for other in self._eager[file]:
                if other == start:
                    chain = [file]
                    while chain[-1] != start:
                        chain.append(came_from[chain[-1]])
                    return chain[::-1]
                if other in members and other not in came_from:
                    came_from[other] = file
                    queue.append(other)
        return []


def _components(edges: Sequence[Sequence[int]]) -> Iterator[list[int]]:
    """Yield strongly connected components, each after all that it reaches (Tarjan's method)."""
    order: dict[int, int] = {}
    lowest: dict[int, int] = {}  # only of the nodes still on the stack
    stack: list[int] = []
    for root in range(len(edges)):
        path = [] if root in order else [(root, iter(edges[root]), len(stack))]
        while path:
            node, successors, height = path[-1]
            if node not in order:
                order[node] = lowest[node] = len(order)
                stack.append(node)
            for other in successors:
                if other not in order:
                    path.append((other, iter(edges[other]), len(stack)))
                    break
                if other in lowest:
                    lowest[node] = min(lowest[node], order[other])
            else:
                path.pop()
                if lowest[node] == order[node]:
                    component, stack[height:] = stack[height:], []
                    for member in component:
                        del lowest[member]
                    yield component
                else:
                    lowest[path[-1][0]] = min(lowest[path[-1][0]], lowest[node])
