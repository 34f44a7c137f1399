"""A folder's dependencies: a diagram of its children, all of them as a list, and its neighbours."""

from collections import Counter
from collections.abc import Mapping

from sphinx_repodoc.pages.blocks import (
    Aside,
    Block,
    Code,
    Diagram,
    Facts,
    Inline,
    Item,
    Paragraph,
    Phrase,
    Ref,
    joined,
)
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.lists import cut, listed, split
from sphinx_repodoc.wording import count

MAX_NODES = 14
MAX_EDGES = 24
MAX_NEIGHBOURS = 10

_Pair = tuple[str, str]


def folder_dependencies(context: Context, path: str) -> list[Block]:
    flows = context.repository.flows.of_folder(path)
    blocks = [*_diagram(context, flows.inner), *_listed(context, flows.inner)]
    rows = [
        (label, _counted(context, counts))
        for label, counts in (("Uses", flows.uses), ("Used by", flows.used_by))
        if counts
    ]
    return [*blocks, Facts(rows)] if rows else blocks


def _by_weight(counts: Mapping[str, int]) -> list[str]:
    return sorted(counts, key=lambda path: (-counts[path], path))


def _counted(context: Context, counts: Mapping[str, int]) -> Phrase:
    entries: list[list[Inline]] = [
        [context.path_ref(path), Aside(f" {count(counts[path], 'use')}")]
        for path in _by_weight(counts)
    ]
    return cut(entries, MAX_NEIGHBOURS)


def _child(context: Context, path: str) -> Ref | Code:
    file, name = context.repository.files.get(path), path.rpartition("/")[2]
    if file is None:
        return Ref(f"{name}/", path)
    return Ref(name, path) if file.entry.has_page else Code(name)


def _diagram(context: Context, inner: Mapping[_Pair, int]) -> list[Block]:
    degree: Counter[str] = Counter()
    for pair, number in inner.items():
        degree.update(dict.fromkeys(pair, number))
    children = ((path, _child(context, path)) for path in _by_weight(degree))
    refs = dict([(path, ref) for path, ref in children if isinstance(ref, Ref)][:MAX_NODES])
    pairs = _drawn({pair: n for pair, n in inner.items() if pair[0] in refs and pair[1] in refs})
    if not pairs:
        return []
    paths = sorted({path for pair in pairs for path in pair})
    edges = [(paths.index(a), paths.index(b), inner[a, b]) for a, b in pairs]
    legend = (
        "An arrow leads from a file or folder to one that it uses, and is thicker for more uses."
    )
    if len(pairs) < len(inner):
        legend += f" Drawn are {len(pairs)} of the {len(inner):,} dependencies"
        if len(paths) < len(degree):
            legend += f", among {len(paths)} of {len(degree):,} files and folders"
        legend += ". The list has them all."
    return [Diagram([refs[path] for path in paths], edges), Paragraph([Aside(legend)], "legend")]


def _drawn(weights: Mapping[_Pair, int]) -> list[_Pair]:
    """Each box keeps its strongest arrow, or it would seem to use nothing. Then come the rest."""
    ranked = sorted(weights, key=lambda pair: (-weights[pair], pair))
    strongest = {pair[0]: pair for pair in reversed(ranked)}
    return sorted(list(dict.fromkeys([*strongest.values(), *ranked]))[:MAX_EDGES])


def _listed(context: Context, inner: Mapping[_Pair, int]) -> list[Block]:
    by_user: dict[str, dict[str, int]] = {}
    for (user, used), number in inner.items():
        by_user.setdefault(user, {})[used] = number

    def entries(user: str) -> list[list[Inline]]:
        counts = by_user[user]
        return [[_child(context, at), Aside(f" {counts[at]:,}")] for at in _by_weight(counts)]

    totals = {user: sum(counts.values()) for user, counts in by_user.items()}
    first, rest = split(_by_weight(totals), MAX_NODES)
    return listed(
        "Inside this folder",
        [Item([_child(context, at), " uses ", *cut(entries(at), MAX_NEIGHBOURS)]) for at in first],
        [Item([_child(context, at), " uses ", *joined(entries(at))]) for at in rest],
        [Aside("Each number counts the lines that use it.")],
    )
