"""Notes on Python code. A decorator counts as a call, with or without parentheses."""

from sphinx_repodoc.languages.python import checks
from sphinx_repodoc.syntax.rules import Rule

_SUBCLASS = "(class_definition superclasses: (argument_list)) @note"


def _of(modules: str, names: str) -> tuple[str, ...]:
    return tuple(f"{module}.{name}" for module in modules.split() for name in names.split())


def _defines(*names: str) -> str:
    quoted = " ".join(f'"{name}"' for name in names)
    return f"(function_definition name: (identifier) @note (#any-of? @note {quoted}))"


_PATTERNS = (
    Rule(
        "context-manager",
        "pattern",
        "Context manager",
        "It is meant for a with statement, which runs its exit step even if the block raises.",
        calls=_of("contextlib", "contextmanager asynccontextmanager"),
        query=_defines("__enter__", "__aenter__"),
    ),
    Rule(
        "dataclass",
        "pattern",
        "Data class",
        "Methods such as the constructor are generated from its fields, so the source lacks them.",
        calls=(
            *_of("dataclasses pydantic.dataclasses", "dataclass"),
            *_of("attr attrs", "s attrs define frozen mutable"),
        ),
    ),
    Rule(
        "abstract-interface",
        "pattern",
        "Abstract interface",
        "A subclass must define its abstract methods before it can be instantiated.",
        query=_SUBCLASS,
        when=checks.is_abstract,
    ),
    Rule(
        "protocol",
        "pattern",
        "Protocol",
        "Any class with these members fits it, so its implementations need not name it.",
        query=_SUBCLASS,
        when=checks.derives_from(*_of("typing typing_extensions", "Protocol")),
    ),
    Rule(
        "registry",
        "pattern",
        "Registry",
        "It stores what it is given in a table of the module, so callers decide what that holds.",
        query='(function_definition name: (_) @_name (#match? @_name "^_*register")) @note',
        when=checks.fills_registry,
    ),
    Rule(
        "metaclass",
        "pattern",
        "Metaclass",
        "Its instances are classes, so it can change how they are made, called and compared.",
        query=_SUBCLASS,
        when=checks.derives_from("type", "abc.ABCMeta", "enum.EnumMeta", "enum.EnumType"),
    ),
    Rule(
        "subclass-hook",
        "pattern",
        "Subclass hook",
        "It runs when a subclass is defined, with no call in the subclass's source.",
        query=_defines("__init_subclass__"),
    ),
    Rule(
        "descriptor",
        "pattern",
        "Descriptor",
        "When an instance of this class is a class attribute, reading that attribute runs this.",
        query=_defines("__get__"),
        when=checks.is_method,
    ),
    Rule(
        "dynamic-attributes",
        "pattern",
        "Dynamic attributes",
        "It is asked for names that normal lookup misses, so some attributes have no definition.",
        query=_defines("__getattr__"),
    ),
    Rule(
        "single-dispatch",
        "pattern",
        "Dispatch on type",
        "The type of the first argument chooses among implementations registered elsewhere.",
        calls=_of("functools", "singledispatch singledispatchmethod"),
    ),
)

_PERFORMANCE = (
    Rule(
        "lock",
        "performance",
        "Lock",
        "Whoever needs it while it is taken must wait, which limits what can run at once.",
        calls=(
            *_of("threading multiprocessing", "Lock RLock Semaphore BoundedSemaphore Condition"),
            *_of("asyncio", "Lock Semaphore BoundedSemaphore Condition"),
        ),
    ),
    Rule(
        "cache",
        "performance",
        "Cached result",
        "A result is kept and reused, which saves time but holds memory and can go stale.",
        calls=(*_of("functools", "cache lru_cache cached_property"), "cachetools.cached"),
    ),
    Rule(
        "async",
        "performance",
        "Asynchronous code",
        "Coroutines take turns on one event loop, so any that blocks holds up the rest.",
        query='(function_definition "async" @note)',
        when=checks.is_first_coroutine,
    ),
    Rule(
        "blocking-in-async",
        "performance",
        "Blocking call in a coroutine",
        "No other task of the event loop runs until this call returns.",
        calls=(
            *("time.sleep", "urllib.request.urlopen"),
            *_of("requests", "get post put patch delete head request"),
            *_of("subprocess", "run call check_call check_output"),
        ),
        when=checks.is_in_coroutine,
    ),
    Rule(
        "thread-pool",
        "performance",
        "Thread pool",
        "Its tasks overlap while they wait, but under the GIL only one runs Python at a time.",
        calls=(
            *_of("concurrent.futures concurrent.futures.thread", "ThreadPoolExecutor"),
            *("multiprocessing.pool.ThreadPool", "multiprocessing.dummy.Pool"),
        ),
    ),
    Rule(
        "process-pool",
        "performance",
        "Process pool",
        "Its tasks can use several cores, at the price of pickling arguments and results.",
        calls=(
            *_of("concurrent.futures concurrent.futures.process", "ProcessPoolExecutor"),
            *_of("multiprocessing multiprocessing.pool", "Pool"),
        ),
    ),
    Rule(
        "jit",
        "performance",
        "Compiled at run time",
        "The function is compiled while the program runs, usually making its first call slow.",
        calls=(*_of("numba", "jit njit cuda.jit"), *_of("jax triton", "jit")),
    ),
    Rule(
        "slots",
        "performance",
        "Slots",
        "These attributes get fixed places in each instance, which need less memory than a dict.",
        query="(class_definition body: (block (expression_statement (assignment"
        ' left: (identifier) @_name (#eq? @_name "__slots__")) @note)))',
        when=checks.names_attributes,
    ),
    Rule(
        "memory-map",
        "performance",
        "Memory map",
        "Pages are loaded when first touched, so the cost of reading moves to later accesses.",
        calls=("mmap.mmap", "numpy.memmap"),
    ),
)

