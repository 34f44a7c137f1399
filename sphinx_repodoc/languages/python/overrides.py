"""A Python method overrides the next of its name in its class's method order."""

from sphinx_repodoc.languages.python.facts import HOSTS
from sphinx_repodoc.linking.overrides import methods_in, parent_of
from sphinx_repodoc.linking.resolver import Resolver
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import Flag


def overridden(resolver: Resolver, method: Value) -> Values:
    name = resolver.symbol(method).name
    # Python puts the class's own name before such a one.
    if name.startswith("__") and not name.endswith("__"):
        return ()
    for ancestor in resolver.lineage(parent_of(resolver, method))[1:]:
        if ancestor.kind != Is.SYMBOL:
            if resolver.hides_members(ancestor):
                break
        elif not _is_python_class(resolver, ancestor):
            break
        elif resolver.own_member(ancestor, name):
            # A getter stands for its setter, and a later definition for one that it replaces.
            methods = methods_in(resolver, ancestor, name).items()
            return resolver.narrow(tuple(one for one, s in methods if not s.flags & Flag.HIDDEN))
    return ()


def _is_python_class(resolver: Resolver, value: Value) -> bool:
    """A class of an extension module may give its methods other names in Python."""
    language = resolver.files[value.file].entry.language
    return language in HOSTS and resolver.symbol(value).kind == "class"
