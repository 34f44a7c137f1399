"""Test a language from samples that say, in place, where their names must lead.

    «get|Pool.get»        links to the symbol with that qualified name, in whichever file
    «get|a.rb::Pool.get»  the same in that file; a path alone is a link to the file
    «get|a.rb:12»         links to the symbol on that line, for overloads
    «get|»                has no link

A name with no marks may do anything.
"""

import random
import re
import textwrap

from benchmarks.read_order import order_faults
from sphinx_repodoc.cli.scan import scan_json
from sphinx_repodoc.extraction.extract import Job, extract
from sphinx_repodoc.model import Flag

from damage import assert_sound, damaged

_MARK = re.compile(r"«([^«»|]+)\|([^«»]*)»")


def plain(sample):
    return _MARK.sub(r"\1", textwrap.dedent(sample).removeprefix("\n"))


def _marks(sample):
    """Yield the offset, the name and the wanted target of each mark."""
    removed = 0
    for mark in _MARK.finditer(textwrap.dedent(sample).removeprefix("\n")):
        yield mark.start() - removed, mark[1], mark[2]
        removed += len(mark[0]) - len(mark[1])


def _spellings(found, target):
    if target is None or not target.anchor:
        return [target.path if target else ""]
    symbol = found.repository.symbol(target)
    return [f"{target.path}::{symbol.qualname}", symbol.qualname, f"{target.path}:{symbol.line}"]


def check(tree, samples):
    """Analyse the samples, assert that they parse and that each mark holds, and return `Found`."""
    found = tree.analyse({path: plain(sample).encode() for path, sample in samples.items()})
    faults = []
    for path, sample in samples.items():
        file = found.file(path)
        assert not file.record.problem, path
        targets = {o.start: o.target for o in found.repository.occurrences(file) if o.target}
        for start, name, wanted in _marks(sample):
            actual = _spellings(found, targets.get(start))
            if wanted not in actual:
                line = file.record.lines.line_of(start)
                faults.append(f"{path}:{line} {name} leads to {actual[0]!r}, not {wanted!r}")
    assert not faults, "\n".join(faults)
    return found


def overrides(found, path):
    """{"Pool.get": ["Base.get"]}"""
    record, repository = found.file(path).record, found.repository
    return {
        record.at(anchor).qualname: [repository.symbol(base).qualname for base in bases]
        for anchor, bases in repository.overrides.bases_of(path).items()
    }


def cases(found, path):
    """Return the names of a test file's cases."""
    assert found.file(path).entry.role.name == "test"
    return [symbol.name for symbol in found.file(path).record.symbols if symbol.flags & Flag.TEST]


def check_rebuilds(tree, cache, samples):
    """Start with half of the files, add the rest, then move lines, and compare with a new index."""
    files = {path: plain(sample).encode() for path, sample in samples.items()}
    early = dict(list(files.items())[::2])
    tree.commit(early).load(cache)
    tree.commit(files).load(cache)
    tree.commit({path: text.replace(b"\n", b"\n\n", 1) for path, text in early.items()})
    kept, fresh = tree.load(cache), tree.load()
    assert "".join(scan_json(kept)) == "".join(scan_json(fresh))
    assert not list(order_faults(fresh, tree.load))


def check_damaged(language, samples):
    """Cut pieces out of the samples and put others in; every outline must stay sound."""
    chance, texts = random.Random(language), [plain(sample) for sample in samples.values()]
    for _ in range(150):
        text = damaged(chance.choice(texts), chance)
        assert_sound(extract(Job(text.encode(), language)), text)
