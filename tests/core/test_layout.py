"""The columns and order of a folder's diagram."""

import random
from itertools import combinations, pairwise, permutations

import pytest

from sphinx_repodoc.output.html.layout import lay_out
from sphinx_repodoc.pages.diagram import MAX_EDGES, MAX_NODES


def places(layout):
    return {n: (x, y) for x, column in enumerate(layout.columns) for y, n in enumerate(column)}


def crossings(layout):
    place = places(layout)
    steps = [(*place[a], place[b][1]) for route in layout.routes for a, b in pairwise(route)]
    return sum(
        a[0] == b[0] and (a[1] - b[1]) * (a[2] - b[2]) < 0 for a, b in combinations(steps, 2)
    )


def connected(pairs):
    [layout] = lay_out([(source, target, 1) for source, target in pairs])
    return layout


@pytest.mark.parametrize("seed", range(5))
def test_every_edge_is_routed_through_each_column_between_its_ends(seed):
    rng = random.Random(seed)
    for _ in range(20):
        possible = list(permutations(range(rng.randint(2, MAX_NODES)), 2))
        pairs = rng.sample(possible, rng.randint(1, min(MAX_EDGES, len(possible))))
        layouts = lay_out([(*pair, rng.randint(1, 5)) for pair in pairs])
        columns = [column for layout in layouts for column in layout.columns]
        nodes = [node for column in columns for node in column if node >= 0]
        assert sorted(nodes) == sorted({node for pair in pairs for node in pair})
        ends = [sorted((route[0], route[-1])) for layout in layouts for route in layout.routes]
        assert sorted(map(tuple, ends)) == sorted({tuple(sorted(pair)) for pair in pairs})
        for layout in layouts:
            place = places(layout)
            bends = [bend for route in layout.routes for bend in route[1:-1]]
            assert sorted(bends) == sorted(node for node in place if node < 0)
            steps = [step for route in layout.routes for step in pairwise(route)]
            assert {place[b][0] - place[a][0] for a, b in steps} == {1}


def test_the_weakest_edge_of_a_cycle_leads_back():
    [layout] = lay_out([(0, 1, 1), (1, 2, 9), (2, 0, 5)])
    assert [[node for node in column if node >= 0] for column in layout.columns] == [[1], [2], [0]]


def test_a_short_branch_stays_close_to_what_it_joins():
    layout = connected([(0, 1), (1, 2), (2, 3), (3, 4), (5, 6), (6, 4), (0, 7)])
    assert [sorted(column) for column in layout.columns] == [[0], [1, 7], [2, 5], [3, 6], [4]]


@pytest.mark.parametrize("seed", range(5))
def test_a_tree_has_no_crossing(seed):
    rng = random.Random(seed)
    names = rng.sample(range(MAX_NODES), MAX_NODES)
    pairs = [(rng.choice(names[:count]), names[count]) for count in range(1, MAX_NODES)]
    assert crossings(connected(pairs)) == 0


def test_only_a_crossing_that_cannot_be_avoided_remains():
    ladder = [(0, 7), (0, 5), (1, 6), (1, 4), (2, 5), (2, 6), (3, 4)]
    assert crossings(connected(ladder)) == 0
    assert crossings(connected([*ladder, (0, 6)])) == 1
