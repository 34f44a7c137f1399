"""The types of C++ arguments and objects, as their declarations spell them."""

import re

from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.c.conversions import Conversions, Sort, is_type_variable
from sphinx_repodoc.languages.c.facts import KEYED, NUMBER, POINTED_TO, TEMPORARY, Operand
from sphinx_repodoc.languages.c.overloads import best_matching
from sphinx_repodoc.languages.c.types import container_named, spelling
from sphinx_repodoc.linking.generics import items_of
from sphinx_repodoc.linking.resolver import Resolver
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import CALLABLE_KINDS, NONE, TYPE_KINDS, Container, Op, Symbol

_SPECIFIER = re.compile(r"\b(?:inline|virtual|constexpr|extern|mutable|friend|[A-Z]+_[A-Z_]+)\b")
_POINTER = re.compile(r"([\w: ]+)\*(?: ?const)?&?|(?:const )?[\w:]+_ptr<([\w: ]+)> ?&?")
_TEMPLATE = re.compile(r"(\w+)<(.+)>")
_ARRAY = re.compile(r"([\w: ]+?) \w+ ?\[[^\[\]]*\]")
_CONST = re.compile(r"\bconst\b")
_TEMPLATE_HEAD = re.compile(r"template ?< ?(?:typename|class) (\w+)[^<>]*> ?(.*)")

Form = tuple[Container, ...] | None


class DeclaredTypes:
    def __init__(self, resolver: Resolver, conversions: Conversions) -> None:
        self._resolver = resolver
        self._conversions = conversions

    def of(self, file: File, argument: int) -> str:
        """Return the type of an expression, or "" if that is in doubt."""
        if argument == NONE:
            return ""
        op, name, base, number, detail = file.record.expressions[argument]
        if detail is Operand.OF_TYPE:
            return name
        if detail is Operand.ADDRESS:
            return f"{held}*{TEMPORARY}" if (held := self.of(file, base).rstrip("&")) else ""
        if detail is Operand.OF_OPERATOR:
            types = [self.of(file, item) for _, item in items_of(file, number)]
            return self._of_operator(file, base, types) if all(types) else ""
        if op == Op.TAKE_OUT and (element := self._element(file, base)):
            return element
        sources = self._resolver.evaluate(file, base if op == Op.CALL else argument)
        if op == Op.CALL and not sources and (called := file.record.expressions[base][2]) != NONE:
            how, method, holder, _, _ = file.record.expressions[called]
            # A standard container's, which the repository does not define.
            if how == Op.MEMBER and method == "size" and self._is_container(file, holder):
                return "size_t" + TEMPORARY
        spelled = self._agreed(sources, op == Op.CALL)
        return spelled or self._of_instance(self._resolver.evaluate(file, argument))

    def _is_container(self, file: File, holder: int) -> bool:
        return self.of(file, holder).startswith(("vector<", "string", "map<", "set<"))

    def _element(self, file: File, holder: int) -> str:
        """Return the type of `a[0]` or `*a`, for an array or a plain pointer."""
        sources = self._resolver.evaluate(file, holder)
        if len(sources) != 1 or sources[0].kind != Is.SYMBOL:
            return ""
        symbols = self._resolver.files[sources[0].file].record.symbols
        array = _ARRAY.fullmatch(symbols[sources[0].symbol].signature)
        held = f"{spelling(array[1].encode())}*" if array else self._of_symbol(sources[0], False)
        is_known = held.endswith("*") and not is_type_variable(symbols, sources[0].symbol, held)
        return held[:-1] if is_known else ""

    def _agreed(self, sources: Values, is_called: bool) -> str:
        if any(source.kind != Is.SYMBOL for source in sources):
            return ""
        types = {self._of_symbol(source, is_called) for source in sources}
        return types.pop() if len(types) == 1 else ""

    def _of_symbol(self, source: Value, is_called: bool) -> str:
        symbols = self._resolver.files[source.file].record.symbols
        symbol = symbols[source.symbol]
        if symbol.kind in TYPE_KINDS:
            return symbol.name + TEMPORARY if is_called else ""
        if symbol.parent != NONE and symbols[symbol.parent].kind == "enum":
            return "" if is_called else symbols[symbol.parent].name + TEMPORARY
        written = _written(symbol, is_called)
        spelled = "" if "template" in written or "auto" in written else spelling(written.encode())
        if not spelled or is_type_variable(symbols, source.symbol, spelled):
            return ""
        is_copy = is_called and not spelled.endswith("&")
        return spelled + TEMPORARY if is_copy else spelled.removesuffix("&")

    def _of_instance(self, values: Values) -> str:
        values = self._resolver.contents(values)
        if len(values) != 1 or values[0].kind != Is.INSTANCE:
            return ""
        # What is in a container may be in a smart pointer, which is no plain one.
        return "" if values[0].containers else self._resolver.symbol(values[0]).name

    def _of_operator(self, file: File, operator: int, types: list[str]) -> str:
        resolver, known = self._resolver, list(map(self._conversions.type_of, types))
        if any(not one or one.pointers for one in known):
            return ""
        if all(one and one.sort is Sort.NUMBER for one in known):
            return NUMBER + TEMPORARY
        name, first = file.record.expressions[operator][1], known[0]
        kind = first.identity if first and first.sort is Sort.CLASS else ""
        own = resolver.member(kind, name) if isinstance(kind, Value) else ()
        found: list[Value] = []
        for overloads, given in ((own, types[1:]), (resolver.evaluate(file, operator), types)):
            if any(one.kind != Is.SYMBOL for one in overloads):
                return ""
            fitting = (one for one in overloads if resolver.symbol(one).arity == (len(given),) * 2)
            found += best_matching(resolver, self._conversions, tuple(fitting), tuple(given))
        return self._agreed(tuple(found), is_called=True)

    def is_const(self, file: File, holder: int, in_const_method: bool | None) -> bool | None:
        """Tell whether the object of a method is `const`, if a declaration shows that."""
        expressions = file.record.expressions
        is_arrow = expressions[holder][0] == Op.TAKE_OUT and expressions[holder][4] == POINTED_TO
        holder = expressions[holder][2] if is_arrow else holder
        op, _, callee, _, _ = expressions[holder]
        sources = self._resolver.evaluate(file, callee if op == Op.CALL else holder)
        if len(sources) != 1 or sources[0].kind != Is.SYMBOL:
            return None
        symbol = self._resolver.symbol(sources[0])
        written = _written(symbol, op == Op.CALL).replace("static ", "").strip()
        if is_arrow:
            pointer = _POINTER.fullmatch(written)
            written = (pointer[1] or pointer[2]) if pointer else ""
        # An alias may hide the word.
        known = self._conversions.type_of(spelling(written.encode()))
        if not known or known.pointers or not isinstance(known.identity, Value):
            return None
        if self._resolver.symbol(known.identity).name not in written:
            return None
        if _CONST.search(written):
            return True
        if is_arrow or symbol.kind != "field" or written.endswith("&"):
            return False
        is_own = op == Op.NAME and not re.search(r"\b(?:mutable|static)\b", symbol.signature)
        return in_const_method if is_own else None

    def returning(self, callees: Values, argument: Values) -> Values:
        """Return what `cast<T>(…)` gives, if each of the *callees* returns its first type."""
        if any(callee.kind != Is.SYMBOL for callee in callees):
            return ()
        heads = [_TEMPLATE_HEAD.match(_written(self._resolver.symbol(c), True)) for c in callees]
        return _in_form({_form(head[2], head[1]) if head else None for head in heads}, argument)

    def from_template(self, owners: Values, members: Values) -> Values:
        """Return what the *members* of a `Box<T>` hold or return, if that is made of its `T`."""
        if len(owners) != 1 or not owners[0].given or owners[0].containers:
            return ()
        owner, symbol = owners[0], self._resolver.symbol
        head = _TEMPLATE_HEAD.match(symbol(owner).signature)
        is_own = all(
            one.kind == Is.SYMBOL and (one.file, symbol(one).parent) == (owner.file, owner.symbol)
            for one in members
        )
        if not (head and is_own):
            return ()
        forms = {
            _form(_written(symbol(one), symbol(one).kind != "field"), head[1]) for one in members
        }
        return _in_form(forms, (owner.given[0][1],))


