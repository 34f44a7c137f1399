"""Notes on Go code."""

from collections.abc import Callable

from tree_sitter import Node

from sphinx_repodoc.syntax.nodes import parts
from sphinx_repodoc.syntax.reader import Reader
from sphinx_repodoc.syntax.rules import Rule

_SHELLS = {"sh", "bash", "zsh", "cmd", "cmd.exe", "powershell", "pwsh"}
_LITERALS = ("interpreted_string_literal", "raw_string_literal")


def _arguments(call: Node) -> list[Node]:
    return parts(call.child_by_field_name("arguments"))


def _runs_shell(reader: Reader, call: Node) -> bool:
    """The program is a shell, or is chosen at run time and given a shell's `-c`."""
    words = [
        reader.file.text(item).strip('"`') for item in _arguments(call) if item.type in _LITERALS
    ]
    return bool(words) and (words[0] in ("-c", "/c", "/C") or words[0].split("/")[-1] in _SHELLS)


def _builds_query(reader: Reader, call: Node) -> bool:
    for item in _arguments(call)[:2]:
        text = reader.file.text(item).upper()
        is_built = text.startswith("FMT.SPRINTF(") or (
            item.type == "binary_expression" and any(p.type not in _LITERALS for p in parts(item))
        )
        if is_built and any(
            f'"{verb} ' in text for verb in ("SELECT", "INSERT", "UPDATE", "DELETE")
        ):
            return True
    return False


def _imports(path: str) -> Callable[[Reader, Node], bool]:
    return lambda reader, _: any(found.text == path for found in reader.draft.imports)


def _sync_type(*names: str) -> str:
    choices = " ".join(f'"{name}"' for name in names)
    return f"""((qualified_type package: (_) @_package name: (_) @_name) @note
        (#eq? @_package "sync") (#any-of? @_name {choices}))"""


RULES = (
    Rule(
        "go-interface-assertion",
        "pattern",
        "Interface checked at compile time",
        "The build fails as soon as the type stops satisfying the interface.",
        query="(source_file (var_declaration (var_spec name: (_) @_n type: (_) value: (_)) @note)"
        ' (#eq? @_n "_"))',
    ),
    Rule(
        "go-init",
        "pattern",
        "Package initialiser",
        "It runs as a side effect of importing the package, before main.",
        query='((function_declaration name: (_) @_name) @note (#eq? @_name "init"))',
    ),
    Rule(
        "go-once",
        "pattern",
        "One-time initialisation",
        "The guarded work runs once, however many goroutines ask for it.",
        calls=("sync.OnceFunc", "sync.OnceValue", "sync.OnceValues"),
        query=_sync_type("Once"),
    ),
    Rule(
        "go-recover",
        "pattern",
        "Recovery from a panic",
        "A panic below this point is caught here instead of ending the program.",
        calls=("recover",),
    ),
    Rule(
        "go-goroutine",
        "performance",
        "Goroutine",
        "The call runs concurrently, so what it shares needs synchronisation.",
        query="(go_statement) @note",
    ),
    Rule(
        "go-mutex",
        "performance",
        "Mutex",
        "Goroutines that need this lock wait for each other.",
        query=_sync_type("Mutex", "RWMutex"),
        when=_imports("sync"),
    ),
    Rule(
        "go-pool",
        "performance",
        "Object pool",
        "Objects are reused to spare the allocator, so they may hold earlier contents.",
        query=_sync_type("Pool"),
        when=_imports("sync"),
    ),
    Rule(
        "go-select",
        "performance",
        "Wait on several channels",
        "The goroutine takes whichever channel is ready, and blocks unless there is a default.",
        query="(select_statement) @note",
    ),
    Rule(
        "go-shell",
        "security",
        "Command run through a shell",
        "The shell interprets the command text, so input in it can run other commands.",
        cwe=78,
        calls=("os/exec.Command", "os/exec.CommandContext"),
        when=_runs_shell,
    ),
    Rule(
        "go-tls-unverified",
        "security",
        "TLS certificate checks turned off",
        "Anyone on the network path can pose as the server.",
        cwe=295,
        query="""
        ((keyed_element key: (_) @_key value: (literal_element (true))) @note
         (#eq? @_key "InsecureSkipVerify"))
        ((assignment_statement left: (expression_list (selector_expression field: (_) @_key))
          right: (expression_list (true))) @note (#eq? @_key "InsecureSkipVerify"))""",
    ),
    Rule(
        "go-host-key-ignored",
        "security",
        "SSH host key not checked",
        "Anyone on the network path can pose as the host.",
        cwe=322,
        calls=("golang.org/x/crypto/ssh.InsecureIgnoreHostKey",),
    ),
    Rule(
        "go-unsafe-pointer",
        "security",
        "Unsafe pointer",
        "The compiler no longer checks the type or the bounds of this memory.",
        cwe=242,
        calls=("unsafe.Pointer", "unsafe.Slice", "unsafe.String"),
    ),
    Rule(
        "go-weak-hash",
        "security",
        "Weak hash",
        "MD5 and SHA-1 collisions can be made, so neither proves that data is unchanged.",
        cwe=328,
        calls=("crypto/md5.New", "crypto/md5.Sum", "crypto/sha1.New", "crypto/sha1.Sum"),
    ),
    Rule(
        "go-sql-from-strings",
        "security",
        "SQL built from strings",
        "A value joined into the query can change its meaning; a placeholder cannot.",
        cwe=89,
        calls=tuple(
            f"*.{name}{suffix}"
            for name in ("Exec", "Query", "QueryRow")
            for suffix in ("", "Context")
        ),
        when=_builds_query,
    ),
)
