"""The strongly connected components of a graph whose nodes are numbered from 0."""

from collections.abc import Iterator, Sequence


def components(edges: Sequence[Sequence[int]]) -> Iterator[list[int]]:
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
