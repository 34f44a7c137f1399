"""pytest's fixtures: a test's or a fixture's parameter is what the fixture of its name gives."""

import re
from collections.abc import Iterator, Sequence

from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.python.facts import Fixture
from sphinx_repodoc.linking.resolver import Resolver
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import NONE
from sphinx_repodoc.paths import ancestors, join

_DECORATOR = re.compile(r"@\s*(?:pytest(?:_asyncio)?\.)?fixture\b")
_NAME = re.compile(r"""\bname\s*=\s*["'](\w+)["']""")
# These pass arguments of their own, by place or by name.
_SUPPLYING = re.compile(r"@\s*(?:[\w.]*\.)?(?:patch|given)\b")
_PARAMETRISED = re.compile(r"""parametrize\(\s*(?:argnames\s*=\s*)?([(\[][^)\]]*|"[^"]*|'[^']*)""")


def fixture_name(decorators: Sequence[str], own: str) -> str:
    """Return the name by which tests ask for a function, or "" if it is no fixture."""
    found = next(filter(_DECORATOR.match, decorators), None)
    renamed = _NAME.search(found) if found else None
    return renamed[1] if renamed else own if found else ""


def supplies_arguments(decorators: Sequence[str]) -> bool:
    return any(map(_SUPPLYING.match, decorators))


def parametrised(text: str) -> set[str]:
    """Return the names that *text* gives values of their own, which hide a fixture."""
    return {name for listed in _PARAMETRISED.findall(text) for name in re.findall(r"\w+", listed)}


def find_fixture(resolver: Resolver, file: File, scope: int, name: str, how: Fixture) -> Values:
    found = filter(None, _nearest_first(resolver, file, scope, name))
    if how is Fixture.OUTER:
        next(found, None)
    return next(found, ())


def _nearest_first(resolver: Resolver, file: File, scope: int, name: str) -> Iterator[Values]:
    while scope != NONE:
        for owner in resolver.lineage(Value(Is.SYMBOL, file.id, scope)):
            if owner.kind == Is.SYMBOL:
                yield resolver.declared(
                    resolver.files[owner.file], owner.symbol, name, Fixture.NEAREST
                )
        scope = file.record.symbols[scope].parent
    plugins = (resolver.catalog.by_path.get(join(at, "conftest.py")) for at in ancestors(file.path))
    for module in dict.fromkeys((file, *filter(None, plugins))):
        yield resolver.declared(module, NONE, name, Fixture.NEAREST) or tuple(
            value
            for value in resolver.top_level(module, name)
            if value.kind == Is.SYMBOL
            and value in resolver.declared(resolver.files[value.file], NONE, name, Fixture.NEAREST)
        )
