"""Notes on C, C++ and CUDA code. A rule with no `calls` is fired from notes.py."""

from tree_sitter import Node

from sphinx_repodoc.languages.c.parsed import CFile
from sphinx_repodoc.syntax.rules import Rule

_FORMAT_PLACES = {"printf": 0, "fprintf": 1, "sprintf": 1, "syslog": 1, "snprintf": 2}


def _arguments(call: Node) -> list[Node]:
    return call.named_children[-1].named_children


def _is_fixed(file: CFile, node: Node) -> bool:
    return '"' in file.word(node) or file.word(node).isupper()


def _copies_unknown_text(file: CFile, call: Node) -> bool:
    last = _arguments(call)[-1:]
    return bool(last) and "string" not in last[0].type and not file.word(last[0]).isupper()


def _formats_a_string(file: CFile, call: Node) -> bool:
    return any("%s" in file.text(node) for node in _arguments(call)[1:2])


def _has_only_a_variable_format(file: CFile, call: Node) -> bool:
    given = _arguments(call)
    place = _FORMAT_PLACES[file.word(call.named_children[0]).rpartition(":")[2]]
    return len(given) == place + 1 and not _is_fixed(file, given[place])


def _has_one_or_two_arguments(file: CFile, call: Node) -> bool:
    return len(_arguments(call)) in (1, 2)


def _turns_checks_off(file: CFile, call: Node) -> bool:
    given = [file.word(node) for node in _arguments(call)]
    is_curl = any(word in ("CURLOPT_SSL_VERIFYPEER", "CURLOPT_SSL_VERIFYHOST") for word in given)
    return "SSL_VERIFY_NONE" in given or (is_curl and given[-1] in ("0", "0L", "false", "FALSE"))


RULES = (
    Rule(
        "raii-guard",
        "pattern",
        "RAII guard",
        "Its destructor cleans up, so that happens on every way out of the scope.",
    ),
    Rule(
        "abstract-interface",
        "pattern",
        "Abstract class",
        "It has pure virtual methods, so the behaviour is in the classes that derive from it.",
    ),
    Rule(
        "singleton",
        "pattern",
        "Single shared instance",
        "Every caller gets the same static object, which is made on the first call.",
    ),
    Rule(
        "crtp",
        "pattern",
        "Curiously recurring template",
        "It passes itself to its base, which can then name the derived type at compile time.",
    ),
    Rule(
        "pimpl",
        "pattern",
        "Pointer to implementation",
        "Its state is in a class that is only declared here, so the logic is elsewhere.",
    ),
    Rule(
        "static-registration",
        "pattern",
        "Registration by macro",
        "What it registers is reached through a table, so a search for calls will miss its users.",
    ),
    Rule(
        "cuda-kernel",
        "performance",
        "GPU kernel",
        "This function runs on the GPU, once for each thread of a launch.",
    ),
    Rule(
        "kernel-launch",
        "performance",
        "Kernel launch",
        "Launches, from here on, return before the GPU is done, so errors and cost show up later.",
    ),
    Rule(
        "device-sync",
        "performance",
        "Wait for the GPU",
        "The calling thread stops until queued GPU work is done.",
        calls=(
            "cudaDeviceSynchronize",
            "cudaStreamSynchronize",
            "cudaEventSynchronize",
            "hipDeviceSynchronize",
            "hipStreamSynchronize",
            "cuCtxSynchronize",
            "cuStreamSynchronize",
        ),
    ),
    Rule(
        "openmp",
        "performance",
        "OpenMP parallel region",
        "With OpenMP on, several threads run this block at once.",
    ),
    Rule(
        "simd",
        "performance",
        "SIMD intrinsics",
        "From here on the file uses vector instructions that only some processors have.",
    ),
    Rule(
        "lock",
        "performance",
        "Lock",
        "From here on the file takes locks, so threads that call it may wait for one another.",
        calls=("pthread_mutex_lock", "pthread_rwlock_wrlock", "EnterCriticalSection", "mtx_lock"),
    ),
    Rule(
        "atomic",
        "performance",
        "Contended atomic update",
        "Threads that update this value at once must queue or retry, though they take no lock.",
        # A counter's `fetch_add` seldom matters; a GPU's threads and a retry loop do.
        calls=("atomicAdd", "atomicCAS", "atomic_compare_exchange_weak", "*.compare_exchange_weak"),
    ),
    Rule(
        "unbounded-copy",
        "security",
        "Copy with no length limit",
        "It writes past the end of the buffer if the text is longer than the buffer.",
        120,
        calls=("strcpy", "strcat", "wcscpy", "wcscat", "stpcpy", "gets"),
        when=_copies_unknown_text,
    ),
    Rule(
        "unbounded-format",
        "security",
        "String formatted with no length limit",
        "A long `%s` argument makes it write past the end of the buffer.",
        120,
        calls=("sprintf", "vsprintf"),
        when=_formats_a_string,
    ),
    Rule(
        "format-string",
        "security",
        "Variable used as a format",
        "Any `%` in the text is read as a directive, which can disclose or overwrite memory.",
        134,
        calls=tuple(_FORMAT_PLACES),
        when=_has_only_a_variable_format,
    ),
    Rule(
        "shell-command",
        "security",
        "Command run through a shell",
        "The shell interprets the whole string, so untrusted text in it can run other commands.",
        78,
        calls=("system", "popen", "_popen", "_wsystem"),
        when=_has_one_or_two_arguments,
    ),
    Rule(
        "temporary-name",
        "security",
        "Temporary name without its file",
        "Another process can create that file between the choice of the name and its use.",
        377,
        calls=("tmpnam", "tempnam", "mktemp", "_mktemp", "_tempnam"),
    ),
    Rule(
        "tls-unverified",
        "security",
        "TLS verification off",
        "The peer's certificate is not checked, so anyone on the path can pose as it.",
        295,
        calls=("curl_easy_setopt", "SSL_CTX_set_verify", "SSL_set_verify"),
        when=_turns_checks_off,
    ),
)
