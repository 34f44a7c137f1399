import re

from support import Found, Tree

LIBRARY = {
    "pyproject.toml": "",
    "src/lib/__init__.py": "from .api import *\nfrom .net import Pool\n",
    "src/lib/api.py": """
        __all__ = ["connect"]
        __all__.append("listen")
        def connect(): pass
        def listen(): pass
        def unlisted(): pass
        """,
    "src/lib/net/__init__.py": "from .pool import Pool\n",
    "src/lib/net/pool.py": """
        class Base:
            def close(self): pass
            def reset(self): pass
            def __enter__(self): return self
            @classmethod
            def make(cls): return cls()
        class Pool(Base):
            def get(self): pass
            def reset(self): pass
        class Other:
            def get(self): pass
        def make_pool():
            pool = Pool()
            return pool
        def either(x):
            if x:
                return Pool()
            return Other()
        def each():
            yield 1
            return Pool()
        """,
    "src/space/part/tool.py": "def work(): pass\n",
}
POOL = "src/lib/net/pool.py"


def check(found, path):
    """A line that ends `# name -> target` links so; a target of `-` means no link."""
    rows = found.file(path).record.lines.text.split("\n")
    marks = {n: m for n, row in enumerate(rows, 1) if (m := re.search(r"# (\w+) -> (\S+)", row))}
    assert marks
    for line, mark in marks.items():
        target = found.links(path, line).get(mark[1], "-")
        assert target.rpartition("/")[2] == mark[2], f"line {line}: {mark.string}"


def test_imports(tree):
    found = tree.analyse(
        {
            **LIBRARY,
            "src/lib/net/far.py": "from ...... import nothing\nfrom .. import api\n",
            "src/lib/a.py": "from .b import *\nfrom .b import lost\ndef one(): two(); lost()\n",
            "src/lib/b.py": "from .a import *\nfrom .a import lost\ndef two(): one(); none()\n",
            "src/lib/json.py": "import json\n",
            "use.py": """
                import os.path, numpy
                import lib.net.pool
                import lib.net.pool as module
                import lib.missing
                from lib import Pool as Renamed
                from lib import *
                from space.part import tool
                Renamed()  # Renamed -> pool.py::Pool
                lib.net.pool.Other()  # Other -> pool.py::Other
                module.Base  # Base -> pool.py::Base
                connect()  # connect -> api.py::connect
                listen()  # listen -> api.py::listen
                unlisted()  # unlisted -> -
                [*tool.work()]  # work -> tool.py::work
                """,
        }
    )
    check(found, "use.py")
    assert found.imports("use.py") == {
        "os.path": "standard",
        "numpy": "third-party",
        "lib.net.pool": [POOL],
        "lib.missing": "unresolved",
        "lib": ["src/lib/__init__.py"],
        "space.part": ["src/space/part/tool.py"],
    }
    assert found.imports("src/lib/net/far.py") == {"......": "unresolved", "..": ["src/lib/api.py"]}
    assert found.imports("src/lib/json.py") == {"json": "standard"}
    assert found.links("src/lib/a.py", 3) == {"two": "src/lib/b.py::two"}
    assert found.links("src/lib/b.py", 3) == {"one": "src/lib/a.py::one"}


def test_members(tree):
    use = """
        import threading
        from typing import Optional
        from lib.net.pool import Base, Other, Pool, each, either, make_pool
        class Mine(Pool):
            def __init__(self):
                self.other = Other()
            def reset(self):
                self.close()  # close -> pool.py::Base.close
                super().reset()  # reset -> pool.py::Pool.reset
                self.reset()  # reset -> use.py::Mine.reset
                self.other.get()  # get -> pool.py::Other.get
                type(self).make()  # make -> pool.py::Base.make
                self.__class__()  # __class__ -> -
            @staticmethod
            def static(self):
                self.close()  # close -> -
        class Left(Base): pass
        class Diamond(Left, Pool): pass
        class Foreign(threading.Thread, Pool): pass
        def typed(a: Pool, b: "Other", c: Optional[Pool], d: Other | None, e: list[Pool], *f: Pool):
            a.get()  # get -> pool.py::Pool.get
            b.get()  # get -> pool.py::Other.get
            c.get()  # get -> pool.py::Pool.get
            d.get()  # get -> pool.py::Other.get
            e.get()  # get -> -
            f.get()  # get -> -
        def inferred():
            Diamond().reset()  # reset -> pool.py::Pool.reset
            Foreign().get()  # get -> -
            make_pool().get()  # get -> pool.py::Pool.get
            either(1).get()  # get -> -
            each().get()  # get -> -
            Pool.make().reset()  # reset -> pool.py::Pool.reset
            with Mine() as mine:
                mine.reset()  # reset -> use.py::Mine.reset
        """
    check(tree.analyse({**LIBRARY, "use.py": use}), "use.py")