def _form(written: str, variable: str) -> Form:
    """Return the containers in which a type holds *variable*, or None if it is another type."""
    if re.search(rf"\b{variable} ?::|> ?::", written):
        return None
    spelled, containers = spelling(written.encode()).rstrip("&"), list[Container]()
    while spelled != variable:
        template = _TEMPLATE.fullmatch(spelled)
        container = container_named(template[1]) if template else Container.POINTER
        if not container or not (template or spelled.endswith("*")):
            return None
        containers.append(container)
        is_second = container in KEYED
        spelled = template[2].split(",")[-is_second] if template else spelled[:-1]
    return tuple(containers)


def _in_form(forms: set[Form], values: Values) -> Values:
    form = forms.pop() if len(forms) == 1 else None
    return () if form is None else tuple(v._replace(containers=form + v.containers) for v in values)


def _written(symbol: Symbol, is_called: bool) -> str:
    """Return the code before a symbol's name."""
    if (symbol.kind in CALLABLE_KINDS) != is_called or symbol.kind in ("macro", *TYPE_KINDS):
        return ""
    name = r"\s*".join(map(re.escape, re.findall(r"\w+|\S", symbol.name)))
    head = re.match(
        rf"((?:template ?<[^<>]*>)?[^=(,]*?)(?:\w+::)*\b{name}(?!\w|\s*\[)", symbol.signature
    )
    return _SPECIFIER.sub("", head[1]) if head else ""
