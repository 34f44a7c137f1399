"""Notes on JavaScript and TypeScript."""

import re

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.facts import TYPESCRIPT
from sphinx_repodoc.languages.javascript.syntax import (
    FUNCTIONS,
    arguments,
    literal_text,
    source_of,
    unwrapped,
)
from sphinx_repodoc.syntax.nodes import parts
from sphinx_repodoc.syntax.rules import Rule

_SQL = re.compile(
    r"\W*(?:select\s.*\sfrom|insert\s+into|update\s.*\sset|delete\s+from)\s", re.I | re.S
)
_LOOPS = {"for_statement", "for_in_statement", "while_statement", "do_statement"}
_JSX = ("jsx", "tsx")


def _is_computed(node: Node | None) -> bool:
    return node is not None and literal_text(node) is None


def _first_is_computed(_: object, call: Node) -> bool:
    return any(map(_is_computed, arguments(call)[:1]))


def _any_is_computed(_: object, call: Node) -> bool:
    return any(map(_is_computed, arguments(call)))


def _writes_computed_markup(_: object, node: Node) -> bool:
    if node.type == "call_expression":
        return any(map(_is_computed, arguments(node)[-1:]))
    return _is_computed(node.child_by_field_name("right"))


def _builds_sql(_: object, call: Node) -> bool:
    for query in arguments(call)[:1]:
        is_built = query.type == "binary_expression" or (
            query.type == "template_string" and _is_computed(query)
        )
        return is_built and bool(_SQL.match(source_of(query)[:500]))
    return False


def _names_weak_hash(_: object, call: Node) -> bool:
    return any(
        (literal_text(name) or "").lower() in ("md5", "sha1") for name in arguments(call)[:1]
    )


def _sends_to_any_origin(_: object, call: Node) -> bool:
    return any(literal_text(origin) == "*" for origin in arguments(call)[1:2])


def _clones(_: object, call: Node) -> bool:
    inner = [unwrapped(argument) for argument in arguments(call)[:1]]
    return any(
        n and source_of(n.child_by_field_name("function")) == "JSON.stringify" for n in inner
    )


def _waits_in_turn(_: object, loop: Node) -> bool:
    """Tell whether a statement directly in the loop's body awaits."""
    for statement in parts(loop.child_by_field_name("body")):
        for part in parts(statement) if statement.type not in _LOOPS else ():
            value = part.child_by_field_name("value") or part.child_by_field_name("right") or part
            if value.type == "await_expression":
                return True
    return False


def _defines_hook(_: object, node: Node) -> bool:
    value = node.child_by_field_name("value")
    is_function = node.type == "function_declaration" or (value and value.type in FUNCTIONS)
    return bool(is_function and re.match(r"use[A-Z]", source_of(node.child_by_field_name("name"))))


def _react(*names: str) -> tuple[str, ...]:
    return tuple(f"{module}.{name}" for module in ("react", "preact/hooks") for name in names)


