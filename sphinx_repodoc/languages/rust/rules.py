"""Notes on Rust code."""

from tree_sitter import Node

from sphinx_repodoc.syntax.nodes import parts
from sphinx_repodoc.syntax.reader import Reader
from sphinx_repodoc.syntax.rules import Rule


def _implements(*traits: str) -> str:
    return f"""((impl_item trait: (_) @_trait) @note
        (#match? @_trait "(^|::)({"|".join(traits)})$"))"""


def _is_shell(reader: Reader, call: Node) -> bool:
    programs = [
        reader.file.text(item).strip('"') for item in parts(call.child_by_field_name("arguments"))
    ]
    shells = ("sh", "bash", "zsh", "cmd", "cmd.exe", "powershell")
    return any(program.rpartition("/")[2] in shells for program in programs)


def _turns_on(reader: Reader, call: Node) -> bool:
    return reader.file.part_text(call, "arguments") != "(false)"


RULES = (
    Rule(
        "rust-drop",
        "pattern",
        "Clean-up on drop",
        "This code runs whenever a value goes out of scope, also during a panic.",
        query=_implements("Drop"),
    ),
    Rule(
        "rust-deref",
        "pattern",
        "Smart pointer",
        "The methods of the target type can be called on this one.",
        query=_implements("Deref"),
    ),
    Rule(
        "rust-iterator",
        "pattern",
        "Iterator",
        "Values are made one at a time, as a loop or an adapter asks for them.",
        query=_implements("Iterator"),
    ),
    Rule(
        "rust-foreign-block",
        "pattern",
        "Foreign functions",
        "They are defined in another language, and the compiler trusts these declarations.",
        query="(foreign_mod_item) @note",
    ),
    Rule(
        "rust-thread",
        "performance",
        "Thread or task",
        "The work runs concurrently with the code that follows.",
        calls=(
            *("std::thread::spawn", "std::thread::scope", "std::thread::Builder::new"),
            *("tokio::spawn", "tokio::task::spawn", "tokio::task::spawn_blocking"),
        ),
    ),
    Rule(
        "rust-lock",
        "performance",
        "Lock",
        "Threads that need this lock wait for each other.",
        calls=tuple(
            f"{module}::{name}::new"
            for module in ("std::sync", "tokio::sync", "parking_lot")
            for name in ("Mutex", "RwLock")
        ),
    ),
    Rule(
        "rust-parallel-iterator",
        "performance",
        "Parallel iterator",
        "The items are shared out among a pool of threads.",
        calls=("*.par_iter", "*.par_iter_mut", "*.into_par_iter", "*.par_chunks", "*.par_bridge"),
    ),
    Rule(
        "rust-target-feature",
        "performance",
        "Code for a processor feature",
        "It may use SIMD instructions, so callers must check that the processor has them.",
        query='((attribute (identifier) @_name) @note (#eq? @_name "target_feature"))',
    ),
    Rule(
        "rust-unsafe-block",
        "security",
        "Unsafe block",
        "Memory safety here rests on the author's reasoning, not on the compiler's checks.",
        cwe=119,
        query="(unsafe_block) @note",
    ),
    Rule(
        "rust-unsafe-send",
        "security",
        "Thread safety asserted by hand",
        "If the claim is wrong, safe code can race on this type.",
        cwe=362,
        query="""((impl_item "unsafe" trait: (_) @_trait) @note
            (#match? @_trait "(^|::)(Send|Sync)$"))""",
    ),
    Rule(
        "rust-transmute",
        "security",
        "Transmute",
        "The bits are taken as another type, and only their size is checked.",
        cwe=843,
        calls=("std::mem::transmute", "core::mem::transmute"),
    ),
    Rule(
        "rust-shell",
        "security",
        "Command run through a shell",
        "The shell interprets the command text, so input in it can run other commands.",
        cwe=78,
        calls=("std::process::Command::new", "tokio::process::Command::new"),
        when=_is_shell,
    ),
    Rule(
        "rust-tls-unverified",
        "security",
        "TLS certificate checks turned off",
        "Anyone on the network path can pose as the server.",
        cwe=295,
        calls=("*.danger_accept_invalid_certs", "*.danger_accept_invalid_hostnames"),
        when=_turns_on,
    ),
)
