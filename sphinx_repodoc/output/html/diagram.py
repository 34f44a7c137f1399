"""Draw a folder's dependencies as inline SVG. The stylesheet gives it the theme's colours."""

import logging
import math
from itertools import pairwise
from typing import NamedTuple

from fast_sugiyama import from_edges

from sphinx_repodoc.output.html.text import Address, escape
from sphinx_repodoc.pages.blocks import Diagram

MAX_LABEL = 22
_CHARACTER = 7.3  # the width of one, in the diagram's monospace font
_BOX_HEIGHT = 24
_BEND_HEIGHT = 4
_COLUMN_GAP = 44
_ROW_GAP = 10
_MARGIN = 6

# The layout library narrates every step, and a dependency of furo prints whatever is logged.
for _name in ("rust-sugiyama", "connected_components"):
    logging.getLogger(_name).setLevel(logging.ERROR)


class _Box(NamedTuple):
    """A node, or a point where a long edge crosses a column."""

    left: float
    right: float
    middle: float


def diagram_svg(diagram: Diagram, address: Address) -> str:
    labels = [_label(node.text) for node in diagram.nodes]
    pairs = _acyclic(diagram)
    boxes, routes = _lay_out(pairs, [len(label) * _CHARACTER + 16 for label in labels])
    parts = []
    for source, target, number in diagram.edges:
        is_forward = (source, target) in routes
        route = routes[source, target] if is_forward else routes[target, source]
        # Set apart from the arrow that may go the other way.
        parts.append(_arrow(route, is_forward, 0 if is_forward else 6, number))
    for node, label, box in zip(diagram.nodes, labels, boxes, strict=True):
        top, width = box.middle - _BOX_HEIGHT / 2, box.right - box.left
        parts.append(
            f'<a href="{address(node.path, "")}"><title>{escape(node.text)}</title>'
            f'<rect x="{box.left:.0f}" y="{top:.0f}" width="{width:.0f}" height="{_BOX_HEIGHT}"'
            f' rx="4"/><text x="{box.left + width / 2:.0f}" y="{box.middle + 4:.0f}">'
            f"{escape(label)}</text></a>"
        )
    everything = [*boxes, *(box for route in routes.values() for box in route)]
    width = max(box.right for box in everything) + _MARGIN
    height = max(box.middle for box in everything) + _BOX_HEIGHT / 2 + _MARGIN
    return (
        f'<div class="rd-diagram"><svg viewBox="0 0 {width:.0f} {height:.0f}" role="group"'
        f' aria-label="Dependencies inside this folder"'
        f' style="max-width:{width:.0f}px;min-width:{width * 0.7:.0f}px">'
        f"{''.join(parts)}</svg></div>\n"
    )


def _label(name: str) -> str:
    half = MAX_LABEL // 2
    return name if len(name) <= MAX_LABEL else f"{name[: half - 1]}…{name[-half:]}"


def _acyclic(diagram: Diagram) -> list[tuple[int, int]]:
    """Orient the edges for the layout: the weaker edge of a cycle is turned round."""
    reaches = [{node} for node in range(len(diagram.nodes))]
    pairs = []
    for source, target, _ in sorted(diagram.edges, key=lambda edge: -edge[2]):
        if source in reaches[target]:
            source, target = target, source
        pairs.append((source, target))
        for reached in reaches:
            if source in reached:
                reached |= reaches[target]
    return sorted(set(pairs))


def _lay_out(
    pairs: list[tuple[int, int]], widths: list[float]
) -> tuple[list[_Box], dict[tuple[int, int], list[_Box]]]:
    """Place the nodes in columns from left to right. The library chooses columns and order."""
    boxes: dict[int, _Box] = {}
    routes = {}
    top: float = _MARGIN
    # One component at a time: given several, the library reuses a node's number for a bend.
    for members in _components(pairs):
        edges = [(members.index(a), members.index(b)) for a, b in pairs if a in members]
        [(positions, _, _, steps)] = from_edges(edges, vertex_spacing=1, dummy_vertices=True)
        columns: dict[float, list[int]] = {}
        for node, (_, rank) in sorted(positions, key=lambda p: (-p[1][1], p[1][0], p[0])):
            columns.setdefault(rank, []).append(int(node))
        placed, height = _place(list(columns.values()), [widths[m] for m in members], top)
        top += height + 2 * _ROW_GAP
        boxes |= {member: placed[number] for number, member in enumerate(members)}
        for route in _routes([(int(a), int(b)) for a, b in steps or ()], len(members)):
            routes[members[route[0]], members[route[-1]]] = [placed[node] for node in route]
    return [boxes[node] for node in range(len(widths))], routes


def _components(pairs: list[tuple[int, int]]) -> list[list[int]]:
    groups: list[set[int]] = []
    for pair in pairs:
        merged = set(pair).union(*(group for group in groups if not group.isdisjoint(pair)))
        groups = [group for group in groups if group.isdisjoint(pair)] + [merged]
    return sorted(map(sorted, groups))


def _routes(steps: list[tuple[int, int]], nodes: int) -> list[list[int]]:
    """Join the steps through bends, which are numbered after the nodes, into whole edges."""
    onward = {a: b for a, b in steps if a >= nodes}
    routes = [[a, b] for a, b in steps if a < nodes]
    for route in routes:
        while route[-1] in onward:
            route.append(onward[route[-1]])
    return routes


def _place(
    columns: list[list[int]], widths: list[float], top: float
) -> tuple[dict[int, _Box], float]:
    def size(node: int) -> float:
        return (_BOX_HEIGHT if node < len(widths) else _BEND_HEIGHT) + _ROW_GAP

    height = max(sum(map(size, column)) for column in columns)
    placed = {}
    left: float = _MARGIN
    for column in columns:
        width = max((widths[node] for node in column if node < len(widths)), default=0)
        slack = (height - sum(map(size, column))) / (len(column) + 1)
        y = top
        for node in column:
            placed[node] = _Box(left, left + width, y + slack + size(node) / 2)
            y += slack + size(node)
        left += width + _COLUMN_GAP
    return placed, height


def _arrow(route: list[_Box], is_forward: bool, shift: float, imports: int) -> str:
    first, last = route[0], route[-1]
    path = f"M{first.right:.0f} {first.middle + shift:.0f}"
    for one, other in pairwise(route):
        between, start, end = one.right + _COLUMN_GAP / 2, one.middle + shift, other.middle + shift
        path += f"H{one.right + 5:.0f}C{between:.0f} {start:.0f} {between:.0f} {end:.0f}"
        path += f" {other.left - 7:.0f} {end:.0f}H{other.left:.0f}"
    x, y, back = (last.left, last.middle, -7) if is_forward else (first.right, first.middle, 7)
    thickness = min(1 + math.log10(imports) * 0.7, 2.8)
    return (
        f'<path d="{path}" stroke-width="{thickness:.1f}"/>'
        f'<polygon points="{x:.0f},{y + shift:.0f} {x + back:.0f},{y + shift - 4:.0f}'
        f' {x + back:.0f},{y + shift + 4:.0f}"/>'
    )