RULES = (
    Rule(
        "js-eval",
        "security",
        "Text run as code",
        "Whoever controls the text can run any code.",
        cwe=95,
        calls=(
            *("eval", "Function", "vm.runInThisContext", "vm.runInNewContext"),
            *("vm.runInContext", "vm.compileFunction", "vm.Script"),
        ),
        when=_any_is_computed,
    ),
    Rule(
        "js-shell-command",
        "security",
        "Command run through a shell",
        "The shell interprets the whole string, so unescaped input can add commands.",
        cwe=78,
        calls=("child_process.exec", "child_process.execSync"),
        when=_first_is_computed,
    ),
    Rule(
        "js-raw-html",
        "security",
        "Text inserted as HTML",
        "Markup in the text, scripts included, becomes part of the page unless it was escaped.",
        cwe=79,
        calls=("document.write", "document.writeln", "*.insertAdjacentHTML"),
        query="""([
            (assignment_expression left: (member_expression property: (_) @_html))
            (augmented_assignment_expression left: (member_expression property: (_) @_html))
        ] @note (#any-of? @_html "innerHTML" "outerHTML"))""",
        when=_writes_computed_markup,
    ),
    Rule(
        "jsx-raw-html",
        "security",
        "HTML set without escaping",
        "React inserts this value as it is, so it must already be safe.",
        cwe=79,
        query="""((jsx_attribute (property_identifier) @note)
            (#eq? @note "dangerouslySetInnerHTML"))""",
        languages=_JSX,
    ),
    Rule(
        "js-tls-unverified",
        "security",
        "TLS certificate not checked",
        "Anyone on the network path can pose as the other side.",
        cwe=295,
        query="""((pair key: (_) @_tls value: (false)) @note (#eq? @_tls "rejectUnauthorized"))""",
    ),
    Rule(
        "js-sql-from-strings",
        "security",
        "SQL built from strings",
        "A value joined into the statement can change it; a bound parameter cannot.",
        cwe=89,
        calls=("*.query", "*.execute", "*.exec", "*.raw", "*.prepare", "*.$queryRawUnsafe"),
        when=_builds_sql,
    ),
    Rule(
        "js-weak-hash",
        "security",
        "MD5 or SHA-1",
        "Collisions can be made, so it is fit for checksums only.",
        cwe=328,
        calls=("crypto.createHash",),
        when=_names_weak_hash,
    ),
    Rule(
        "js-message-to-any-origin",
        "security",
        "Message sent to any origin",
        "Whichever site the window shows can read the message.",
        cwe=201,
        calls=("postMessage", "*.postMessage"),
        when=_sends_to_any_origin,
    ),
    Rule(
        "js-blocking-io",
        "performance",
        "Blocking input or output",
        "Nothing else runs on the event loop until this call returns.",
        calls=(
            *("fs.readFileSync", "fs.writeFileSync", "fs.appendFileSync", "fs.readdirSync"),
            *("child_process.execSync", "child_process.execFileSync", "child_process.spawnSync"),
        ),
    ),
    Rule(
        "js-await-in-loop",
        "performance",
        "Items awaited in turn",
        "Each pass waits for the one before it, so the waiting times add up.",
        query="(for_in_statement) @note",
        when=_waits_in_turn,
    ),
    Rule(
        "js-concurrent-promises",
        "performance",
        "Promises awaited together",
        "The operations overlap, with no limit on how many are under way.",
        calls=("Promise.all", "Promise.allSettled"),
    ),
    Rule(
        "js-worker",
        "performance",
        "Worker thread",
        "The work runs in parallel, and messages to it are copied.",
        calls=("Worker", "SharedWorker", "worker_threads.Worker"),
    ),
    Rule(
        "js-json-clone",
        "performance",
        "Copy made through JSON",
        "The whole value is written as text and parsed again.",
        calls=("JSON.parse",),
        when=_clones,
    ),
    Rule(
        "js-memoised",
        "performance",
        "Memoised for rendering",
        "The result is kept between renders until its inputs change.",
        calls=_react("memo", "useMemo"),
    ),
    Rule(
        "js-generator",
        "pattern",
        "Generator",
        "It yields its values one at a time, as the caller asks for them.",
        query="""[(generator_function_declaration) (generator_function)] @note
            (method_definition "*") @note""",
    ),
    Rule(
        "js-event-emitter",
        "pattern",
        "Event emitter",
        "Other code subscribes to its events, so not every caller shows in the source.",
        query="""((class_heritage) @note
            (#match? @note "^extends ([a-zA-Z]+[.])?Event(Emitter|Target)($|[ <])"))""",
    ),
    Rule(
        "js-proxy",
        "pattern",
        "Proxy",
        "Reading or writing a property of this object can run the handler's code.",
        calls=("Proxy", "Proxy.revocable"),
    ),
    Rule(
        "js-hook",
        "pattern",
        "Hook",
        "By its name it is a hook, which shares stateful logic among components.",
        query="""([(function_declaration name: (_) @_hook) (variable_declarator name: (_) @_hook)]
            @note (#match? @_hook "^use[A-Z]"))""",
        when=lambda reader, node: (
            any(found.text in ("react", "preact/hooks") for found in reader.draft.imports)
            and _defines_hook(reader, node)
        ),
    ),
    Rule(
        "js-context",
        "pattern",
        "React context",
        "Components below a provider read this value without it being passed to them.",
        calls=_react("createContext"),
    ),
    Rule(
        "ts-abstract-class",
        "pattern",
        "Abstract class",
        "It cannot be instantiated: subclasses supply its abstract members.",
        query='(abstract_class_declaration "class" @note)',
        languages=TYPESCRIPT,
    ),
    Rule(
        "ts-type-guard",
        "pattern",
        "Type guard",
        "The compiler trusts its result to narrow the argument's type.",
        query="(function_declaration return_type: (type_predicate_annotation)) @note",
        languages=TYPESCRIPT,
    ),
)
