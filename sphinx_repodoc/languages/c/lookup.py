"""Find names as a compiler would: by scope, among the files that a file includes.

Conditions are not evaluated, so the names of every ``#if`` branch are in sight. Functions that
only their arguments' namespaces would bring in are not found.
"""

from functools import cached_property

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.c.includes import Includes
from sphinx_repodoc.languages.c.index import Index
from sphinx_repodoc.languages.c.words import LANGUAGE_NAMES
from sphinx_repodoc.linking.resolver import Resolver, ResolverOf, unique
from sphinx_repodoc.linking.values import UNKNOWN, Is, Located, Value, Values
from sphinx_repodoc.model import (
    NONE,
    TYPE_KINDS,
    Binding,
    BoundName,
    Detail,
    Flag,
    Import,
    Space,
    Unnamed,
)

GLOBAL = Value(Is.NAMESPACE)
_MAX_INCLUDERS = 20  # with more, a header is most likely complete in itself
_MIN_STD_NAMES = 200  # in a tree that is itself a standard library


class Lookup(Resolver):
    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        super().__init__(catalog, resolver_of)
        self.family = [file for file in catalog.files if file.entry.language in LANGUAGE_NAMES]
        self._includes = Includes(catalog, self.family)
        self._chains: dict[tuple[int, int], Values] = {}
        self._found: dict[tuple[int, str, str], Values] = {}
        self._used: dict[tuple[int, str], tuple[str, ...]] = {}
        self._owners: dict[tuple[int, int], Value | None] = {}

    @cached_property
    def index(self) -> Index:
        included = {
            file.id: [
                target
                for place in range(len(file.record.imports))
                for target in self.located(file, place).files
            ]
            for file in self.family
        }
        return Index(self.family, included)

    def locate(self, file: File, found: Import) -> Located:
        return self._includes.locate(file, found)

    def definition(self, file: File, value: Value) -> Value:
        """Return what a declaration declares, as seen from *file*; itself if that is in doubt."""
        raise NotImplementedError

    def hides_members(self, base: Value) -> bool:
        # A name that two bases had would not compile.
        return False

    def lookup(self, file: File, scope: int, name: str, detail: Detail = None) -> Values:
        if detail is Space.MACRO:
            return self.macros(file, name)
        wants_type = detail is Space.TYPE
        if name == "this" and not wants_type:
            types = (v for v in self._chain(file, scope) if self.is_type(v))
            return tuple(value._replace(kind=Is.INSTANCE) for value in types)[:1]
        if name not in self.index.names:
            return ()
        macros = self.macros(file, name)
        values = self._scoped(file, self._chain(file, scope), name, wants_type)
        if not values:
            return macros or (self._through_includers(file, scope, name) if wants_type else ())
        macros = tuple(macro for macro in macros if macro != UNKNOWN)
        # Which of a macro and a function is compiled depends on the configuration.
        plain = tuple(macro for macro in macros if self.symbol(macro).arity is None)
        return values if len(plain) != 1 or values[0].file == file.id else (*plain, *values)

    def macros(self, file: File, name: str) -> Values:
        found = self.index.macros.get(name, ())
        own = tuple(value for value in found if value.file == file.id)
        seen = own or tuple(value for value in found if self.index.sees(file.id, value.file))
        # On other platforms the name is the system's own.
        return (*seen, UNKNOWN) if len(seen) == 1 and seen[0][1:3] in self.index.stand_ins else seen

    def is_type(self, value: Value) -> bool:
        return value.kind == Is.SYMBOL and self.symbol(value).kind in TYPE_KINDS

    def _through_includers(self, file: File, scope: int, name: str) -> Values:
        """A header may count on types that come before it, if its includers agree on them."""
        includers = [self.files[other] for other in self.index.includers.get(file.id, ())]
        if not includers or len(includers) > _MAX_INCLUDERS:
            return ()
        chain, answers = self._chain(file, scope), set[Values]()
        for other in includers:
            found = self._scoped(other, chain, name, wants_type=True)
            answers.add(unique(self.definition(other, value) for value in found))
        return answers.pop() if len(answers) == 1 else ()

    def _scoped(self, file: File, chain: Values, name: str, wants_type: bool) -> Values:
        for holder in chain:
            if holder.kind == Is.NAMESPACE:
                values = self.in_namespace(file, holder.name, name)
            elif self.is_type(holder):
                values = (holder,) if self._is_own_name(holder, name) else self.member(holder, name)
            else:
                values = self._in_function(file, holder, name)
            if values and (values := self._of_kind(values, wants_type)):
                return values
        return ()

    def _is_own_name(self, holder: Value, name: str) -> bool:
        return self.symbol(holder).name == name and holder[1:3] not in self.index.hidden

    def _of_kind(self, values: Values, wants_type: bool) -> Values:
        """`struct stat` and `stat()` are both in sight."""
        others = tuple(v for v in values if v.kind == Is.SYMBOL and not self.is_type(v))
        if wants_type:
            return tuple(value for value in values if value not in others) if others else values
        return (
            (*others, *(value for value in values if value.kind == Is.EXTERNAL))
            if others
            else values
        )

    def _in_function(self, file: File, holder: Value, name: str) -> Values:
        if (holder.file, holder.symbol, Unnamed.STAR) not in self.index.in_symbol:
            return ()
        return unique(
            value
            for used in self.own_member(holder, Unnamed.STAR)
            if used.kind == Is.NAMESPACE
            for value in self.in_namespace(file, used.name, name)
        )

    def _chain(self, file: File, scope: int) -> Values:
        """Return the functions, types and namespaces around a place, innermost first."""
        key = (file.id, scope)
        if key not in self._chains:
            chain: list[Value] = []
            place = Value(Is.SYMBOL, file.id, scope) if scope != NONE else GLOBAL
            while place.kind == Is.SYMBOL and len(chain) < 50:
                symbol = self.symbol(place)
                if symbol.kind == "namespace":
                    place = Value(Is.NAMESPACE, name=symbol.qualname)
                    break
                chain.append(place)
                outer = Value(Is.SYMBOL, place.file, symbol.parent)
                place = self.owner(place) or (outer if symbol.parent != NONE else GLOBAL)
            name = place.name
            while name:
                chain.append(Value(Is.NAMESPACE, name=name))
                name = name.rpartition("::")[0]
            self._chains[key] = (*chain, *self._lexical(file, scope, chain), GLOBAL)
        return self._chains[key]

    def _lexical(self, file: File, scope: int, chain: list[Value]) -> list[Value]:
        """A test's fixture may be of another namespace than the test."""
        symbols = file.record.symbols
        while scope != NONE and symbols[scope].kind != "namespace":
            scope = symbols[scope].parent
        around = Value(Is.NAMESPACE, name=symbols[scope].qualname) if scope != NONE else None
        return [around] if around and around not in chain else []

    def owner(self, value: Value) -> Value | None:
        """Return the class or namespace that a qualified definition belongs to."""
        key = (value.file, value.symbol)
        if key not in self.index.owners:
            return None
        if key not in self._owners:
            self._owners[key] = None
            file = self.files[value.file]
            found = self.scopes(file, self.evaluate(file, self.index.owners[key]))
            self._owners[key] = found[0] if found and found[0].kind != Is.EXTERNAL else None
        return self._owners[key]

    def scopes(self, file: File, values: Values) -> Values:
        """Return the namespaces and the defined types that *values* stand for."""
        found = (
            Value(Is.SYMBOL, value.file, value.symbol) if value.kind == Is.INSTANCE else value
            for value in self.contents(values)
            if value.kind != Is.INSTANCE or not value.containers
        )
        return self.narrow(unique(self.definition(file, value) for value in found))

    def bases(self, owner: Value) -> Values:
        file = self.files[owner.file]
        found = (self.scopes(file, self.evaluate(file, b.value)) for b in self.symbol(owner).bases)
        return tuple(v[0] for v in found if len(v) == 1 and self.is_type(v[0]) and v[0] != owner)

    def own_member(self, owner: Value, name: BoundName, detail: Detail = None) -> Values:
        items = self.index.in_symbol.get((owner.file, owner.symbol, name))
        return unique(v for item in items for v in self._item(owner.file, item)) if items else ()

    def _item(self, file: int, item: int | Binding) -> Values:
        if isinstance(item, int):
            return (Value(Is.SYMBOL, file, item),)
        return self.evaluate(self.files[file], item.value) or (UNKNOWN,)

    def in_namespace(self, file: File, namespace: str, name: str) -> Values:
        """Find a name in a namespace, or else in those that it uses."""
        key = (file.id, namespace, name)
        values = self._found.get(key)
        if values is None:
            values = self._directly_in(file, namespace, name)
            if not values or self._is_function(values[0]):
                for used in self._used_by(file, namespace):
                    values += self._directly_in(file, used, name)
            values = unique(values)
            if not self._searching:
                self._found[key] = values
        return values

    def _is_function(self, value: Value) -> bool:
        return value.kind == Is.SYMBOL and self.symbol(value).kind == "function"

    def _directly_in(self, file: File, namespace: str, name: str) -> Values:
        index = self.index
        if entries := index.in_namespace.get((namespace, name)):
            found = [v for entry in index.visible(file.id, entries) for v in self._item(*entry)]
            if (
                found
                and namespace == "std"
                and self._only_adds_to_std
                and self._is_function(found[0])
            ):
                found.append(UNKNOWN)  # the library's own overloads
            if found:
                return self._own_first(file, unique(found))
        inner = f"{namespace}::{name}" if namespace else name
        if index.namespaces.get(inner, 0) & index.closures[file.id]:
            return (Value(Is.NAMESPACE, name=inner),)
        return ()

    @cached_property
    def _only_adds_to_std(self) -> bool:
        return sum(namespace == "std" for namespace, _ in self.index.in_namespace) < _MIN_STD_NAMES

    def _own_first(self, file: File, values: Values) -> Values:
        """Without overloads, a file's own definition is the one that it means."""
        if len(values) == 1 or file.entry.language != "c":
            return values
        own = (
            v for v in values if v.file == file.id and not self.symbol(v).flags & Flag.DECLARATION
        )
        return tuple(own) or values

    def _used_by(self, file: File, namespace: str) -> tuple[str, ...]:
        """Return the namespaces that `using namespace` brings into one, at any depth."""
        if (namespace, Unnamed.STAR) not in self.index.in_namespace:
            return ()
        key = (file.id, namespace)
        if key not in self._used:
            found = self.once(key, lambda: self._follow_usings(file, namespace))
            used = tuple(value.name for value in found)
            if self._searching:
                return used
            self._used[key] = used
        return self._used[key]

    def _follow_usings(self, file: File, namespace: str) -> Values:
        found = [Value(Is.NAMESPACE, name=namespace)]
        for holder in found:
            entries = self.index.in_namespace.get((holder.name, Unnamed.STAR), ())
            for entry in self.index.visible(file.id, entries):
                used = self._item(*entry)
                found += (v for v in used if v.kind == Is.NAMESPACE and v not in found)
        return tuple(found[1:])