def test_shadowing_and_rebinding(tree):
    use = """
        from lib.net.pool import Other, Pool
        def helper(): pass
        def parameter(helper):
            helper()  # helper -> -
        def late():
            helper()  # helper -> -
            helper = 1
        def generic[Pool](x):
            Pool  # Pool -> -
        def others(x):
            [helper() for helper in x]  # helper -> -
            lambda helper: helper()  # helper -> -
            helper()  # helper -> use.py::helper
        def caught():
            try: pass
            except Exception as helper:
                helper()  # helper -> -
        def matched(x):
            match x:
                case [1] as helper:
                    helper()  # helper -> -
        class Holder:
            def helper(self): pass
            alias = helper  # helper -> use.py::Holder.helper
            def method(self):
                helper()  # helper -> use.py::helper
        def in_order(flag):
            x = Pool()
            x.get()  # get -> pool.py::Pool.get
            x = Other()
            x.get()  # get -> pool.py::Other.get
            if flag:
                x = Pool()
                x.get()  # get -> pool.py::Pool.get
            x.get()  # get -> -
        def looping(items):
            x = Pool()
            for _ in items:
                x.get()  # get -> -
                x = Other()
        def closure():
            x = Pool()
            def change():
                nonlocal x
                x = Other()
            change()
            x.get()  # get -> -
        from lib.net.pool import each, either
        each = wrap(each)
        each()  # each -> -
        if missing:
            either = None
        either()  # either -> pool.py::either
        shared = Pool()
        def replace():
            global shared
            shared = Other()
        shared.get()  # get -> -
        """
    check(tree.analyse({**LIBRARY, "use.py": use}), "use.py")


def test_a_module_chosen_at_run_time_gives_no_link(tree):
    found = tree.analyse(
        {
            "pkg/__init__.py": """
                from . import _common
                if LINUX:
                    from . import _linux as _platform
                else:
                    from . import _windows as _platform
                _platform.pids()  # pids -> -
                _platform.only_linux()  # only_linux -> -
                _platform.usage()  # usage -> _common.py::usage
                _common.usage()  # usage -> _common.py::usage
                """,
            "pkg/_common.py": "def usage(): pass\n",
            "pkg/_linux.py": "from ._common import usage\ndef pids(): 1\ndef only_linux(): 1\n",
            "pkg/_windows.py": "from ._common import usage\ndef pids(): 1\n",
        }
    )
    check(found, "pkg/__init__.py")


def test_the_root_is_a_package_below_the_top_of_the_repository(tree):
    use = "from lib.net import Pool\nfrom lib.api import connect\nimport pool\n"
    tree.commit({**LIBRARY, "src/lib/net/use.py": use})
    found = Found(Tree(tree.root / "src/lib/net").load())
    assert found.links("use.py", 1)["Pool"] == "pool.py::Pool"
    assert found.links("use.py", 2) == found.links("use.py", 3) == {}


def test_a_build_script_links_the_files_that_it_names(tree):
    script = 'setup(sources=["src/fast.c", "gone.c"])\n'
    found = tree.analyse({"setup.py": script, "other.py": script, "src/fast.c": "int x;\n"})
    assert found.links("setup.py", 1) == {"src/fast.c": "src/fast.c"}
    assert found.imports("other.py") == {}
