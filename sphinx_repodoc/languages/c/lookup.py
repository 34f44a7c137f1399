"""Find names as a compiler would: by scope, among the files that a file includes.

Conditions are not evaluated, so the names of every ``#if`` branch are in sight. Functions that
only their arguments' namespaces would bring in are not found.
"""

from collections.abc import Sequence

from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.c.definitions import Definitions
from sphinx_repodoc.languages.c.facts import Macro, Named
from sphinx_repodoc.languages.c.name_search import Entry, Names
from sphinx_repodoc.languages.c.namespace_search import outwards, qualified
from sphinx_repodoc.languages.c.sight import Sights
from sphinx_repodoc.linking.resolver import MAX_NAMESAKES, Resolver, unique
from sphinx_repodoc.linking.values import UNKNOWN, Is, Value, Values
from sphinx_repodoc.model import NONE, BoundName, Detail, Flag, Space, Unnamed

GLOBAL = Value(Is.NAMESPACE)
_MAX_NESTING = 50


class Lookup:
    def __init__(
        self, resolver: Resolver, sights: Sights, names: Names, definitions: Definitions
    ) -> None:
        catalog = self._catalog = resolver.catalog
        self._resolver, self._symbol, self._files = resolver, resolver.symbol, catalog.files
        self._sights, self._names = sights, names
        self._definitions, self._is_type = definitions, definitions.is_type
        self._visible = catalog.memo(names.visible)
        self._chains = catalog.memo(self._chain)
        self._found = catalog.memo(self._in_namespace)

    def find(self, file: File, scope: int, name: str, detail: Detail) -> Values:
        """Find a bare name from inside the symbol *scope*."""
        if detail is Space.MACRO:
            return self.macros(file, name)
        wants_type, chain = detail is not None, self._chains.get(file, scope)
        if name == "this" and not wants_type:
            return tuple(v._replace(kind=Is.INSTANCE) for v in chain if self._is_type(v))[:1]
        macros = self.macros(file, name)
        values = self._scoped(file, chain, name, wants_type)
        if not values:
            return macros or (
                self._through_includers(file, chain, name, detail) if wants_type else ()
            )
        if not macros or macros == (UNKNOWN,):
            return (*macros, *values)
        # Which of a macro and a function is compiled depends on the configuration.
        plain = [m for m in macros if m != UNKNOWN and self._symbol(m).arity is None]
        return values if len(plain) != 1 or values[0].file == file.id else (*plain, *values)

    def macros(self, file: File, name: str) -> Values:
        entries = self._visible.get(file, name).get(Space.MACRO)
        if not entries:
            return ()
        seen = self._values(self._names.in_file(file, name).get(Space.MACRO) or entries)
        is_stand_in = seen[0] != UNKNOWN and self._symbol(seen[0]).detail is Macro.STAND_IN
        # On other platforms the name is the system's own.
        return (*seen, UNKNOWN) if len(seen) == 1 and is_stand_in else seen

    def in_symbol(self, holder: Value, name: BoundName) -> Values:
        """Find a name directly in a class or a function."""
        entries = self._names.in_file(self._files[holder.file], name).get(holder.symbol)
        return self._values(entries) if entries else ()

    def in_namespace(self, file: File, namespace: str, name: str) -> Values:
        """Find a name in a namespace, or else in those that it uses."""
        return self._found.get(file, namespace, name)

    def of_kind(self, values: Values, wants_type: bool) -> Values:
        """`struct stat` and `stat()` are both in sight."""
        others = [v for v in values if v.kind == Is.SYMBOL and not self._is_type(v)]
        if not others:
            return values
        if wants_type:
            return tuple(v for v in values if v.kind != Is.SYMBOL or self._is_type(v))
        return (*others, *(value for value in values if value.kind == Is.EXTERNAL))

    def _values(self, entries: Sequence[Entry]) -> Values:
        if len(entries) > MAX_NAMESAKES:
            return (UNKNOWN,)
        values: list[Value] = []
        for file, item in entries:
            if isinstance(item, int):
                values.append(Value(Is.SYMBOL, file, item))
            else:
                values += self._resolver.evaluate(self._files[file], item.value) or (UNKNOWN,)
        return unique(values)

    # From the inside out.

    def _chain(self, file: File, scope: int) -> Values:
        """Return the functions, types and namespaces around a place, innermost first."""
        chain: list[Value] = []
        place = Value(Is.SYMBOL, file.id, scope) if scope != NONE else GLOBAL
        while place.kind == Is.SYMBOL and len(chain) < _MAX_NESTING:
            symbol = self._symbol(place)
            if symbol.kind == "namespace":
                place = Value(Is.NAMESPACE, name=symbol.qualname)
                break
            chain.append(place)
            outer = Value(Is.SYMBOL, place.file, symbol.parent)
            place = self._definitions.owner(place) or (outer if symbol.parent != NONE else GLOBAL)
        chain += (Value(Is.NAMESPACE, name=name) for name in outwards(place.name))
        return (*chain, *self._lexical(file, scope, chain), GLOBAL)

    def _lexical(self, file: File, scope: int, chain: list[Value]) -> list[Value]:
        """A test's fixture may be of another namespace than the test."""
        symbols = file.record.symbols
        while scope != NONE and symbols[scope].kind != "namespace":
            scope = symbols[scope].parent
        around = Value(Is.NAMESPACE, name=symbols[scope].qualname) if scope != NONE else None
        return [around] if around and around not in chain else []

    def _scoped(self, file: File, chain: Values, name: str, wants_type: bool) -> Values:
        for holder in chain:
            if holder.kind == Is.NAMESPACE:
                # The namespaces come last.
                if not self._may_be_in_namespace(file, name):
                    break
                values = self._found.get(file, holder.name, name)
            elif self._is_type(holder):
                symbol = self._symbol(holder)
                is_own_name = symbol.name == name and not symbol.flags & Flag.HIDDEN
                values = (holder,) if is_own_name else self._resolver.member(holder, name)
            else:
                values = self._in_function(file, holder, name)
            if values and (values := self.of_kind(values, wants_type)):
                return values
        return ()

    def _in_function(self, file: File, holder: Value, name: str) -> Values:
        if not self._files[holder.file].record.named(holder.symbol, Unnamed.STAR):
            return ()
        return unique(
            value
            for used in self.in_symbol(holder, Unnamed.STAR)
            if used.kind == Is.NAMESPACE
            for value in self._found.get(file, used.name, name)
        )

    def _through_includers(self, file: File, chain: Values, name: str, detail: Detail) -> Values:
        """A header may count on types that come before it, if its includers agree on them."""
        answers = set[Values]()
        for path in self._sights.few_includers(file.path):
            other = self._catalog.by_path[path]
            found = self._scoped(other, chain, name, wants_type=True)
            if not found and detail is Named.WITH_TAG:
                continue
            answers.add(unique(self._definitions.of(other, value) for value in found))
            if not found or len(answers) > 1:
                return ()
        return answers.pop() if answers else ()

    # In one namespace.

    def _may_be_in_namespace(self, file: File, name: str) -> bool:
        return bool(self._visible.get(file, name)) or self._sights.of(file).may_have_namespace(name)

    def _in_namespace(self, file: File, namespace: str, name: str) -> Values:
        values = self._directly_in(file, namespace, name)
        if values and not self._is_function(values[0]):
            return values
        used = self._sights.of(file).used_by(namespace)
        if used is None:
            return (UNKNOWN,) if self._visible.get(file, name) else values
        for other in used:
            values += self._directly_in(file, other, name)
        return unique(values) if used else values

    def _directly_in(self, file: File, namespace: str, name: str) -> Values:
        if entries := self._visible.get(file, name).get(namespace):
            found = self._values(entries)
            if namespace == "std" and self._is_function(found[0]) and not self._names.defines_std():
                found = unique((*found, UNKNOWN))  # the library's own overloads
            return self._own_first(file, found)
        inner = qualified(namespace, name)
        is_namespace = self._sights.of(file).has_namespace(inner)
        return (Value(Is.NAMESPACE, name=inner),) if is_namespace else ()

    def _is_function(self, value: Value) -> bool:
        return value.kind == Is.SYMBOL and self._symbol(value).kind == "function"

    def _own_first(self, file: File, values: Values) -> Values:
        """Without overloads, a file's own definition is the one that it means."""
        if len(values) == 1:
            return values
        if file.entry.language != "c":
            return tuple(value for value in values if not self._is_only_for_c(value)) or values
        own = (
            v for v in values if v.file == file.id and not self._symbol(v).flags & Flag.DECLARATION
        )
        return tuple(own) or values

    def _is_only_for_c(self, value: Value) -> bool:
        condition = self._symbol(value).condition if value.kind == Is.SYMBOL else ""
        return "!defined(__cplusplus)" in condition.split(" && ")
