"""The testing section: the tests that reach a file, or what a test file holds."""

import textwrap
from collections.abc import Iterable

from sphinx_repodoc.analysis.quoting import cut_short, local_name
from sphinx_repodoc.analysis.related import stem
from sphinx_repodoc.analysis.testing import Reach
from sphinx_repodoc.analysis.uses import Usage
from sphinx_repodoc.discovery.roles import BORROWED
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.model import Flag
from sphinx_repodoc.pages.blocks import Aside, Block, Inline, Item, Paragraph
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.lists import cut, listed, split

MAX_TESTS = 8
MAX_SYMBOLS = 3
MAX_CASES = 200
MAX_EXAMPLES = 3
MAX_EXAMPLE_LINES = 6
_INFERRED = [Aside("Inferred from imports and names. This is not coverage.")]
_NONE_FOUND = [Aside("No test was found that imports this file or uses its names.")]
_EXAMPLE_ROLES = {"example": 0, "docs": 0, "source": 1, "test": 2}


def testing(context: Context, file: File) -> list[Block]:
    tests = context.repository.tests
    first, rest = split(tests.reaching(file), MAX_TESTS)
    items = [_test(context, reach) for reach in first]
    others = _files(context, (reach.test for reach in rest))
    blocks = listed("Tests that reach this file", items, others, _INFERRED)
    if not items and tests.could_reach(file):
        blocks.append(Paragraph(_NONE_FOUND))
    blocks += _cases(context, file)
    if subjects := tests.subjects.get(file.path):
        first, rest = split(subjects, MAX_TESTS)
        items = [
            Item([context.file_ref(context.repository.files[r.subject]), *_reasons(context, r)])
            for r in first
        ]
        others = _files(context, (reach.subject for reach in rest))
        return blocks + listed("What it tests", items, others, _INFERRED)
    return blocks + listed("Usage examples", _examples(context, file))


def _files(context: Context, paths: Iterable[str]) -> list[Item]:
    """Without ranks, reasons or lines, so that few edits change the list."""
    files = context.repository.files
    return [Item([context.file_ref(files[path])]) for path in sorted(paths)]


def _test(context: Context, reach: Reach) -> Item:
    test = context.repository.files[reach.test]
    command = context.repository.tests.commands[reach.test].every_case
    return Item([context.file_ref(test), *_reasons(context, reach)], command or "")


def _reasons(context: Context, reach: Reach) -> list[Inline]:
    repository = context.repository
    test = repository.files[reach.test]
    reasons: list[list[Inline]] = []
    if reach.test == reach.subject:
        reasons.append([Aside("holds its own tests")])
    if reach.named_after:
        reasons.append([Aside("named after it")])
    if reach.import_line:
        reasons.append([Aside("imports it at "), context.line_ref(test, reach.import_line)])
    if reach.symbols:
        names = (context.file_ref(test, line, name) for name, line in reach.symbols)
        reasons.append([Aside("uses "), *cut(names, MAX_SYMBOLS)])
    elif reach.through:
        reasons.append(
            [Aside("reaches it through "), context.file_ref(repository.files[reach.through])]
        )
    elif not reach.import_line and reach.test != reach.subject:
        reasons.append([Aside("imports it indirectly")])
    return [" ", *[part for reason in reasons for part in (Aside("; "), *reason)][1:]]


def _cases(context: Context, file: File) -> list[Block]:
    cases = context.repository.tests.cases(file)
    commands = []
    whole, single = context.repository.tests.commands[file.path]
    if whole:
        commands.append(Item(["Every case, from the repository's root"], whole))
        if single and single != whole:
            commands.append(Item(["One case"], single))
    items = [Item([context.file_ref(file, case.line, local_name(file, case))]) for case in cases]
    return [*listed("How to run it", commands), *listed("Cases", *split(items, MAX_CASES))]


def _examples(context: Context, file: File) -> list[Item]:
    """Show one real call, from another file, of each of the most called symbols."""
    repository = context.repository
    files = repository.files
    main = set(repository.ranking.main_symbols(file))
    called: list[tuple[int, list[Usage]]] = []
    for index, symbol in enumerate(file.record.symbols):
        if not symbol.flags & (Flag.INTERNAL | Flag.LOCAL):
            uses = context.uses(file).get(file.record.anchor(index), ())
            calls = [
                use
                for use in uses[:200]
                if use.is_call
                and use.path != file.path
                and files[use.path].entry.role.name not in BORROWED
            ]
            if calls:
                called.append((index, calls))
    called.sort(key=lambda pair: (pair[0] not in main, -len(pair[1]).bit_length()))
    examples: dict[tuple[str, int], Item] = {}
    for index, calls in called[:MAX_EXAMPLES]:
        target = Target(file.path, file.record.anchor(index))
        use = min(calls, key=lambda call: _example_rank(file, files[call.path], call.text))
        user = files[use.path]
        place = context.file_ref(user, use.line, f"{user.path}:{use.line}")
        inside = use.inside_name
        phrase = [context.symbol_ref(target), Aside(" in "), place, Aside(inside and f" {inside}")]
        examples.setdefault(use[:2], Item(phrase, _statement(user, use.line)))
    return list(examples.values())


def _example_rank(subject: File, user: File, text: str) -> tuple[bool, bool, int]:
    """Prefer a whole statement, from outside the implementation, in an example if there is one."""
    is_whole = text[:1].isalpha() and text.count("(") == text.count(")") and text[-1] != ","
    return stem(user) == stem(subject), not is_whole, _EXAMPLE_ROLES.get(user.entry.role.name, 3)


def _statement(file: File, first: int) -> str:
    """Return the lines from *first* to where its parentheses close."""
    rows: list[str] = []
    depth = 0
    for line in range(first, min(first + MAX_EXAMPLE_LINES, file.record.length + 1)):
        row = file.record.row(line)
        rows.append(cut_short(row))
        depth += row.count("(") - row.count(")")
        if depth <= 0:
            break
    return textwrap.dedent("\n".join(rows)) + (" …" if depth > 0 else "")
