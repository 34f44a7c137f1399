"""Draw a folder's dependencies as inline SVG. The stylesheet gives it the theme's colours."""

import math
from itertools import pairwise
from typing import NamedTuple

from sphinx_repodoc.output.html.layout import Edge, Layout, lay_out
from sphinx_repodoc.output.html.text import Address, escape
from sphinx_repodoc.pages.blocks import Diagram

MAX_LABEL = 22
_CHARACTER = 7.3  # the width of one, in the diagram's monospace font
_SMALLEST = 0.95  # a narrow screen scrolls the diagram, sooner than shrink its labels further
_BOX_HEIGHT = 24
_BEND_HEIGHT = 4
_COLUMN_GAP = 44
_ROW_GAP = 10
_MARGIN = 6
# Sphinx marks the words of a search in SVG by measuring their element, which fails for a title.
# Behind a label, its mark would be drawn as one more box.
_UNMARKED = 'class="nohighlight"'


class _Box(NamedTuple):
    """A node, or a point where a long edge crosses a column."""

    left: float
    right: float
    middle: float


def diagram_svg(diagram: Diagram, address: Address) -> str:
    labels = [_label(node.text) for node in diagram.nodes]
    widths = [len(label) * _CHARACTER + 16 for label in labels]
    boxes, routes = _stack(lay_out(diagram.edges), widths)
    parts = []
    for source, target, number in diagram.edges:
        is_forward = (source, target) in routes
        route = routes[source, target] if is_forward else routes[target, source]
        # Set apart from the arrow that may go the other way.
        parts.append(_arrow(route, is_forward, 0 if is_forward else 6, number))
    for node, label, box in zip(diagram.nodes, labels, boxes, strict=True):
        top, width = box.middle - _BOX_HEIGHT / 2, box.right - box.left
        parts.append(
            f'<a href="{address(node.path, "")}"><title {_UNMARKED}>{escape(node.text)}</title>'
            f'<rect x="{box.left:.0f}" y="{top:.0f}" width="{width:.0f}" height="{_BOX_HEIGHT}"'
            f' rx="4"/><text {_UNMARKED} x="{box.left + width / 2:.0f}"'
            f' y="{box.middle + 4:.0f}">{escape(label)}</text></a>'
        )
    everything = [*boxes, *(box for route in routes.values() for box in route)]
    width = max(box.right for box in everything) + _MARGIN
    height = max(box.middle for box in everything) + _BOX_HEIGHT / 2 + _MARGIN
    return (
        f'<div class="rd-diagram"><svg viewBox="0 0 {width:.0f} {height:.0f}" role="group"'
        f' aria-label="Dependencies inside this folder"'
        f' style="max-width:{width:.0f}px;min-width:{width * _SMALLEST:.0f}px">'
        f"{''.join(parts)}</svg></div>\n"
    )


def _label(name: str) -> str:
    half = MAX_LABEL // 2
    return name if len(name) <= MAX_LABEL else f"{name[: half - 1]}…{name[-half:]}"


def _stack(layouts: list[Layout], widths: list[float]) -> tuple[list[_Box], dict[Edge, list[_Box]]]:
    """Place the connected parts one below the other."""
    boxes: dict[int, _Box] = {}
    routes = {}
    top: float = _MARGIN
    for layout in layouts:
        placed, height = _place(layout.columns, widths, top)
        top += height + 2 * _ROW_GAP
        boxes |= placed
        for route in layout.routes:
            routes[route[0], route[-1]] = [placed[node] for node in route]
    return [boxes[node] for node in range(len(widths))], routes


def _place(
    columns: list[list[int]], widths: list[float], top: float
) -> tuple[dict[int, _Box], float]:
    def size(node: int) -> float:
        return (_BOX_HEIGHT if node >= 0 else _BEND_HEIGHT) + _ROW_GAP

    height = max(sum(map(size, column)) for column in columns)
    placed = {}
    left: float = _MARGIN
    for column in columns:
        width = max((widths[node] for node in column if node >= 0), default=0)
        slack = (height - sum(map(size, column))) / (len(column) + 1)
        y = top
        for node in column:
            placed[node] = _Box(left, left + width, y + slack + size(node) / 2)
            y += slack + size(node)
        left += width + _COLUMN_GAP
    return placed, height


def _arrow(route: list[_Box], is_forward: bool, shift: float, uses: int) -> str:
    first, last = route[0], route[-1]
    path = f"M{first.right:.0f} {first.middle + shift:.0f}"
    for one, other in pairwise(route):
        between, start, end = one.right + _COLUMN_GAP / 2, one.middle + shift, other.middle + shift
        path += f"H{one.right + 5:.0f}C{between:.0f} {start:.0f} {between:.0f} {end:.0f}"
        path += f" {other.left - 7:.0f} {end:.0f}H{other.left:.0f}"
    x, y, back = (last.left, last.middle, -7) if is_forward else (first.right, first.middle, 7)
    thickness = min(1 + math.log10(uses) * 0.7, 2.8)
    return (
        f'<path d="{path}" stroke-width="{thickness:.1f}"/>'
        f'<polygon points="{x:.0f},{y + shift:.0f} {x + back:.0f},{y + shift - 4:.0f}'
        f' {x + back:.0f},{y + shift + 4:.0f}"/>'
    )