_SECURITY = (
    Rule(
        "eval",
        "security",
        "Text evaluated as code",
        "Whoever controls the expression can run any code in this process.",
        cwe=95,
        calls=("eval", "builtins.eval"),
    ),
    Rule(
        "exec",
        "security",
        "Code executed at run time",
        "Whoever controls what is executed can run any code in this process.",
        cwe=95,
        calls=("exec", "builtins.exec"),
    ),
    Rule(
        "pickle",
        "security",
        "Pickled data loaded",
        "Unpickling can call any function, so the data must come from a trusted source.",
        cwe=502,
        calls=(
            *_of("pickle cPickle _pickle dill cloudpickle", "load loads Unpickler"),
            *("shelve.open", "shelve.DbfilenameShelf", "joblib.load", "pandas.read_pickle"),
            *_of("jsonpickle jsonpickle.unpickler", "decode"),
        ),
    ),
    Rule(
        "marshal",
        "security",
        "Marshalled data loaded",
        "The format is not checked against crafted data, and can carry code objects.",
        cwe=502,
        calls=_of("marshal", "load loads"),
    ),
    Rule(
        "yaml-load",
        "security",
        "YAML loaded without a safe loader",
        "Depending on the loader and PyYAML's version, a document can build any Python object.",
        cwe=502,
        calls=_of("yaml", "load load_all unsafe_load unsafe_load_all"),
        when=checks.loads_any_yaml,
    ),
    Rule(
        "shell-true",
        "security",
        "Command run through a shell",
        "The shell interprets the command, so any unquoted input in it can run other commands.",
        cwe=78,
        calls=_of("subprocess", "run call check_call check_output Popen"),
        when=checks.passes("shell", "True", "1"),
    ),
    Rule(
        "os-system",
        "security",
        "Shell command",
        "This call always uses a shell, so any unquoted input in it can run other commands.",
        cwe=78,
        calls=(
            *_of("os", "system popen popen2 popen3 popen4"),
            *_of("subprocess commands", "getoutput getstatusoutput"),
            "asyncio.create_subprocess_shell",
        ),
    ),
    Rule(
        "tls-unverified",
        "security",
        "TLS checks turned off",
        "Unless its certificate and host name are checked, another server can pose as the peer.",
        cwe=295,
        calls=(
            *_of("requests httpx", "get post put patch delete head options request"),
            *("httpx.Client", "httpx.AsyncClient", "ssl._create_unverified_context"),
        ),
        query="(assignment left: (attribute attribute: (identifier) @_setting)"
        ' (#any-of? @_setting "check_hostname" "verify_mode")) @note',
        when=checks.skips_tls_checks,
    ),
    Rule(
        "sql-from-strings",
        "security",
        "SQL built from strings",
        "A value formatted into a statement, not passed as a parameter, can change what it does.",
        cwe=89,
        calls=_of("*", "execute executemany executescript raw"),
        when=checks.builds_sql,
    ),
    Rule(
        "weak-temp-file",
        "security",
        "Temporary name without a file",
        "Another process can create the file between the choice of its name and its first use.",
        cwe=377,
        calls=("tempfile.mktemp", "os.tempnam", "os.tmpnam"),
    ),
    Rule(
        "world-writable",
        "security",
        "Writable by everyone",
        "This mode lets any user of the machine change the file.",
        cwe=732,
        calls=("os.chmod", "os.fchmod"),
        when=checks.opens_to_everyone,
    ),
)

RULES = (*_PATTERNS, *_PERFORMANCE, *_SECURITY)
