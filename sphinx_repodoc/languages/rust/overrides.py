"""Which of a trait's methods each method implements, and which traits each type does."""

from collections.abc import Iterator

from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.rust.facts import Member
from sphinx_repodoc.languages.rust.impls import Impls
from sphinx_repodoc.linking.overrides import methods_in
from sphinx_repodoc.linking.typed import TypedResolver
from sphinx_repodoc.linking.values import Is, Value, Values


def implemented(
    resolver: TypedResolver, impls: Impls, file: File
) -> Iterator[tuple[Value, Values]]:
    for index, symbol in enumerate(file.record.symbols):
        own = Value(Is.SYMBOL, file.id, index)
        if symbol.kind == "method" and symbol.detail is Member.OF_TRAIT:
            traits = resolver.bound(file, index, "", Member.OF_TRAIT)
            if len(traits) == 1 and traits[0].kind == Is.SYMBOL:
                methods = tuple(methods_in(resolver, traits[0], symbol.name))
                yield own, methods if len(methods) == 1 else ()
        elif symbol.kind in ("struct", "enum", "union") and (traits := impls.own_traits(own)):
            named = resolver.bases(own)
            yield own, tuple(trait for trait in traits if trait not in named)
