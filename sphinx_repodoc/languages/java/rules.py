"""Notes on Java code."""

import re

from tree_sitter import Node

from sphinx_repodoc.syntax.nodes import parts
from sphinx_repodoc.syntax.reader import Reader
from sphinx_repodoc.syntax.rules import Rule

_SQL = re.compile(r'"\s*(?:select|insert|update|delete)\s', re.IGNORECASE)


def _created(package: str, *names: str) -> tuple[str, ...]:
    """Return a class as `new` spells it, under a single import and under a wildcard."""
    return (*names, *(f"{package}.{name}" for name in names))


def _static_call(owner: str, method: str) -> str:
    """Return a query for a call whose object and name match two regular expressions."""
    return f"""((method_invocation object: [(identifier) (field_access)] @_owner name: (_) @_name
        ) @note (#match? @_owner "(^|[.]){owner}$") (#match? @_name "^({method})$"))"""


def _implements(*names: str) -> str:
    return f"""((super_interfaces (type_list (_) @note))
        (#match? @note "^({"|".join(names)})(<|$)"))"""


def _is_weak_digest(reader: Reader, call: Node) -> bool:
    names = parts(call.child_by_field_name("arguments"))[:1]
    return any(
        reader.file.text(name).upper() in ('"MD2"', '"MD5"', '"SHA1"', '"SHA-1"') for name in names
    )


def _is_weak_cipher(reader: Reader, call: Node) -> bool:
    names = parts(call.child_by_field_name("arguments"))[:1]
    return any(re.match(r'"(?:DES|RC[24]|AES(?:"|/ECB))', reader.file.text(name)) for name in names)


def _builds_query(reader: Reader, argument: Node) -> bool:
    if not _SQL.match(reader.file.text(argument)):
        return False
    pending = [argument]
    while pending:
        node = pending.pop()
        if node.type == "binary_expression":
            pending += parts(node)
        elif node.type != "string_literal" and not reader.file.text(node).isupper():
            return True
    return False


def _trusts_all(reader: Reader, method: Node) -> bool:
    body = [reader.file.text(part) for part in parts(method.child_by_field_name("body"))]
    if reader.file.part_text(method, "name") == "checkServerTrusted":
        return not body
    return body == ["return true;"] and "SSLSession" in reader.file.part_text(method, "parameters")


def _holds_itself(reader: Reader, name: Node) -> bool:
    """Tell a class with only private constructors and one static instance of itself."""
    own = reader.file.text(name)
    if f"private {own}(".encode() not in reader.file.data:
        return False
    members = [s for s in reader.draft.symbols if s.qualname.split(".")[-2:-1] == [own]]
    constructors = [s for s in members if s.name == own]
    instances = [s for s in members if s.arity is None and f" {own} {s.name}" in s.signature]
    return (
        bool(constructors)
        and all(s.signature.startswith("private ") for s in constructors)
        and ["static " in s.signature for s in instances] == [True]
        and reader.file.data.count(f"new {own}(".encode()) == 1
    )


RULES = (
    Rule(
        "java-singleton",
        "pattern",
        "Singleton",
        "Only the class itself makes an instance, and all callers share that one.",
        query="(class_declaration name: (_) @note)",
        when=_holds_itself,
    ),
    Rule(
        "java-closeable",
        "pattern",
        "Resource that must be closed",
        "Callers should hold it in a try-with-resources statement.",
        query=_implements("AutoCloseable", "Closeable"),
    ),
    Rule(
        "java-native-method",
        "pattern",
        "Native method",
        "Its body is in a native library, reached through JNI.",
        query='(method_declaration (modifiers "native") name: (_) @note)',
    ),
    Rule(
        "java-service-loader",
        "pattern",
        "Plug-in lookup",
        "Implementations are found on the class path at run time, not named in the code.",
        query=_static_call("ServiceLoader", "load"),
    ),
    Rule(
        "java-synchronized",
        "performance",
        "Lock",
        "Threads that need this lock wait for each other.",
        calls=_created("java.util.concurrent.locks", "ReentrantLock", "ReentrantReadWriteLock"),
        query='"synchronized" @note',
    ),
    Rule(
        "java-threads",
        "performance",
        "Thread or thread pool",
        "The work runs concurrently, so what it shares needs synchronisation.",
        calls=("Thread", *_created("java.util.concurrent", "ThreadPoolExecutor", "ForkJoinPool")),
        query=_static_call("Executors", "new.*"),
    ),
    Rule(
        "java-parallel-stream",
        "performance",
        "Parallel stream",
        "It runs on the common pool, which the whole process shares.",
        query='((method_invocation name: (_) @note) (#eq? @note "parallelStream"))',
    ),
    Rule(
        "java-direct-buffer",
        "performance",
        "Buffer outside the heap",
        "It spares a copy in native I/O, but is freed only when the collector finds it.",
        query=_static_call("ByteBuffer", "allocateDirect"),
    ),
    Rule(
        "java-exec",
        "security",
        "External command",
        "Input that reaches the command or its arguments decides what is run.",
        cwe=78,
        calls=("ProcessBuilder",),
        query="""((method_invocation object: (method_invocation name: (_) @_owner) name: (_) @note)
            (#eq? @_owner "getRuntime") (#eq? @note "exec"))""",
    ),
    Rule(
        "java-deserialization",
        "security",
        "Java deserialisation",
        "Reading objects from untrusted bytes can run code of the sender's choice.",
        cwe=502,
        calls=(*_created("java.io", "ObjectInputStream"), *_created("java.beans", "XMLDecoder")),
    ),
    Rule(
        "java-tls-unverified",
        "security",
        "TLS checks turned off",
        "Anyone on the network path can pose as the server.",
        cwe=295,
        query="""((method_declaration name: (_) @_name body: (_)) @note
            (#any-of? @_name "checkServerTrusted" "verify"))""",
        when=_trusts_all,
    ),
    Rule(
        "java-weak-hash",
        "security",
        "Weak hash",
        "MD5 and SHA-1 collisions can be made, so neither proves that data is unchanged.",
        cwe=328,
        query=_static_call("MessageDigest", "getInstance"),
        when=_is_weak_digest,
    ),
    Rule(
        "java-weak-cipher",
        "security",
        "Weak cipher or mode",
        "DES and RC4 are broken, and ECB mode shows which blocks are equal.",
        cwe=327,
        query=_static_call("Cipher", "getInstance"),
        when=_is_weak_cipher,
    ),
    Rule(
        "java-sql-from-strings",
        "security",
        "SQL built from strings",
        "A value joined into the query can change its meaning; a placeholder cannot.",
        cwe=89,
        query="""((method_invocation name: (_) @_name
            arguments: (argument_list . (binary_expression) @note))
            (#any-of? @_name "execute" "executeQuery" "executeUpdate" "prepareStatement"))""",
        when=_builds_query,
    ),
)
