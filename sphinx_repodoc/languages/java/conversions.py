"""Whether Java lets a value of one type stand for another, as far as the types' names tell."""

from enum import IntEnum

_WIDER = {
    "byte": "short int long float double",
    "short": "int long float double",
    "char": "int long float double",
    "int": "long float double",
    "long": "float double",
    "float": "double",
    "double": "",
    "boolean": "",
}
_BOXES = {name: name.title() for name in _WIDER} | {"int": "Integer", "char": "Character"}
_UNBOXED = {box: name for name, box in _BOXES.items()}
_VALUE = "Comparable Serializable Constable ConstantDesc"
# All the supertypes of the standard library's commonest types, but for Object.
_SUPERTYPES = {
    **dict.fromkeys([*_UNBOXED, "BigDecimal", "BigInteger"], f"Number {_VALUE}"),
    **dict.fromkeys(("Boolean", "Character"), _VALUE),
    "String": f"CharSequence {_VALUE}",
    "StringBuilder": "CharSequence Appendable Comparable Serializable",
    "Class": "Type AnnotatedElement GenericDeclaration Serializable Constable",
    "Number": "Serializable",
    "Collection": "Iterable",
    "List": "Collection Iterable SequencedCollection",
    "Set": "Collection Iterable",
    "Reader": "Readable Closeable AutoCloseable",
    "Writer": "Appendable Flushable Closeable AutoCloseable",
    "InputStream": "Closeable AutoCloseable",
    "OutputStream": "Flushable Closeable AutoCloseable",
    "File": "Comparable Serializable",
    **dict.fromkeys(("Object", "CharSequence", "Iterable", "Iterator", "Map", "Type"), ""),
}
_FINAL = {*_UNBOXED, "String", "StringBuilder", "Class"}


class Fit(IntEnum):
    """The compiler tries the first for all overloads, and only then the second."""

    DIRECT = 1
    BOXED = 2
    UNKNOWN = 3
    NEVER = 4


def is_primitive(name: str) -> bool:
    return name in _WIDER


def has_no_subtype(name: str) -> bool:
    return name in _FINAL or name in _WIDER or name.endswith("]")


def fit_by_name(given: str, wanted: str) -> Fit:
    """Compare two types, of which neither is the repository's own."""
    if given == wanted:
        return Fit.DIRECT
    if is_primitive(given) and is_primitive(wanted):
        return Fit.DIRECT if wanted in _WIDER[given].split() else Fit.NEVER
    if is_primitive(given) or is_primitive(wanted):
        other = _BOXES.get(given) or _UNBOXED.get(given)
        return Fit.BOXED if other and fit_by_name(other, wanted) is Fit.DIRECT else Fit.NEVER
    if wanted == "Object":
        return Fit.DIRECT
    if given.endswith("]") and wanted.endswith("]"):
        elements = given.removesuffix("[]"), wanted.removesuffix("[]")
        if any(map(is_primitive, elements)):
            return Fit.NEVER
        return Fit.DIRECT if elements[1] == "Object" else Fit.UNKNOWN
    if given.endswith("]"):
        return Fit.DIRECT if wanted in ("Cloneable", "Serializable") else Fit.NEVER
    if given in _SUPERTYPES:
        return Fit.DIRECT if wanted in _SUPERTYPES[given].split() else Fit.NEVER
    return Fit.NEVER if has_no_subtype(wanted) else Fit.UNKNOWN
