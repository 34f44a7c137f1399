import re

from sphinx_repodoc.languages.python.rules import RULES

FIRING = """
    import abc, asyncio, contextlib, functools, marshal, mmap, multiprocessing, os, ssl
    import subprocess, tempfile, threading, time, typing
    import numba, requests, yaml
    from concurrent.futures import ThreadPoolExecutor
    from dataclasses import dataclass
    from pickle import loads as read
    TABLE = {}
    @dataclass  #> dataclass
    class Point:
        __slots__ = ("x", "y")  #> slots
        def __enter__(self): pass  #> context-manager
        def __get__(self, a, b): pass  #> descriptor
        def __getattr__(self, name): pass  #> dynamic-attributes
        def __init_subclass__(cls): pass  #> subclass-hook
    class Shape(abc.ABC):  #> abstract-interface
        @abc.abstractmethod
        def area(self): pass
    class Sized(typing.Protocol[T]): pass  #> protocol
    class Meta(type): pass  #> metaclass
    def register(name):  #> registry
        def add(function):
            TABLE[name] = function
    @contextlib.contextmanager  #> context-manager
    @functools.singledispatch  #> single-dispatch
    @functools.lru_cache(maxsize=2)  #> cache
    @numba.njit  #> jit
    def decorated(): pass
    async def first():  #> async
        time.sleep(1)  #> blocking-in-async
    async def second(): pass
    threading.Lock()  #> lock
    ThreadPoolExecutor(2)  #> thread-pool
    multiprocessing.Pool()  #> process-pool
    mmap.mmap(0, 0)  #> memory-map
    eval(text)  #> eval
    f"{exec(text)}"  #> exec
    read(data)  #> pickle
    marshal.loads(data)  #> marshal
    yaml.load(text)  #> yaml-load
    yaml.load(text, Loader=yaml.UnsafeLoader)  #> yaml-load
    subprocess.run(command, shell=True)  #> shell-true
    os.system(command)  #> os-system
    requests.get(url, verify=False)  #> tls-unverified
    context.verify_mode = ssl.CERT_NONE  #> tls-unverified
    context.check_hostname = False  #> tls-unverified
    cursor.execute(f"SELECT * FROM {table}")  #> sql-from-strings
    cursor.execute("DELETE FROM t WHERE a = %s" % a)  #> sql-from-strings
    cursor.execute("UPDATE {} SET a = 1".format(t))  #> sql-from-strings
    tempfile.mktemp()  #> weak-temp-file
    os.chmod(path, 0o777)  #> world-writable
    """
QUIET = '''
    """eval(text) and pickle.loads(data)"""
    import abc, os, ssl, subprocess, time, requests, yaml
    from ast import literal_eval as exec
    from . import pickle
    from yaml import CSafeLoader as Safe
    # os.system(command)
    model.eval()
    exec(text)
    pickle.loads(data)
    def shadowed(eval, os):
        eval(text)
        os.system(command)
    def register(name, function):
        table = {}
        table[name] = function
    class Plain(abc.ABC):
        __slots__ = ()
    time.sleep(1)
    yaml.load(text, Loader=yaml.SafeLoader)
    yaml.load(text, Safe)
    subprocess.run(command, shell=False)
    requests.get(url, verify=True)
    context.verify_mode = ssl.CERT_REQUIRED
    cursor.execute("SELECT * FROM t WHERE a = %s", [a])
    cursor.execute("SELECT * " + "FROM t")
    runner.execute(f"build {target}")
    os.chmod(path, 0o755)
    '''
MARKED = """
    eval(a)  # nosec
    eval(
        b,
    )  # noqa: S307
    eval("# nosec")
    """


def test_rules(tree):
    found = tree.analyse({"firing.py": FIRING, "quiet.py": QUIET, "marked.py": MARKED})
    rows = enumerate(found.file("firing.py").record.lines.text.split("\n"), 1)
    expected = [(line, mark[1]) for line, row in rows if (mark := re.search(r"#> (\S+)", row))]
    assert found.notes("firing.py") == expected
    assert {rule for _, rule in expected} == {rule.name for rule in RULES}
    assert found.notes("quiet.py") == []
    notes = found.file("marked.py").record.notes
    assert [(note.line, note.acknowledged) for note in notes] == [(1, True), (2, True), (5, False)]


def test_security_rules_name_their_weakness():
    assert all(bool(rule.cwe) == (rule.topic == "security") for rule in RULES)
